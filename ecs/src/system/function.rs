//! Calling a function with its parameters.

use alloc::{boxed::Box, sync::Arc};
use core::cell::UnsafeCell;
use core::marker::PhantomData;
use core::ptr::NonNull;

use super::sealed::Sealed;
use super::{Installer, SystemParam};
use crate::change::{Tick, Ticks};
use crate::context::Loans;
use crate::support::for_tuples;
use crate::{CommandQueue, Error, World};

/// A return type for a system that can fail in more than one way.
pub type SystemResult = Result<(), Box<dyn core::error::Error + Send + Sync>>;

/// What a system or a queued closure can return: `()`, or a `Result` whose error is reported.
#[diagnostic::on_unimplemented(
    message = "a system cannot return `{Self}`",
    note = "return `()` or `Result<(), E>`"
)]
pub trait IntoOutcome: Sealed {
    /// As a result, with any error in [`Error::System`].
    fn into_outcome(self) -> Result<(), Error>;
}

impl IntoOutcome for () {
    #[inline(always)]
    fn into_outcome(self) -> Result<(), Error> {
        Ok(())
    }
}

impl<E: Into<Box<dyn core::error::Error + Send + Sync>>> IntoOutcome for Result<(), E> {
    #[inline]
    fn into_outcome(self) -> Result<(), Error> {
        self.map_err(|error| Error::System(Arc::from(error.into())))
    }
}

/// A function or closure whose arguments are all system parameters. `M` is its signature.
pub trait SystemFunction<M>: Send + Sync + 'static {
    type Params: SystemParam;
    type Output;

    fn call(&self, params: <Self::Params as SystemParam>::Item<'_>) -> Self::Output;
}

macro_rules! system_function {
    ($($T:ident $i:tt),*) => {
        // The first bound lets the compiler infer the parameters, and the second makes the function
        // accept them for any lifetime.
        impl<F, R, $($T: SystemParam),*> SystemFunction<fn($($T),*) -> R> for F
        where
            F: Send + Sync + 'static,
            for<'f> &'f F: Fn($($T),*) -> R + Fn($($T::Item<'_>),*) -> R,
        {
            type Params = ($($T,)*);
            type Output = R;

            #[inline(always)]
            fn call(&self, params: <Self::Params as SystemParam>::Item<'_>) -> R {
                // Called directly, the function would be matched against the first bound.
                #[inline(always)]
                fn call<R, $($T),*>(function: impl Fn($($T),*) -> R, _params: ($($T,)*)) -> R {
                    function($(_params.$i),*)
                }
                call(self, params)
            }
        }
    };
}
for_tuples!(system_function);

/// One system's turn in a phase.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'w> {
    /// It came from `&mut World` if the system is exclusive.
    pub(crate) world: NonNull<World>,
    pub(crate) loans: &'w Loans,
    pub(crate) now: Tick,
}

// SAFETY: a turn is shared among threads only by systems that are not exclusive, and `World` is
// `Sync`.
unsafe impl Sync for Turn<'_> {}

/// What parameters are made from.
#[derive(Clone, Copy)]
pub struct Call<'w> {
    pub(super) world: NonNull<World>,
    pub(super) loans: &'w Loans,
    pub(super) queues: &'w [UnsafeCell<CommandQueue>],
    pub(super) ticks: Ticks,
}

impl<'w> Call<'w> {
    /// # Safety
    /// The parameter must have claimed the world for reading.
    #[inline(always)]
    pub(super) unsafe fn world(&self) -> &'w World {
        // SAFETY: the claim rules out a `&mut World`.
        unsafe { self.world.as_ref() }
    }
}

trait Erased: Send + Sync {
    fn install(&mut self, installer: &mut Installer<'_>) -> Result<(), Error>;
}

/// Whether to go on. The error is boxed to keep it small.
type Called = Result<bool, Box<Error>>;

/// The code that runs one type of [`Callable`].
///
/// It is no method of `Erased`, so that a plan can list them. A CPU often guesses the target of such
/// a call wrongly, and then waits for each load that leads to the right one.
#[derive(Clone, Copy)]
pub(crate) struct Code(unsafe fn(*mut (), &Turn<'_>, usize, &[UnsafeCell<CommandQueue>]) -> Called);

struct Typed<M, F: SystemFunction<M>, V> {
    function: F,
    state: Option<<F::Params as SystemParam>::State>,
    /// Turns what the function returns into whether to go on.
    verdict: V,
    signature: PhantomData<fn() -> M>,
}

#[cold]
fn boxed(error: Error) -> Box<Error> {
    Box::new(error)
}

impl<M, F: SystemFunction<M>, V: Send + Sync> Erased for Typed<M, F, V> {
    fn install(&mut self, installer: &mut Installer<'_>) -> Result<(), Error> {
        self.state = Some(F::Params::install(installer)?);
        Ok(())
    }
}

impl<M, F: SystemFunction<M>, V: Fn(F::Output) -> Result<bool, Error>> Typed<M, F, V> {
    /// # Safety
    /// As for `Callable::run`, and `this` must come from a `&mut Self`.
    unsafe fn call(
        this: *mut (),
        turn: &Turn<'_>,
        record: usize,
        queues: &[UnsafeCell<CommandQueue>],
    ) -> Called {
        // SAFETY: the caller's promise.
        let Self { function, state, verdict, .. } = unsafe { &mut *this.cast() };
        let Turn { world, loans, now } = *turn;
        // SAFETY: the caller's promise. No reference to the world is held while the parameters
        // live.
        let params = unsafe {
            let record = || &world.as_ref().roster.records[record];
            if !record().enabled {
                return Ok(false);
            }
            let ticks = Ticks { since: record().last_run.replace(now), now };
            let params = F::Params::get(
                state.as_mut().unwrap_unchecked(),
                Call { world, loans, queues, ticks },
            );
            // A function that cannot run has seen nothing, so the changes wait for it.
            params.inspect_err(|_| record().last_run.set(ticks.since)).map_err(boxed)?
        };
        verdict(function.call(params)).map_err(boxed)
    }
}

/// A system's function, or one of its conditions.
pub(crate) struct Callable {
    function: Box<dyn Erased>,
    code: Code,
    /// Its place in the world's roster, once it has been installed.
    pub(crate) record: usize,
}

impl Callable {
    pub(super) fn new<M: 'static, F: SystemFunction<M>, V>(function: F, verdict: V) -> Self
    where
        V: Fn(F::Output) -> Result<bool, Error> + Send + Sync + 'static,
    {
        Self {
            function: Box::new(Typed { function, state: None, verdict, signature: PhantomData }),
            code: Code(Typed::<M, F, V>::call),
            record: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn code(&self) -> Code {
        self.code
    }

    /// It is enrolled even if this fails.
    pub(crate) fn install(&mut self, installer: &mut Installer<'_>) -> Result<(), Error> {
        self.record = installer.begin_function();
        self.function.install(installer)
    }

    /// Does nothing, and returns `false`, while its system is disabled.
    ///
    /// # Safety
    /// `code` must be its own. It must have been installed in the turn's world, with these queues.
    /// Nothing that conflicts with its access may run meanwhile.
    #[inline(always)]
    pub(crate) unsafe fn run(
        &mut self,
        Code(code): Code,
        turn: Turn<'_>,
        queues: &[UnsafeCell<CommandQueue>],
    ) -> Called {
        // SAFETY: the caller's promise.
        unsafe { code((&raw mut *self.function).cast(), &turn, self.record, queues) }
    }

    /// Lets its event readers pass over what they have not read.
    ///
    /// # Safety
    /// As for `run`.
    pub(crate) unsafe fn skip(&self, turn: Turn<'_>) {
        // SAFETY: the caller's promise, and the cursors are this function's.
        unsafe {
            let world = turn.world.as_ref();
            world.roster.records[self.record]
                .cursors
                .iter()
                .for_each(|&cursor| world.channels.skip(cursor));
        }
    }
}
