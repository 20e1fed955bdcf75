use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Entity;
use crate::Error;

/// Ends the free list. No slot has this index.
const NONE: u32 = u32::MAX;

/// Where a living entity's table components are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub(crate) table: u32,
    pub(crate) row: u32,
}

/// One slot. While it is vacant its generation is 0, which no handle has, so a single comparison
/// tests a handle. The location then holds the next generation (`table`) and the next free slot
/// (`row`).
#[derive(Clone, Copy)]
struct Record {
    generation: u32,
    location: Location,
}

impl Record {
    const fn vacant(next_generation: u32, next_free: u32) -> Self {
        Self { generation: 0, location: Location { table: next_generation, row: next_free } }
    }
}

/// A borrowed view of the slots, small enough to stay in registers during a run of look-ups.
#[derive(Clone, Copy)]
pub(crate) struct Records<'a>(&'a [Record]);

impl Records<'_> {
    #[inline(always)]
    pub(crate) fn locate(self, entity: Entity) -> Option<Location> {
        let record = self.0.get(entity.index() as usize)?;
        (record.generation == entity.generation()).then_some(record.location)
    }
}

/// Hands out ids, most recently freed first, and maps them to locations.
///
/// An id is first *reserved*, which takes it off the free list and changes no record, and then
/// *placed*. So commands can reserve through a shared reference while queries read the records.
pub(crate) struct Entities {
    records: Vec<Record>,
    first_free: AtomicUsize,
    /// The lowest index never handed out. Reservations can carry it past the records' end.
    first_unused: AtomicUsize,
    alive: usize,
}

impl Default for Entities {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            first_free: AtomicUsize::new(NONE as usize),
            first_unused: AtomicUsize::new(0),
            alive: 0,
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
        let next = |index: usize| Some(self.records.get(index)?.location.row as usize);
        if let Ok(index) = self.first_free.fetch_update(Relaxed, Relaxed, next) {
            return Entity::new(index as u32, self.records[index].location.table);
        }
        let next = |index: usize| (index < NONE as usize).then(|| index + 1);
        match self.first_unused.fetch_update(Relaxed, Relaxed, next) {
            Ok(index) => Entity::new(index as u32, 1),
            Err(_) => out_of_ids(),
        }
    }

    /// Brings a reserved id to life.
    #[inline]
    pub(crate) fn place(&mut self, entity: Entity, location: Location) {
        if entity.index() as usize >= self.records.len() {
            self.cover_reservations();
        }
        self.records[entity.index() as usize] =
            Record { generation: entity.generation(), location };
        self.alive += 1;
    }

    /// Gives back a reserved id that will never be placed.
    pub(crate) fn cancel(&mut self, entity: Entity) {
        self.place(entity, Location { table: NONE, row: NONE });
        // SAFETY: it has just been placed.
        unsafe { self.free(entity) };
    }

    #[cold]
    fn cover_reservations(&mut self) {
        self.records.resize(*self.first_unused.get_mut(), Record::vacant(1, NONE));
    }

    /// Reserves and places in one step.
    #[inline(always)]
    pub(crate) fn allocate(&mut self, location: Location) -> Entity {
        self.alive += 1;
        let first_free = self.first_free.get_mut();
        if let Some(record) = self.records.get_mut(*first_free) {
            let entity = Entity::new(*first_free as u32, record.location.table);
            *first_free = record.location.row as usize;
            *record = Record { generation: entity.generation(), location };
            return entity;
        }
        let index = *self.first_unused.get_mut();
        if index != self.records.len() || index == NONE as usize {
            self.prepare_unused(1);
        }
        self.records.push(Record { generation: 1, location });
        *self.first_unused.get_mut() = index + 1;
        Entity::new(index as u32, 1)
    }

    /// Fills `out` with what `allocate` would return for consecutive rows, starting at `first`.
    pub(crate) fn allocate_run(&mut self, first: Location, out: &mut [MaybeUninit<Entity>]) {
        let Location { table, mut row } = first;
        let mut rest = out;
        while *self.first_free.get_mut() != NONE as usize
            && let Some(handle) = rest.split_off_first_mut()
        {
            handle.write(self.allocate(Location { table, row }));
            row += 1;
        }
        self.prepare_unused(rest.len());
        let (start, count) = (self.records.len() as u32, rest.len() as u32);
        let record = |row| Record { generation: 1, location: Location { table, row } };
        self.records.extend((row..row + count).map(record));
        for (handle, index) in rest.iter_mut().zip(start..start + count) {
            handle.write(Entity::new(index, 1));
        }
        *self.first_unused.get_mut() = self.records.len();
        self.alive += rest.len();
    }

    #[cold]
    fn prepare_unused(&mut self, count: usize) {
        self.cover_reservations();
        if count > NONE as usize - self.records.len() {
            out_of_ids();
        }
    }

    pub(crate) fn make_room(&mut self, additional: usize) -> Result<(), Error> {
        if additional > NONE as usize - self.alive {
            return Err(Error::TooManyEntities { requested: additional });
        }
        self.records.reserve((self.alive + additional).saturating_sub(self.records.len()));
        Ok(())
    }

    /// Frees a living entity's slot, or retires it if it has no generation left.
    ///
    /// # Safety
    /// The entity must be alive.
    #[inline(always)]
    pub(crate) unsafe fn free(&mut self, entity: Entity) {
        let next_generation = entity.generation().wrapping_add(1);
        let first_free = self.first_free.get_mut();
        // SAFETY: the caller's promise.
        let record = unsafe { self.records.get_unchecked_mut(entity.index() as usize) };
        *record = Record::vacant(next_generation, *first_free as u32);
        if next_generation != 0 {
            *first_free = entity.index() as usize;
        }
        self.alive -= 1;
    }

    /// Frees every living entity, so that the lowest index is the next to be used.
    pub(crate) fn free_all(&mut self) {
        for index in (0..self.records.len()).rev() {
            let generation = self.records[index].generation;
            if generation != 0 {
                // SAFETY: the record was just read.
                unsafe { self.free(Entity::new(index as u32, generation)) };
            }
        }
    }

    /// # Safety
    /// The entity must be alive.
    #[inline(always)]
    pub(crate) unsafe fn location_mut(&mut self, entity: Entity) -> &mut Location {
        // SAFETY: a living entity has a record.
        unsafe { &mut self.records.get_unchecked_mut(entity.index() as usize).location }
    }

    /// Records stay even when vacant, since they remember which handles are stale.
    pub(crate) fn shrink(&mut self) {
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
    use super::*;

    const SOMEWHERE: Location = Location { table: 0, row: 0 };

    #[test]
    fn a_slot_whose_generation_runs_out_is_retired() {
        let mut entities = Entities::default();
        entities.records.push(Record::vacant(u32::MAX, NONE));
        (entities.first_free, entities.first_unused) = (0.into(), 1.into());

        let last = entities.allocate(SOMEWHERE);
        assert_eq!((last.index(), last.generation()), (0, u32::MAX));
        // SAFETY: it is alive.
        unsafe { entities.free(last) };
        entities.free_all();

        assert!(entities.locate(last).is_err());
        assert_eq!(entities.allocate(SOMEWHERE).index(), 1);
        assert_eq!(entities.reserve().index(), 2);
    }
}
