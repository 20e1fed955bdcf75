//! A rate limit that forgives jitter.

use std::time::Duration;

use warpweft_ecs::Inspect;

/// Allows something once an interval on average. Jitter bunches messages up, so each may come up to
/// `slack` early, and that is made up for by later ones.
///
/// ```
/// use std::time::Duration;
/// use warpweft_net::Cadence;
///
/// let ms = Duration::from_millis;
/// let mut shots = Cadence::new(ms(100), ms(30));
/// let allowed = [0, 80, 150, 170].map(|time| shots.allow(ms(time)));
/// assert_eq!(allowed, [true, true, false, true]);
/// ```
#[derive(Inspect, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cadence {
    interval: Duration,
    slack: Duration,
    due: Duration,
}

impl Cadence {
    /// A limit that allows the next one at once.
    pub const fn new(interval: Duration, slack: Duration) -> Self {
        Self { interval, slack, due: Duration::ZERO }
    }

    /// Whether one more is allowed now. Only one that is allowed is counted.
    pub fn allow(&mut self, now: Duration) -> bool {
        let is_allowed = now >= self.due.saturating_sub(self.slack);
        if is_allowed {
            self.due = self.due.max(now).saturating_add(self.interval);
        }
        is_allowed
    }
}
