use core::mem;

use crate::command::CASCADE_LIMIT;
use crate::guard::Verdict;
use crate::{Commands, Error, World};

/// # The world's own commands
impl World {
    /// Queues commands on the world itself. The next flush applies them: at the end of a phase, or
    /// by [`flush`](Self::flush).
    pub fn commands(&mut self) -> Commands<'_> {
        let presenting = self.is_presenting();
        Commands::from_parts(&mut self.queue, &self.storage.entities, self.era, presenting)
    }

    /// Applies the world's own commands, then those that they queued, and so on for up to 100
    /// rounds. Any still left are reported, and wait for the next flush.
    ///
    /// # Errors
    /// In strict mode, the earliest failure, once every command has had its turn.
    pub fn flush(&mut self) -> Result<(), Error> {
        let mut verdict = Verdict::new(None, self.guard.strict);
        let _flushing = self.activity.running.clone();
        self.flush_cascade(&mut verdict);
        self.guard.close(verdict)
    }

    #[inline]
    pub(crate) fn flush_cascade(&mut self, verdict: &mut Verdict<'_>) {
        let id = self.id;
        for _ in 0..CASCADE_LIMIT {
            if self.queue.is_empty() || self.id != id {
                return;
            }
            self.flush_round(verdict);
        }
        if !self.queue.is_empty() {
            self.guard.report(verdict, None, Error::CommandCascade { pending: self.queue.len() });
        }
    }

    /// Applies the commands that are in the world's queue now.
    pub(crate) fn flush_round(&mut self, verdict: &mut Verdict<'_>) {
        let mut round = mem::replace(&mut self.queue, mem::take(&mut self.spare_queue));
        round.apply_for(None, self, verdict);
        self.spare_queue = round;
    }
}
