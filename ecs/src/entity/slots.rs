//! The allocator as a snapshot has it: how many slots there are, and the next handles.

use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;

use super::allocator::NONE;
use super::records::Record;
use super::{Entities, Entity, Location, SavedEntities};

/// A view of a world's allocator, or of a checkpoint's.
pub(crate) struct Slots<'a> {
    records: &'a [Record],
    first_free: usize,
    first_unused: usize,
}

impl Slots<'_> {
    /// How many indices have been handed out.
    pub(crate) fn len(&self) -> u32 {
        self.first_unused as u32
    }

    /// The handles of living entities.
    pub(crate) fn entities(&self, ids: &[u32]) -> Vec<Entity> {
        let handle = |&id: &u32| {
            let generation = self.records[id as usize].generation;
            assert_ne!(generation, 0);
            Entity::new(id, generation)
        };
        ids.iter().map(handle).collect()
    }

    /// The handles that the next spawns get, before any new slot is used.
    pub(crate) fn vacant(&self) -> impl Iterator<Item = Entity> {
        let mut next = self.first_free;
        core::iter::from_fn(move || {
            let record = self.records.get(next)?;
            let index = core::mem::replace(&mut next, record.row as usize);
            Some(Entity::new(index as u32, record.table))
        })
    }
}

impl SavedEntities {
    pub(crate) fn slots(&self) -> Slots<'_> {
        let Self { ref records, first_free, first_unused, .. } = *self;
        Slots { records, first_free, first_unused }
    }
}

impl Entities {
    pub(crate) fn slots(&self) -> Slots<'_> {
        let [first_free, first_unused] =
            [&self.first_free, &self.first_unused].map(|at| at.load(Relaxed));
        Slots { records: &self.records, first_free, first_unused }
    }

    /// Places reserved ids in consecutive rows, starting at `first`.
    pub(crate) fn place_run(&mut self, entities: &[Entity], first: Location) {
        self.prepare_unused(0);
        let records = &mut self.records[..];
        for (entity, row) in entities.iter().zip(first.row..) {
            records[entity.index() as usize] =
                Record::taken(entity.generation() as u16, Location { row, ..first });
        }
        self.alive += entities.len();
    }

    /// Starts again with `slots` slots, of which those that are not `vacant` are retired until they
    /// are placed. None may be alive, and the vacant ones must be distinct.
    pub(crate) fn start_over(&mut self, slots: usize, vacant: &[Entity]) {
        assert!(self.alive == 0 && slots <= NONE as usize);
        self.grow_to(slots);
        self.records.clear();
        self.records.resize(slots, Record::vacant(0, NONE));
        let first_free = vacant.iter().rfold(NONE, |next, entity| {
            self.records[entity.index() as usize] =
                Record::vacant(entity.generation() as u16, next);
            entity.index()
        });
        (*self.first_free.get_mut(), *self.first_unused.get_mut()) = (first_free as usize, slots);
    }
}
