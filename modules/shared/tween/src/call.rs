//! A game's closures, held so that starting a tween and taking a checkpoint need no allocation.

use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use warpweft_ecs::{Checksum, Inspect, IntoOutcome, World};

use crate::TweenError;

pub(crate) enum Shared<T: ?Sized + 'static> {
    /// A closure that captures nothing has no size, so leaking it takes no memory.
    Empty(&'static T),
    Counted(Arc<T>),
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Empty(value) => Self::Empty(value),
            Self::Counted(value) => Self::Counted(value.clone()),
        }
    }
}

impl<T: ?Sized> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Empty(value) => value,
            Self::Counted(value) => value,
        }
    }
}

/// Code has no state to hash.
impl<T: ?Sized> Inspect for Shared<T> {
    fn checksum(&self, _: &mut Checksum) {}
}

pub(crate) type Call = Shared<dyn Fn(&mut World) -> Result<(), warpweft_ecs::Error> + Send + Sync>;

pub(crate) fn call<R: IntoOutcome>(call: impl Fn(&mut World) -> R + Send + Sync + 'static) -> Call {
    let call = move |world: &mut World| call(world).into_outcome();
    match size_of_val(&call) {
        0 => Shared::Empty(Box::leak(Box::new(call))),
        _ => Shared::Counted(Arc::new(call)),
    }
}

/// The failures among the calls of one pass.
#[derive(Default)]
pub(crate) struct Attempts(Vec<String>);

impl Attempts {
    /// Makes a call, and returns whether it went well.
    pub(crate) fn make<R: IntoOutcome>(&mut self, call: impl FnOnce() -> R) -> bool {
        let cause = match catch_unwind(AssertUnwindSafe(call)).map(R::into_outcome) {
            Ok(Ok(())) => return true,
            Ok(Err(error)) => error.to_string(),
            Err(panic) => warpweft_ecs::Error::from_panic(&*panic).to_string(),
        };
        self.0.push(cause);
        false
    }

    pub(crate) fn outcome(self) -> Result<(), TweenError> {
        if self.0.is_empty() { Ok(()) } else { Err(TweenError::CallsFailed { causes: self.0 }) }
    }
}
