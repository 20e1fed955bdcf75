//! What every system does around its role.

use std::mem;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use warpweft_ecs::SystemResult;

use super::contents::mix;
use super::scenario::Ending;
use crate::ledger::{PLANTED, plant_panic};

/// A digest of what one system saw, for each of its runs.
///
/// It is kept outside the world, where it makes no two systems conflict, and no system reads it.
#[derive(Clone, Default)]
pub(super) struct Diary(Arc<Mutex<Vec<u64>>>);

impl Diary {
    pub(super) fn write(&self, digest: u64) {
        self.0.lock().unwrap().push(digest);
    }

    pub(super) fn take(&self) -> Vec<u64> {
        mem::take(&mut self.0.lock().unwrap())
    }
}

/// One system's constants.
pub(super) struct Actor {
    /// Goes into all that it writes, so that two systems with one role write different values.
    pub(super) salt: u64,
    pub(super) ending: Ending,
    pub(super) slow: bool,
    pub(super) diary: Diary,
}

impl Actor {
    /// Does one run. `work` returns a digest of what it saw.
    pub(super) fn play(&self, work: impl FnOnce() -> u64) -> SystemResult {
        self.pause();
        let digest = work();
        self.diary.write(digest);
        match self.ending {
            Ending::Fails if self.picks(digest, 2) => Err(PLANTED.into()),
            Ending::Panics if self.picks(digest, 2) => plant_panic(),
            _ => Ok(()),
        }
    }

    /// True for one value in `odds`.
    pub(super) fn picks(&self, value: u64, odds: u64) -> bool {
        mix(self.salt, value).is_multiple_of(odds)
    }

    /// Pauses at a few rows of a parallel walk, so that its ranges end out of order.
    pub(super) fn dawdle(&self, value: u64) {
        if self.picks(!value, 128) {
            self.pause();
        }
    }

    /// Without this, the calling thread would finish most waves, in order, before the other woke.
    fn pause(&self) {
        if self.slow {
            std::thread::sleep(Duration::from_micros(30));
        }
    }
}
