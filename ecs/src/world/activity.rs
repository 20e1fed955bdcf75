//! What a world is in the middle of.

use crate::guard::Verdict;
use crate::support::Token;
use crate::{Error, PhaseKind, World};

/// Whatever is under way holds a clone of a token. Dropping that needs no world, so the mark ends
/// even if the work unwinds, or moves the world elsewhere.
#[derive(Default)]
pub(crate) struct Activity {
    /// Lent to a phase, or to a flush outside one.
    pub(crate) running: Token,
    presenting: Token,
    /// Lent to each emit, of which several may be under way, one inside another.
    pub(crate) emitting: Token,
    /// Lent with a resource that checkpoints copy.
    pub(crate) lending: Token,
    /// Lent to a queue outside the world that may hold ids.
    pub(crate) queued: Token,
}

impl World {
    /// Marks a phase as running, for as long as the result lives.
    #[inline]
    pub(crate) fn begin_phase(&mut self, kind: Option<PhaseKind>) -> Token {
        match kind {
            Some(PhaseKind::Presentation) => {
                self.storage.registry.may_hook = true;
                return self.activity.presenting.clone();
            }
            Some(PhaseKind::Simulation) => {
                let steps = &mut self.channels.steps;
                steps.over_below = steps.now.saturating_add(1);
            }
            None => {}
        }
        self.activity.running.clone()
    }

    #[inline]
    pub(crate) fn is_presenting(&self) -> bool {
        self.activity.presenting.is_lent()
    }

    fn is_running(&self) -> bool {
        self.activity.running.is_lent() || self.is_presenting()
    }

    /// Refuses unless all of the world's state is in the world.
    pub(crate) fn expect_at_rest(&self) -> Result<(), Error> {
        if self.is_running() || self.activity.emitting.is_lent() || self.activity.lending.is_lent()
        {
            return Err(Error::NotAtRest);
        }
        match self.activity.queued.is_lent() || !self.queue.is_empty() {
            true => Err(Error::PendingCommands),
            false => Ok(()),
        }
    }

    /// Reports a failure inside an operation that does not fail itself. In a phase or a flush it is
    /// one of theirs.
    #[cold]
    pub(crate) fn report_aside(&mut self, error: Error) {
        match self.is_running() {
            true => self.guard.waiting.push(error),
            false => self.guard.report(&mut Verdict::new(None, false), None, error),
        }
    }
}
