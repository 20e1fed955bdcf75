//! Telling the server's time.

use std::collections::VecDeque;
use std::time::Duration;

const MEMORY: Duration = Duration::from_secs(60);
/// Enough for a ping a second. A host could send any number of pongs.
const SAMPLES: usize = 64;

/// The server's time, from pings. The quickest round trip of the last minute is believed, since it
/// has the least room to be lopsided.
#[derive(Clone, Debug)]
pub struct ServerClock {
    /// Oldest and quickest first: one that is older and slower than another can never count.
    samples: VecDeque<Sample>,
    last_round_trip: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    received: Duration,
    round_trip: Duration,
    /// What the server's clock said at `received`.
    server: Duration,
}

impl Default for ServerClock {
    fn default() -> Self {
        Self { samples: VecDeque::with_capacity(SAMPLES), last_round_trip: None }
    }
}

impl ServerClock {
    /// Takes in a ping that left at `sent`, was answered at `server` on that side's clock, and came
    /// back at `received`. One that came back before it left is ignored.
    pub fn record(&mut self, sent: Duration, server: Duration, received: Duration) {
        let Some(round_trip) = received.checked_sub(sent) else { return };
        self.samples.retain(|it| it.round_trip < round_trip && it.received + MEMORY > received);
        self.samples.truncate(SAMPLES - 1);
        let server = server.saturating_add(round_trip / 2);
        self.samples.push_back(Sample { received, round_trip, server });
        self.last_round_trip = Some(round_trip);
    }

    /// What the server's clock says when ours says `now`, once there has been a ping.
    pub fn time(&self, now: Duration) -> Option<Duration> {
        let best = self.samples.front()?;
        Some(best.server.saturating_add(now).saturating_sub(best.received))
    }

    /// How long the latest ping took.
    pub fn round_trip(&self) -> Option<Duration> {
        self.last_round_trip
    }
}
