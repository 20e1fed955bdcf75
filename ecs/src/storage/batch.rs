//! Moving many rows of one table column by column, with the result of moving them one by one.
//!
//! A first pass changes only entities and their records, and notes which row each had when its
//! turn came. Each column then replays those rows in a tight loop. An entity that is dead, or in
//! another table, ends the batch; so does a repeated one, which by then has left the table.

use core::mem::{MaybeUninit, needs_drop};
use core::{ptr, slice};

use super::Storage;
use super::edge::{Direction, Edge, Edges};
use super::moves::{move_ticks, place};
use crate::bundle::Sparse;
use crate::entity::Location;
use crate::{Bundle, Entity};

/// The most rows in a batch, which keeps every pass over them in the fastest cache.
const BATCH: usize = 256;

/// Packed records that each begin with an entity.
#[derive(Clone, Copy)]
pub(crate) struct Requests {
    pub(crate) first: *const u8,
    pub(crate) stride: usize,
    pub(crate) len: usize,
}

impl Requests {
    /// # Safety
    /// The records must be readable, and `index` below `len`.
    #[inline(always)]
    unsafe fn entity(self, index: usize) -> Entity {
        // SAFETY: the caller's promise.
        unsafe { self.first.add(index * self.stride).cast::<Entity>().read_unaligned() }
    }
}

/// Each of these applies a batch from the front of `requests`, and returns its length. That is 0
/// where a batch would not pay, or user code would run in the middle of one.
impl Storage {
    /// # Safety
    /// The records must be readable. `bundle` must return the bundle of a request without
    /// panicking.
    #[inline(always)]
    pub(crate) unsafe fn insert_batch<B: Bundle>(
        &mut self,
        edges: &mut Edges,
        requests: Requests,
        bundle: impl Fn(usize) -> B,
    ) -> usize {
        // SAFETY: the caller's promise. The edge is `B`'s, and replaces nothing, so the loop fills
        // exactly the columns that the move leaves empty.
        unsafe {
            if B::IN_SPARSE > 0 || B::IN_TABLE == 0 {
                return 0;
            }
            let Some(source) = self.shared_table(requests) else { return 0 };
            let Ok(edge @ Edge { occupied: 0, .. }) =
                edges.from::<B>(source, Direction::Insert, self)
            else {
                return 0;
            };
            let count = self.move_batch(source, edge, requests);
            let target = self.tables.get(edge.target);
            let (first, slots) = (target.len() - count, edge.slots_to_fill::<B>(target));
            for index in 0..count {
                core::mem::forget(bundle(index).put(slots, first + index, &mut Sparse(None)));
            }
            count
        }
    }

    /// # Safety
    /// The records must be readable.
    #[inline(always)]
    pub(crate) unsafe fn remove_batch<B: Bundle>(
        &mut self,
        edges: &mut Edges,
        requests: Requests,
    ) -> usize {
        // SAFETY: the caller's promise. The edge leaves the table, and what it forgets has no
        // destructor: `Taken` holds the components themselves.
        unsafe {
            if B::IN_SPARSE > 0 || needs_drop::<B::Taken>() {
                return 0;
            }
            let Some(source) = self.shared_table(requests) else { return 0 };
            match edges.from::<B>(source, Direction::Remove, self) {
                Ok(edge) if edge.occupied > 0 => self.move_batch(source, edge, requests),
                _ => 0,
            }
        }
    }

    /// # Safety
    /// The records must be readable.
    #[inline]
    pub(crate) unsafe fn despawn_batch(&mut self, requests: Requests) -> usize {
        // SAFETY: the caller's promise. Each row is in use when its turn comes, and no column has
        // a destructor, so there is nothing to park.
        unsafe {
            let Some(id) = self.shared_table(requests) else { return 0 };
            let table = self.tables.get_mut(id);
            if table.has_drops || table.hooked {
                return 0;
            }
            let delicate = self.sparse.delicate().next().is_some();
            let len = table.len();
            let mut rows = [MaybeUninit::uninit(); BATCH];
            let mut gone = [MaybeUninit::uninit(); BATCH];
            let mut count = 0;
            while count < requests.len.min(BATCH) {
                let entity = requests.entity(count);
                let at = self.entities.records().locate(entity);
                let Some(at) = at.filter(|at| at.table == id) else { break };
                if delicate && self.sparse.delicate().any(|set| set.row(entity.index()).is_some()) {
                    break;
                }
                let moved = table.unlist(at.row as usize);
                self.entities.set_row(moved, at.row);
                self.entities.free(entity.index());
                rows[count].write(at.row);
                gone[count].write(entity.index());
                count += 1;
            }
            let rows = slice::from_raw_parts(rows.as_ptr().cast(), count);
            table
                .columns
                .iter()
                .for_each(|column| column.swap_out_many(rows, len, ptr::null_mut()));
            table.remove_ticks(rows, len);

            self.sparse.discard(slice::from_raw_parts(gone.as_ptr().cast(), count));
            count
        }
    }

    /// The table of the first two requests, if they are alive and have the same one.
    #[inline(always)]
    unsafe fn shared_table(&self, requests: Requests) -> Option<u32> {
        if requests.len < 2 {
            return None;
        }
        // SAFETY: the caller vouches for the records, and there are two.
        let table =
            |index| Some(self.entities.records().locate(unsafe { requests.entity(index) })?.table);
        table(0).filter(|&first| table(1) == Some(first))
    }

    /// # Safety
    /// As for `move_row`, with the first request's entity in table `id`.
    unsafe fn move_batch(&mut self, id: u32, edge: &Edge, requests: Requests) -> usize {
        // SAFETY: the tables differ, and the target has room for `limit` rows. Each row is in use
        // when its turn comes, and `moves` pairs the columns.
        unsafe {
            let limit = requests.len.min(BATCH).min(self.tables.get(id).len());
            self.tables.admit(edge.target, limit, &mut self.epoch);
            let [source, target] = self.tables.pair(id, edge.target);
            let (len, first, target_id) = (source.len(), target.len(), edge.target);
            let (from, to) = (source.ids.as_mut_ptr(), target.ids.as_mut_ptr().add(first));
            let entities = &mut self.entities;
            let mut rows = [MaybeUninit::uninit(); BATCH];
            let mut count = 0;
            while count < limit {
                let entity = requests.entity(count);
                let at = entities.records().locate(entity);
                let Some(at) = at.filter(|at| at.table == id) else { break };
                let moved = *from.add(len - 1 - count);
                *from.add(at.row as usize) = moved;
                to.add(count).write(entity.index());
                entities.set_row(moved, at.row);
                entities.set_location(
                    entity.index(),
                    Location { table: target_id, row: (first + count) as u32 },
                );
                rows[count].write(at.row);
                count += 1;
            }
            source.forget_from(len - count);
            target.ids.set_len(first + count);

            let rows = slice::from_raw_parts(rows.as_ptr().cast(), count);
            for (column, &to) in source.columns.iter().zip(&edge.moves) {
                column.swap_out_many(rows, len, place(target, to, first));
            }
            move_ticks(source, target, rows, len, first, &mut self.clock);
            count
        }
    }
}
