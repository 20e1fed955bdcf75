//! When to draw again after the GPU's context is lost.

use std::time::Duration;

/// Decides when to rebuild after a lost context. A GPU that is loaded again at once is often lost
/// again, so it waits half a second, and twice as long for each earlier loss in the last two minutes.
/// At three in that time it gives up.
#[derive(Clone, Debug)]
pub struct Recovery {
    first_delay: Duration,
    most_losses: usize,
    period: Duration,
    /// When each loss of the last period was.
    recent: Vec<Duration>,
    losses: u64,
    state: ContextState,
}

/// Whether the game is drawn. It is emitted on the engine's bus when it changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContextState {
    /// It is.
    #[default]
    Drawing,
    /// It will be again, after a delay.
    Waiting {
        /// From the latest loss.
        delay: Duration,
    },
    /// It will not be, unless the game asks to [retry](Recovery::retry).
    GaveUp,
}

impl Default for Recovery {
    fn default() -> Self {
        Self {
            first_delay: Duration::from_millis(500),
            most_losses: 3,
            period: Duration::from_secs(120),
            recent: Vec::new(),
            losses: 0,
            state: ContextState::Drawing,
        }
    }
}

impl Recovery {
    /// Sets the delay after a loss that follows no other.
    #[must_use]
    pub fn with_first_delay(self, first_delay: Duration) -> Self {
        Self { first_delay, ..self }
    }

    /// Sets at how many losses within a period it gives up.
    #[must_use]
    pub fn with_limit(self, losses: usize, period: Duration) -> Self {
        Self { most_losses: losses, period, ..self }
    }

    /// Notes a loss. `now` is the time since any fixed moment.
    pub fn lose(&mut self, now: Duration) {
        self.losses += 1;
        if self.state == ContextState::GaveUp {
            return;
        }
        self.recent.retain(|&then| now.saturating_sub(then) < self.period);
        let delay = self.first_delay.saturating_mul(2_u32.saturating_pow(self.recent.len() as u32));
        self.recent.push(now);
        self.state = match self.recent.len() < self.most_losses {
            true => ContextState::Waiting { delay },
            false => ContextState::GaveUp,
        };
    }

    /// Ends the wait, if its time has come.
    pub fn advance(&mut self, now: Duration) {
        if let (ContextState::Waiting { delay }, Some(&lost)) = (self.state, self.recent.last())
            && now.saturating_sub(lost) >= delay
        {
            self.state = ContextState::Drawing;
        }
    }

    /// Draws again with the recent losses forgotten, as once the game has lowered its quality.
    pub fn retry(&mut self) {
        self.recent.clear();
        self.state = ContextState::Drawing;
    }

    /// Whether the game is drawn.
    pub fn state(&self) -> ContextState {
        self.state
    }

    /// How many losses there have been in all.
    pub fn losses(&self) -> u64 {
        self.losses
    }
}
