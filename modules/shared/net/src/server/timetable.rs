//! When a host's ticks are due.

use std::time::Duration;

use crate::protocol::STEPS_A_SECOND;

/// A host that is further behind than this many ticks gives up the older ones.
const MOST_OWED: u64 = 5;
const NANOS: u128 = 1_000_000_000;

/// Sixty ticks a second, counted from the first, so that errors do not add up.
#[derive(Default)]
pub(super) struct Timetable {
    start: Option<Duration>,
    /// The ticks that have been run or given up.
    pub(super) ticks: u64,
    /// Those that were given up, or that started when the next was already due.
    pub(super) late: u64,
}

impl Timetable {
    pub(super) fn next(&self) -> Duration {
        let nanos = (u128::from(self.ticks) * NANOS).div_ceil(STEPS_A_SECOND.into());
        self.start.unwrap_or_default() + Duration::from_nanos(nanos as u64)
    }

    /// Counts a tick that starts `now`, if one is due, and gives the time at which it was.
    pub(super) fn take(&mut self, now: Duration) -> Option<Duration> {
        let elapsed = now.saturating_sub(*self.start.get_or_insert(now));
        let due = (elapsed.as_nanos() * u128::from(STEPS_A_SECOND) / NANOS) as u64 + 1;
        let owed = due.checked_sub(self.ticks).filter(|&owed| owed > 0)?;
        let given_up = owed.saturating_sub(MOST_OWED);
        self.ticks += given_up;
        let time = self.next();
        self.ticks += 1;
        self.late += given_up + u64::from(owed > 1);
        Some(time)
    }
}
