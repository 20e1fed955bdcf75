//! Which moment of the server's past is on show.

use std::time::Duration;

/// How much of one snapshot's lateness is believed.
const TRUST: f64 = 0.1;
/// The share of an error that is made up in a second.
const URGENCY: f64 = 2.0;
/// How much faster or slower than real time the past may play.
const MOST_SKEW: f64 = 0.25;
/// An error of more seconds than this is made up at once.
const JUMP: f64 = 1.0;

/// Follows when snapshots arrive, and not the server's clock, so that a change of latency is taken up
/// within a second or two.
pub(super) struct Playhead {
    /// Our time less a snapshot's as it arrives, in seconds, on average.
    lag: f64,
    /// What is being used for that, which follows it smoothly.
    used: f64,
    now: Duration,
}

impl Playhead {
    pub(super) fn new(snapshot: Duration, now: Duration) -> Self {
        let lag = now.as_secs_f64() - snapshot.as_secs_f64();
        Self { lag, used: lag, now }
    }

    pub(super) fn observe(&mut self, snapshot: Duration, now: Duration) {
        let error = Self::new(snapshot, now).lag - self.lag;
        // Of the snapshots that a stall has gathered, the last tells the truth.
        self.lag += if error < -JUMP / 4.0 { error } else { error * TRUST };
    }

    /// The server's time for the snapshot that should be arriving.
    pub(super) fn advance(&mut self, now: Duration) -> Duration {
        let seconds = now.saturating_sub(std::mem::replace(&mut self.now, now)).as_secs_f64();
        let error = self.lag - self.used;
        let eased = error * (URGENCY * seconds).min(1.0);
        let most = MOST_SKEW * seconds;
        self.used += if error.abs() > JUMP { error } else { eased.clamp(-most, most) };
        Duration::try_from_secs_f64(now.as_secs_f64() - self.used).unwrap_or_default()
    }
}
