//! Copying the allocator, and telling which entities two copies do not share.

use alloc::vec::Vec;

use super::records::Record;
use super::{Entities, Entity};
use crate::storage::copy_with_room;

#[derive(Default)]
pub(crate) struct SavedEntities {
    pub(super) records: Vec<Record>,
    pub(super) first_free: usize,
    pub(super) first_unused: usize,
    pub(super) alive: usize,
}

/// The entities that a restore brings back, and those that it ends. Both are in order of index.
#[derive(Debug, Default)]
pub(crate) struct Turnover {
    pub(crate) revived: Vec<Entity>,
    pub(crate) removed: Vec<Entity>,
}

impl Entities {
    pub(crate) fn save(&self, saved: &mut SavedEntities) {
        use core::sync::atomic::Ordering::Relaxed;
        copy_with_room(&mut saved.records, &self.records, self.records.capacity());
        saved.first_free = self.first_free.load(Relaxed);
        saved.first_unused = self.first_unused.load(Relaxed);
        saved.alive = self.alive;
    }

    pub(crate) fn make_room_for(&mut self, saved: &SavedEntities) {
        self.grow_to(saved.records.len());
    }

    /// There must be room.
    pub(crate) fn restore(&mut self, saved: &SavedEntities) {
        assert!(saved.records.len() <= self.records.capacity());
        copy_with_room(&mut self.records, &saved.records, 0);
        *self.first_free.get_mut() = saved.first_free;
        *self.first_unused.get_mut() = saved.first_unused;
        self.alive = saved.alive;
    }

    pub(crate) fn compare(&self, saved: &SavedEntities, turnover: &mut Turnover) {
        const CHUNK: usize = 64;
        turnover.revived.clear();
        turnover.removed.clear();
        let (present, saved) = (&self.records[..], &saved.records[..]);
        let mut compare_slot = |index: usize| {
            let [now, then] = [present, saved].map(|records| {
                let record = records.get(index).filter(|record| record.generation != 0);
                record.map(|record| Entity::new(index as u32, record.generation))
            });
            if now != then {
                turnover.removed.extend(now);
                turnover.revived.extend(then);
            }
        };
        let chunks = present.as_chunks::<CHUNK>().0.iter().zip(saved.as_chunks::<CHUNK>().0);
        let rest = chunks.len() * CHUNK..present.len().max(saved.len());
        for (chunk, (now, then)) in chunks.enumerate() {
            if Record::generations_differ(now, then) {
                (chunk * CHUNK..(chunk + 1) * CHUNK).for_each(&mut compare_slot);
            }
        }
        rest.for_each(compare_slot);
    }
}
