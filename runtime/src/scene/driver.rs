//! Running a scene's fixed steps by other rules than the engine's.

use warpweft_ecs::{SystemResult, World};

use super::realm::Realm;
use crate::{Error, Services, StepInputs};

/// Runs a scene's fixed steps, in place of the fixed loop: for rollback, replays and rewinding.
pub trait Driver: 'static {
    /// Called once a frame, where the fixed loop would run. It may save, restore, run any number of
    /// steps, or stall by running none.
    ///
    /// # Errors
    /// An error is reported, and the frame goes on.
    fn drive(&mut self, steps: &mut Steps<'_>) -> SystemResult;
}

impl<F: FnMut(&mut Steps<'_>) -> SystemResult + 'static> Driver for F {
    fn drive(&mut self, steps: &mut Steps<'_>) -> SystemResult {
        self(steps)
    }
}

/// What a [`Driver`] works with.
pub struct Steps<'a> {
    pub(super) realm: &'a mut Realm,
    pub(super) services: &'a mut Services,
    pub(super) due: u32,
}

impl Steps<'_> {
    /// How many steps the fixed loop would run in this frame.
    pub fn due(&self) -> u32 {
        self.due
    }

    /// The scene's world, for a scoped `checkpoint_into`, `restore` and `confirm_step`. Its
    /// `step()` is the number of the step that would run next.
    pub fn world(&mut self) -> &mut World {
        &mut self.realm.world
    }

    /// The engine's services, where input and the network are.
    pub fn services(&mut self) -> &mut Services {
        self.services
    }

    /// Runs one step, whose systems read an input for each player as [`StepInputs<I>`].
    ///
    /// # Errors
    /// [`Error::Ecs`] if the schedule is wrong, or a system of a strict world fails.
    pub fn run<I: Clone + Send + Sync + 'static>(&mut self, inputs: &[I]) -> Result<(), Error> {
        self.realm.world.init_resource::<StepInputs<_>>().set(inputs.iter().cloned());
        self.realm.step(self.services)
    }
}
