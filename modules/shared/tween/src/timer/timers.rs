use std::fmt;

use warpweft_ecs::{Handling, Inspect, IntoOutcome, Resource, World};

use super::{Timer, TimerId, TimerList};
use crate::TweenError;
use crate::call::{Call, call};
use crate::module::handling;

/// A world's timers, which each call a closure with the world. They count in frames.
#[derive(Default, Inspect)]
pub struct Timers<const FIXED: bool = false>(TimerList<Call>);

impl<const FIXED: bool> fmt::Debug for Timers<FIXED> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timers").finish_non_exhaustive()
    }
}

/// The same, counting in fixed steps. They are part of the simulation, and roll back.
///
/// They have no snapshot codec, since each holds a closure. A [`TimerList`] of values can have one.
pub type FixedTimers = Timers<true>;

impl<const FIXED: bool> Timers<FIXED> {
    /// Starts a timer. If `fire` fails or panics, that is reported and the timer is dropped. One that
    /// is added by another's call waits for the next pass.
    pub fn add<R: IntoOutcome>(
        &mut self,
        timer: Timer,
        fire: impl Fn(&mut World) -> R + Send + Sync + 'static,
    ) -> TimerId {
        self.0.add(timer, call(fire))
    }

    /// Drops a timer, and returns whether it was there.
    pub fn cancel(&mut self, id: TimerId) -> bool {
        self.0.cancel(id)
    }

    /// A timer that has neither finished nor been cancelled.
    pub fn get(&self, id: TimerId) -> Option<&Timer> {
        self.0.get(id)
    }

    /// The same, to pause or restart.
    pub fn get_mut(&mut self, id: TimerId) -> Option<&mut Timer> {
        self.0.get_mut(id)
    }
}

impl<const FIXED: bool> Resource for Timers<FIXED> {
    fn handling() -> Handling<Self> {
        handling(FIXED, "Timers")
    }
}

impl<const FIXED: bool> Clone for Timers<FIXED> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

pub(crate) fn fire<const FIXED: bool>(
    world: &mut World,
    seconds: [f32; 2],
) -> Result<(), TweenError> {
    TimerList::pass(
        world,
        |world| world.resource_mut::<Timers<FIXED>>().ok().map(|timers| &mut timers.0),
        seconds,
        |call, world| call(world),
    )
}
