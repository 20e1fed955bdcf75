//! Pausing, stepping, and the last few seconds as checkpoints.

use std::collections::VecDeque;

use warpweft_ecs::{Checkpoint, Error, World};
use warpweft_runtime::Clock;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) checkpoints: usize,
    pub(crate) bytes: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Request {
    PauseOrResume,
    Back,
    /// To the next checkpoint, or from the last into a new step.
    Step,
    /// To the checkpoint of an index.
    Seek(usize),
}

/// The world at the end of each frame in which its step changed.
#[derive(Default)]
pub(crate) struct History {
    /// Oldest first.
    checkpoints: VecDeque<Checkpoint>,
    /// The one that the world is at.
    cursor: usize,
    /// Why there are none.
    pub(crate) refusal: Option<Error>,
}

impl History {
    pub(crate) fn len(&self) -> usize {
        self.checkpoints.len()
    }

    pub(crate) fn cursor(&self) -> usize {
        self.cursor
    }

    /// Makes the world as it is the latest checkpoint. Those after the cursor are a future that will
    /// not come now.
    pub(crate) fn record(&mut self, world: &mut World, limits: Limits) {
        let room = limits.checkpoints.min(limits.bytes / world.stats().bytes.max(1));
        let all = &mut self.checkpoints;
        all.truncate(self.cursor + 1);
        let mut spare = all.pop_back_if(|latest| latest.step() == Some(world.step()));
        while all.len() >= room.max(1) {
            spare = all.pop_front();
        }
        self.refusal = None;
        if room > 0 {
            let mut checkpoint = spare.unwrap_or_default();
            match world.checkpoint_into(&mut checkpoint) {
                Ok(()) => all.push_back(checkpoint),
                Err(refusal) => *self = Self { refusal: Some(refusal), ..Self::default() },
            }
        }
        self.cursor = self.len().saturating_sub(1);
    }

    pub(crate) fn obey(
        &mut self,
        request: Request,
        world: &mut World,
        clock: &mut Clock,
    ) -> Result<(), Error> {
        let was_frozen = clock.is_frozen();
        clock.set_frozen(true);
        match request {
            Request::PauseOrResume => clock.set_frozen(!was_frozen),
            Request::Back => self.seek(self.cursor.saturating_sub(1), world)?,
            Request::Step if self.cursor + 1 < self.len() => self.seek(self.cursor + 1, world)?,
            Request::Step => clock.nudge(),
            Request::Seek(index) => self.seek(index, world)?,
        }
        Ok(())
    }

    fn seek(&mut self, index: usize, world: &mut World) -> Result<(), Error> {
        if let Some(checkpoint) = self.checkpoints.get(index).filter(|_| index != self.cursor) {
            world.restore(checkpoint)?;
            self.cursor = index;
        }
        Ok(())
    }
}
