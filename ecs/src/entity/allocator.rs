use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::records::{Handles, Location, Record, Records};
use super::{Entity, EntitySlice};
use crate::Error;
use crate::storage::Epoch;
use crate::support::unwind::or_abort;

/// Ends the free list. No slot has this index.
pub(super) const NONE: u32 = u32::MAX;

/// Hands out ids, most recently freed first, and maps them to locations.
///
/// An id is first *reserved*, which takes it off the free list and changes no record, and then
/// *placed*. So commands can reserve through a shared reference while queries read the records.
pub(crate) struct Entities {
    pub(super) records: Vec<Record>,
    pub(super) first_free: AtomicUsize,
    /// The lowest index never handed out. Reservations can carry it past the records' end.
    pub(super) first_unused: AtomicUsize,
    pub(super) alive: usize,
    /// Rises when the records move.
    pub(crate) epoch: Epoch,
}

impl Default for Entities {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            first_free: AtomicUsize::new(NONE as usize),
            first_unused: AtomicUsize::new(0),
            alive: 0,
            epoch: Epoch::default(),
        }
    }
}

impl Entities {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.alive
    }

    #[inline(always)]
    pub(crate) fn records(&self) -> Records<'_> {
        Records(&self.records)
    }

    #[inline(always)]
    pub(crate) fn handles(&self) -> Handles {
        Handles(self.records.as_ptr())
    }

    /// # Safety
    /// The entities must be alive, as those of any table are.
    pub(crate) unsafe fn slice<'a>(&'a self, ids: &'a [u32]) -> EntitySlice<'a> {
        // SAFETY: the caller's promise, and the records are borrowed.
        unsafe { EntitySlice::new(ids, self.handles()) }
    }

    #[inline(always)]
    pub(crate) fn locate(&self, entity: Entity) -> Result<Location, Error> {
        match self.records().locate(entity) {
            Some(location) => Ok(location),
            None => Err(Error::NoSuchEntity { entity }),
        }
    }

    /// Takes an id for an entity that will be placed later.
    #[inline]
    pub(crate) fn reserve(&self) -> Entity {
        // Slots return to the list only through `&mut self`, so a stale head cannot look current.
        let next = |index: usize| Some(self.records.get(index)?.row as usize);
        if let Ok(index) = self.first_free.fetch_update(Relaxed, Relaxed, next) {
            return Entity::new(index as u32, self.records[index].table);
        }
        let next = |index: usize| (index < NONE as usize).then(|| index + 1);
        match self.first_unused.fetch_update(Relaxed, Relaxed, next) {
            Ok(index) => Entity::new(index as u32, 1),
            Err(_) => out_of_ids(),
        }
    }

    /// Brings a reserved id to life.
    #[inline]
    pub(crate) fn place(&mut self, entity: Entity, at: Location) {
        if entity.index() as usize >= self.records.len() {
            self.prepare_unused(0);
        }
        self.records[entity.index() as usize] = Record::taken(entity.generation() as u16, at);
        self.alive += 1;
    }

    /// Places the id that was reserved, or a new one.
    #[inline(always)]
    pub(crate) fn place_or_allocate(&mut self, reserved: Option<Entity>, at: Location) -> Entity {
        match reserved {
            Some(entity) => {
                self.place(entity, at);
                entity
            }
            None => self.allocate(at),
        }
    }

    /// Gives back a reserved id that will never be placed.
    pub(crate) fn cancel(&mut self, entity: Entity) {
        self.place(entity, Location { table: 0, row: NONE });
        // SAFETY: it has just been placed.
        unsafe { self.free(entity.index()) };
    }

    /// Reserves and places in one step.
    #[inline(always)]
    pub(crate) fn allocate(&mut self, at: Location) -> Entity {
        let first_free = self.first_free.get_mut();
        if let Some(record) = self.records.get_mut(*first_free) {
            let (index, generation) = (*first_free as u32, record.table);
            *first_free = record.row as usize;
            *record = Record::taken(generation, at);
            self.alive += 1;
            return Entity::new(index, generation);
        }
        let index = *self.first_unused.get_mut();
        if index != self.records.len() || index == self.records.capacity().min(NONE as usize) {
            self.prepare_unused(1);
        }
        // SAFETY: `index` is the length, and there is room.
        unsafe {
            self.records.as_mut_ptr().add(index).write(Record::taken(1, at));
            self.records.set_len(index + 1);
        }
        *self.first_unused.get_mut() = index + 1;
        self.alive += 1;
        Entity::new(index as u32, 1)
    }

    /// Fills `ids` with what `allocate` would give for consecutive rows, starting at `first`.
    pub(crate) fn allocate_run(&mut self, first: Location, mut ids: &mut [MaybeUninit<u32>]) {
        let Location { table, mut row } = first;
        while *self.first_free.get_mut() != NONE as usize
            && let Some(id) = ids.split_off_first_mut()
        {
            id.write(self.allocate(Location { table, row }).index());
            row += 1;
        }
        // Records above already name rows that the table does not have yet.
        or_abort(|| self.prepare_unused(ids.len()));
        let (start, count) = (self.records.len() as u32, ids.len() as u32);
        self.records.extend(Record::run(Location { table, row }, count));
        ids.iter_mut().zip(start..start + count).for_each(|(id, index)| _ = id.write(index));
        *self.first_unused.get_mut() = self.records.len();
        self.alive += ids.len();
    }

    /// Gives every reserved id a record, and makes room for `count` more.
    #[cold]
    pub(super) fn prepare_unused(&mut self, count: usize) {
        let reserved = *self.first_unused.get_mut();
        if count > NONE as usize - reserved {
            out_of_ids();
        }
        self.grow_to(reserved + count);
        self.records.resize(reserved, Record::vacant(1, NONE));
    }

    pub(super) fn grow_to(&mut self, capacity: usize) {
        if capacity > self.records.capacity() {
            self.epoch.advance();
            self.records.reserve(capacity - self.records.len());
        }
    }

    /// Makes room for `additional` more living entities, and returns how many slots that takes.
    pub(crate) fn make_room(&mut self, additional: usize) -> Result<usize, Error> {
        if additional > NONE as usize - *self.first_unused.get_mut() {
            return Err(Error::TooManyEntities { requested: additional });
        }
        self.grow_to(self.alive + additional);
        Ok(self.records.len().max(self.alive + additional))
    }

    /// Frees a slot, or retires it if it has no generation left.
    ///
    /// # Safety
    /// Here and below, the entity with this index must be alive.
    #[inline(always)]
    pub(crate) unsafe fn free(&mut self, id: u32) {
        // SAFETY: a living entity has a record.
        let record = unsafe { self.records.get_unchecked_mut(id as usize) };
        let (next_generation, first_free) =
            (record.generation.wrapping_add(1), self.first_free.get_mut());
        *record = Record::vacant(next_generation, *first_free as u32);
        if next_generation != 0 {
            *first_free = id as usize;
        }
        self.alive -= 1;
    }

    #[inline(always)]
    pub(crate) unsafe fn set_row(&mut self, id: u32, row: u32) {
        // SAFETY: a living entity has a record.
        unsafe { self.records.get_unchecked_mut(id as usize).row = row }
    }

    #[inline(always)]
    pub(crate) unsafe fn set_location(&mut self, id: u32, at: Location) {
        // SAFETY: a living entity has a record.
        let record = unsafe { self.records.get_unchecked_mut(id as usize) };
        (record.table, record.row) = (at.table as u16, at.row);
    }

    /// Frees every living entity, so that the lowest index is the next to be used.
    pub(crate) fn free_all(&mut self) {
        for index in (0..self.records.len()).rev() {
            if self.records[index].generation != 0 {
                // SAFETY: it is alive.
                unsafe { self.free(index as u32) };
            }
        }
    }

    /// Records stay even when vacant, since they remember which handles are stale.
    pub(crate) fn shrink(&mut self) {
        self.epoch.advance();
        self.records.shrink_to_fit();
    }

    pub(crate) fn bytes(&self) -> usize {
        self.records.capacity() * size_of::<Record>()
    }
}

#[cold]
fn out_of_ids() -> ! {
    panic!("{}", Error::TooManyEntities { requested: 1 })
}

#[cfg(test)]
mod tests {
    use crate::{Error, World};

    #[test]
    fn a_batch_that_reservations_leave_no_ids_for_is_refused_whole() {
        let mut world = World::new();
        let freed = world.spawn(());
        world.despawn(freed).unwrap();
        world.storage.entities.first_unused = (super::NONE as usize - 1).into();
        assert!(matches!(world.spawn_batch([(); 3]), Err(Error::TooManyEntities { requested: 3 })));
        assert!(world.is_empty());
    }

    #[test]
    fn a_slot_whose_generation_runs_out_is_retired() {
        let mut world = World::new();
        for generation in 1..=u32::from(u16::MAX) {
            let entity = world.spawn(());
            assert_eq!((entity.index(), entity.generation()), (0, generation));
            world.despawn(entity).unwrap();
            assert!(!world.contains(entity));
        }
        world.clear();
        assert_eq!(world.spawn(()).index(), 1);
        assert_eq!(world.commands().spawn(()).index(), 2);
    }
}
