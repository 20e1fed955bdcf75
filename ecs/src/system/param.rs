//! The parameter trait, and the parameters that need no type of their own here.

use alloc::boxed::Box;
use core::any::{Any, TypeId, type_name};

use super::access::Subject;
use super::{Call, Datum, Installer};
use crate::event::CursorId;
use crate::query::{QueryState, StateOf, Terms};
use crate::support::for_tuples;
use crate::{CommandQueue, Commands, Error, Event, EventReader, EventWriter};
use crate::{Query, QueryData, QueryFilter, ReadOnlyQueryData, World};

/// What a system can take as an argument.
///
/// | Parameter | Gives |
/// |---|---|
/// | [`Query`], [`QuerySet`](crate::QuerySet) | components |
/// | [`Res`](crate::Res), [`ResMut`](crate::ResMut), or an `Option` of one | a resource |
/// | [`Outside`](crate::Outside), [`OutsideMut`](crate::OutsideMut), or an `Option` of one | a value from the context |
/// | [`Commands`], `&mut` [`CommandQueue`] | changes for the end of the phase |
/// | [`EventReader`], [`EventWriter`] | events |
/// | [`Local`](crate::Local), [`Scratch`](crate::Scratch) | the system's own state, and a buffer |
/// | `&mut` [`World`] | everything, with no other system running |
/// | a tuple, or a struct with `#[derive(SystemParam)]` | each of its fields |
///
/// # Safety
/// Implement it only by deriving. `install` must claim all that `get` reaches.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a system parameter")]
pub unsafe trait SystemParam {
    #[doc(hidden)]
    type State: Send + Sync + 'static;
    /// `Self`, for another lifetime.
    #[doc(hidden)]
    type Item<'w>;

    #[doc(hidden)]
    fn install(installer: &mut Installer<'_>) -> Result<Self::State, Error>;

    /// # Safety
    /// The state must have been installed in the call's world, and its claims must hold for `'w`.
    #[doc(hidden)]
    unsafe fn get<'w>(state: &'w mut Self::State, call: Call<'w>) -> Result<Self::Item<'w>, Error>;
}

/// A [`SystemParam`] that changes nothing but its own state, and so can be a run condition's.
#[diagnostic::on_unimplemented(message = "`{Self}` can write, and a run condition only reads")]
pub trait ReadOnlyParam: SystemParam {}

// SAFETY: claims the query's terms.
unsafe impl<D: QueryData, F: QueryFilter> SystemParam for Query<'_, D, F> {
    type State = StateOf<D, F>;
    type Item<'w> = Query<'w, D, F>;

    fn install(installer: &mut Installer<'_>) -> Result<Self::State, Error> {
        let terms = Terms::of::<D, F>();
        let state = QueryState::new(&terms);
        installer.claim_query(terms)?;
        Ok(state)
    }

    #[inline(always)]
    unsafe fn get<'w>(state: &'w mut Self::State, call: Call<'w>) -> Result<Self::Item<'w>, Error> {
        // SAFETY: the caller's promise.
        Ok(unsafe { Query::new(call.world(), state, call.ticks) })
    }
}

impl<D: ReadOnlyQueryData, F: QueryFilter> ReadOnlyParam for Query<'_, D, F> {}

// SAFETY: the queue is this parameter's alone.
unsafe impl SystemParam for &mut CommandQueue {
    type State = usize;
    type Item<'w> = &'w mut CommandQueue;

    fn install(installer: &mut Installer<'_>) -> Result<usize, Error> {
        Ok(installer.add_queue())
    }

    #[inline(always)]
    unsafe fn get<'w>(&mut queue: &'w mut usize, call: Call<'w>) -> Result<Self::Item<'w>, Error> {
        // SAFETY: no other parameter has this index.
        Ok(unsafe { &mut *call.queues[queue].get() })
    }
}

// SAFETY: claims the ids, and has a queue of its own.
unsafe impl SystemParam for Commands<'_> {
    type State = usize;
    type Item<'w> = Commands<'w>;

    fn install(installer: &mut Installer<'_>) -> Result<usize, Error> {
        installer.claim(Subject::EntityIds, "entity ids", true)?;
        installer.footprint().spawns = true;
        Ok(installer.add_queue())
    }

    #[inline(always)]
    unsafe fn get<'w>(queue: &'w mut usize, call: Call<'w>) -> Result<Commands<'w>, Error> {
        // SAFETY: the caller's promise.
        let (queue, world) = unsafe { (<&mut CommandQueue>::get(queue, call)?, call.world()) };
        Ok(Commands::from_parts(queue, &world.storage.entities, world.era, world.is_presenting()))
    }
}

// SAFETY: claims the channel's pending buffer.
unsafe impl<E: Event> SystemParam for EventWriter<'_, E> {
    type State = usize;
    type Item<'w> = EventWriter<'w, E>;

    fn install(installer: &mut Installer<'_>) -> Result<usize, Error> {
        installer.claim(Subject::PendingEvents(TypeId::of::<E>()), type_name::<E>(), true)?;
        let channel = installer.world.channels.register::<E>();
        installer.footprint().writes.push(Datum::Event(channel));
        Ok(channel)
    }

    #[inline(always)]
    unsafe fn get<'w>(
        &mut channel: &'w mut usize,
        call: Call<'w>,
    ) -> Result<Self::Item<'w>, Error> {
        // SAFETY: the caller's promise, and the channel is `E`'s.
        Ok(EventWriter { pending: unsafe { call.world().channels.pending(channel) } })
    }
}

// SAFETY: the log changes only between phases, and the cursor is this parameter's alone.
unsafe impl<E: Event> SystemParam for EventReader<'_, E> {
    type State = CursorId;
    type Item<'w> = EventReader<'w, E>;

    fn install(installer: &mut Installer<'_>) -> Result<CursorId, Error> {
        installer.add_cursor::<E>()
    }

    #[inline(always)]
    unsafe fn get<'w>(
        &mut cursor: &'w mut CursorId,
        call: Call<'w>,
    ) -> Result<Self::Item<'w>, Error> {
        // SAFETY: the caller's promise. A system that runs is enabled, so its cursor is active.
        Ok(unsafe { call.world().channels.reader(cursor) })
    }
}

impl<E: Event> ReadOnlyParam for EventReader<'_, E> {}

// SAFETY: claims the whole world.
unsafe impl SystemParam for &mut World {
    type State = ();
    type Item<'w> = &'w mut World;

    fn install(installer: &mut Installer<'_>) -> Result<(), Error> {
        installer.claim(Subject::World, "World", true)
    }

    #[inline(always)]
    unsafe fn get<'w>((): &'w mut (), mut call: Call<'w>) -> Result<&'w mut World, Error> {
        // SAFETY: the claim makes the system exclusive, so the pointer came from `&mut World`.
        Ok(unsafe { call.world.as_mut() })
    }
}

macro_rules! tuple_param {
    ($($T:ident $i:tt),*) => {
        #[allow(unused_variables, unused_unsafe)]
        // SAFETY: claims what its fields do.
        unsafe impl<$($T: SystemParam),*> SystemParam for ($($T,)*) {
            type State = ($($T::State,)*);
            type Item<'w> = ($($T::Item<'w>,)*);

            fn install(installer: &mut Installer<'_>) -> Result<Self::State, Error> {
                Ok(($($T::install(installer)?,)*))
            }

            #[inline(always)]
            unsafe fn get<'w>(state: &'w mut Self::State, call: Call<'w>) -> Result<Self::Item<'w>, Error> {
                // SAFETY: the caller's promise covers each field.
                unsafe { Ok(($($T::get(&mut state.$i, call)?,)*)) }
            }
        }

        impl<$($T: ReadOnlyParam),*> ReadOnlyParam for ($($T,)*) {}
    };
}
for_tuples!(tuple_param);

/// The state of a derived parameter. Naming its fields' states would put the private types that
/// they may mention into a public interface.
pub struct AnyState(Box<dyn Any + Send + Sync>);

impl AnyState {
    /// Installs a `P`, and keeps its state.
    pub fn install<P: SystemParam>(installer: &mut Installer<'_>) -> Result<Self, Error> {
        Ok(Self(Box::new(P::install(installer)?)))
    }

    /// # Safety
    /// As for `SystemParam::get`, with the `P` that was installed.
    #[inline(always)]
    pub unsafe fn get<'w, P: SystemParam>(
        &'w mut self,
        call: Call<'w>,
    ) -> Result<P::Item<'w>, Error> {
        // SAFETY: the caller's promise.
        unsafe { P::get(&mut *core::ptr::from_mut(&mut *self.0).cast(), call) }
    }
}

/// Makes `Option<$Param>` a parameter, which is `None` where `$Param` would be an error.
macro_rules! optional_param {
    ($Param:ident<T: $bound:tt>) => {
        // SAFETY: claims what the plain parameter does.
        unsafe impl<T: $bound> SystemParam for Option<$Param<'_, T>> {
            type State = <$Param<'static, T> as SystemParam>::State;
            type Item<'w> = Option<$Param<'w, T>>;

            fn install(installer: &mut Installer<'_>) -> Result<Self::State, Error> {
                $Param::<T>::install(installer)
            }

            #[inline(always)]
            unsafe fn get<'w>(
                state: &'w mut Self::State,
                call: Call<'w>,
            ) -> Result<Self::Item<'w>, Error> {
                // SAFETY: the caller's promise.
                Ok(unsafe { $Param::<T>::get(state, call) }.ok())
            }
        }
    };
}
pub(super) use optional_param;

/// Makes a parameter dereference to its `value` field.
macro_rules! deref_to_value {
    ($Param:ident) => {
        impl<T> core::ops::Deref for $Param<'_, T> {
            type Target = T;

            #[inline(always)]
            fn deref(&self) -> &T {
                self.value
            }
        }

        impl<T: core::fmt::Debug> core::fmt::Debug for $Param<'_, T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.value.fmt(f)
            }
        }
    };
    (mut $Param:ident) => {
        deref_to_value!($Param);

        impl<T> core::ops::DerefMut for $Param<'_, T> {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut T {
                self.value
            }
        }
    };
}
pub(super) use deref_to_value;
