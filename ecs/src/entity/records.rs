//! The eight bytes that say where an entity is stored.

use core::mem::transmute;

use super::Entity;

/// How many tables a record can tell apart.
pub(crate) const MAX_TABLES: usize = 1 << 16;

/// Where a living entity's table components are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub(crate) table: u32,
    pub(crate) row: u32,
}

/// One slot. While it is vacant its generation is 0, which no handle has, so a single comparison
/// tests a handle. `table` then holds the next generation, and `row` the next free slot.
///
/// The short fields limit the tables in a world and the uses of a slot. In return a record is one
/// word, and a random look-up, which waits mostly for memory, has less of it to miss.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(super) struct Record {
    pub(super) row: u32,
    pub(super) table: u16,
    pub(super) generation: u16,
}

impl Record {
    #[inline(always)]
    pub(super) const fn vacant(next_generation: u16, next_free: u32) -> Self {
        Self { generation: 0, table: next_generation, row: next_free }
    }

    #[inline(always)]
    pub(super) const fn taken(generation: u16, at: Location) -> Self {
        Self { generation, table: at.table as u16, row: at.row }
    }

    /// The first-generation records of consecutive rows.
    #[inline(always)]
    pub(super) fn run(first: Location, count: u32) -> impl Iterator<Item = Self> {
        // As two halves of one size, they are written with vector stores.
        // SAFETY: a record is eight bytes of plain numbers, and `row` is the first four.
        unsafe {
            let [_, rest]: [u32; 2] = transmute(Self::taken(1, first));
            (first.row..first.row + count).map(move |row| transmute::<[u32; 2], Self>([row, rest]))
        }
    }

    /// Whether any pair's generations differ. Whole words are compared, which vectorises.
    #[inline(always)]
    pub(super) fn generations_differ<const N: usize>(a: &[Self; N], b: &[Self; N]) -> bool {
        // SAFETY: a record is eight bytes of plain numbers.
        unsafe {
            let word = |record: &Self| transmute::<Self, u64>(*record);
            let differences = a.iter().zip(b).fold(0, |bits, (a, b)| bits | (word(a) ^ word(b)));
            transmute::<u64, Self>(differences).generation != 0
        }
    }

    #[inline(always)]
    fn location(&self) -> Location {
        Location { table: self.table.into(), row: self.row }
    }
}

/// A borrowed view of the slots, small enough to stay in registers during a run of look-ups.
#[derive(Clone, Copy)]
pub(crate) struct Records<'a>(pub(super) &'a [Record]);

impl Records<'_> {
    #[inline(always)]
    pub(crate) fn locate(self, entity: Entity) -> Option<Location> {
        let record = self.0.get(entity.index() as usize)?;
        (u32::from(record.generation) == entity.generation()).then(|| record.location())
    }

    /// The living entity with this index, if there is one.
    #[inline]
    pub(crate) fn entity(self, id: u32) -> Option<Entity> {
        let record = self.0.get(id as usize).filter(|record| record.generation != 0)?;
        Some(Entity::new(id, record.generation))
    }

    /// Every living entity, in order of index.
    pub(crate) fn entities(self) -> impl DoubleEndedIterator<Item = Entity> {
        (0..self.0.len() as u32).filter_map(move |id| self.entity(id))
    }

    /// Where the living entity with this index is.
    #[inline(always)]
    pub(crate) fn location_of(self, id: u32) -> Location {
        self.0[id as usize].location()
    }
}

/// Turns the indices that tables store back into handles. It points into the records, and is valid
/// until their epoch changes.
#[derive(Clone, Copy)]
pub struct Handles(pub(super) *const Record);

impl Handles {
    /// # Safety
    /// The pointer must still be valid, and the entity alive.
    #[inline(always)]
    pub(crate) unsafe fn get(self, id: u32) -> Entity {
        // SAFETY: the caller's promise.
        Entity::new(id, unsafe { (*self.0.add(id as usize)).generation })
    }
}
