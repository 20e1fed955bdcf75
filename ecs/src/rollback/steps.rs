use crate::{Checkpoint, World};

/// # Steps
///
/// A host that rolls back numbers its steps, so that presentation can tell a replayed event from a
/// new one. See [`EventReader`](crate::EventReader).
impl World {
    /// Sets the number of the step that is about to run. Events record it when they are published,
    /// and a restore brings back the checkpoint's.
    pub fn set_step(&mut self, step: u64) {
        (self.channels.steps.now, self.channels.steps.over_below) = (step, step);
        self.settle_steps();
    }

    /// The step that was last set. It starts at 0.
    pub fn step(&self) -> u64 {
        self.channels.steps.now
    }

    /// Promises that no step up to this one will be replayed again, which releases their events to
    /// [`read_confirmed`](crate::EventReader::read_confirmed). A restore does not take it back.
    pub fn confirm_step(&mut self, step: u64) {
        let confirmed = &mut self.channels.steps.confirmed_below;
        *confirmed = step.saturating_add(1).max(*confirmed);
        self.settle_steps();
    }

    /// Sets the step of another timeline, in which no later one is confirmed.
    #[cfg(feature = "serde")]
    pub(crate) fn start_at_step(&mut self, step: u64) {
        let confirmed = &mut self.channels.steps.confirmed_below;
        *confirmed = step.min(*confirmed);
        self.set_step(step);
    }

    pub(crate) fn note_checkpoint(&mut self, checkpoint: &Checkpoint) {
        if checkpoint.scoped {
            self.history.scoped.retain(|(earlier, _)| !earlier.watches(&checkpoint.alive));
            self.history.scoped.push((checkpoint.alive.watch(), checkpoint.step));
            self.settle_steps();
        }
    }

    /// Works out how far back a restore can still reach.
    fn settle_steps(&mut self) {
        self.history.scoped.retain(|(checkpoint, _)| checkpoint.is_live());
        let oldest = self.history.scoped.iter().map(|&(_, step)| step).min();
        let steps = &mut self.channels.steps;
        steps.settled_below = oldest.unwrap_or(u64::MAX).max(steps.confirmed_below);
    }
}
