//! Noticing that a file has changed.

use warpweft_runtime::Job;

use crate::sources::{Sources, Visit};
use crate::store::Store;

/// Compares stamps now and then. That touches the disk, so a job does it.
#[derive(Default)]
pub(crate) struct Watcher {
    seconds_since_look: f32,
    /// It gives each visit that is out of date, with its slot.
    look: Option<Job<Vec<(usize, Visit)>>>,
}

impl Watcher {
    /// The slots that have been found to have read a file that has changed since.
    pub(crate) fn changed(
        &mut self,
        store: &Store,
        sources: &Sources,
        seconds: f32,
        interval: f32,
    ) -> Vec<usize> {
        self.seconds_since_look += seconds;
        let Some(look) = &mut self.look else {
            if self.seconds_since_look >= interval {
                (self.look, self.seconds_since_look) = (start_look(store, sources), 0.0);
            }
            return Vec::new();
        };
        let Some(stale) = look.take() else { return Vec::new() };
        self.look = None;
        // The slot may have been freed or loaded again while the job ran.
        let still_holds = |(index, visit): &(usize, Visit)| {
            store.get(*index).is_some_and(|slot| slot.visits.contains(visit))
        };
        stale.into_iter().flatten().filter(still_holds).map(|(index, _)| index).collect()
    }
}

fn start_look(store: &Store, sources: &Sources) -> Option<Job<Vec<(usize, Visit)>>> {
    let storage = sources.storage.clone()?;
    let mut visits = Vec::new();
    for (index, slot) in store.iter() {
        visits.extend(slot.visits.iter().map(|visit| (index, visit.clone())));
    }
    (!visits.is_empty()).then(|| {
        sources.jobs.spawn(move || {
            // A file that is missing has not changed: editors save by deleting and renaming.
            visits.retain(|(_, Visit { path, stamp })| {
                storage.asset_stamp(path).is_some_and(|now| Some(now) != *stamp)
            });
            visits
        })
    })
}
