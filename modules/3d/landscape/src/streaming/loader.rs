//! Answering a cache's requests on jobs.

use std::fmt;

use warpweft_runtime::{JobError, JobSlot, Jobs, PureJob};

/// Runs a pure job for each key, in slots that it keeps. It allocates only to have more under way than
/// it ever had.
pub struct Loader<K, J: PureJob> {
    slots: Vec<(Option<K>, JobSlot<J>)>,
}

impl<K, J: PureJob> Default for Loader<K, J> {
    fn default() -> Self {
        Self { slots: Vec::new() }
    }
}

impl<K, J: PureJob> Loader<K, J> {
    /// Starts the job that makes a key's value.
    pub fn start(&mut self, jobs: &Jobs, key: K, job: J) {
        let free = self.slots.iter().position(|(key, _)| key.is_none()).unwrap_or_else(|| {
            self.slots.push((None, JobSlot::default()));
            self.slots.len() - 1
        });
        let (held, slot) = &mut self.slots[free];
        *held = Some(key);
        jobs.run_in(slot, job);
    }

    /// Takes the results that have arrived.
    pub fn finished(&mut self) -> impl Iterator<Item = (K, Result<J::Output, JobError>)> {
        self.slots.iter_mut().filter(|(key, _)| key.is_some()).filter_map(|(key, slot)| {
            let result = slot.take()?;
            Some((key.take()?, result))
        })
    }
}

impl<K, J: PureJob> fmt::Debug for Loader<K, J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("slots", &self.slots.len()).finish_non_exhaustive()
    }
}
