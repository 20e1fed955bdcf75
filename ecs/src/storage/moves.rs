//! Moving rows from one table to another.

use core::ptr;

use super::Storage;
use super::edge::Edge;
use super::table::Table;
use crate::change::ChangeClock;
use crate::entity::Location;

impl Storage {
    /// Moves an entity along `edge`, and returns its new row. Values that the target has no column
    /// for are forgotten.
    ///
    /// # Safety
    /// The entity must be `at`, and the edge must lead from there to another table. Columns that
    /// the source lacks must get their values before anything can unwind.
    #[inline]
    pub(super) unsafe fn move_row(&mut self, id: u32, at: Location, edge: &Edge) -> usize {
        // SAFETY: the tables differ, the target has room, and `moves` pairs their columns.
        unsafe {
            self.tables.admit(edge.target, 1, &mut self.epoch);
            let [source, target] = self.tables.pair(at.table, edge.target);
            let (row, last, new_row) = (at.row as usize, source.len() - 1, target.len());
            let columns = &*target.columns;
            for (column, &to) in source.columns.iter().zip(&edge.moves) {
                match columns.get(to as usize) {
                    Some(to) => column.swap_out(row, last, Some((to, new_row))),
                    None => column.swap_out(row, last, None),
                }
            }
            let moved = source.unlist(row);
            target.push(id);
            // The entity may itself have been last, so its record is written second.
            self.entities.set_row(moved, at.row);
            self.entities.set_location(id, Location { table: edge.target, row: new_row as u32 });
            move_ticks(source, target, &[at.row], last + 1, new_row, &mut self.clock);
            new_row
        }
    }
}

/// The address of `row` in a column of `table`, or null for an absent column.
///
/// # Safety
/// `row` must not be past the table's capacity.
#[inline(always)]
pub(super) unsafe fn place(table: &Table, column: u32, row: usize) -> *mut u8 {
    // SAFETY: the caller's promise.
    table.columns.get(column as usize).map_or(ptr::null_mut(), |column| unsafe { column.at(row) })
}

/// Moves the ticks of `rows`, which leave a `source` of `len` rows in turn, and arrive in `target`
/// from `first` on. Components that arrive with no history are new.
#[inline(always)]
pub(super) fn move_ticks(
    source: &mut Table,
    target: &mut Table,
    rows: &[u32],
    len: usize,
    first: usize,
    clock: &mut ChangeClock,
) {
    #[inline(never)]
    fn run(
        source: &mut Table,
        target: &mut Table,
        rows: &[u32],
        len: usize,
        first: usize,
        now: u64,
    ) {
        target.tracks.iter_mut().for_each(|track| {
            if source.track(track.component, track.kind).is_none() {
                track.fill(first..first + rows.len(), now);
            }
        });
        for from in &mut source.tracks {
            let mut to = target.tracks.iter_mut().find(|to| to.follows(from));
            for (done, &row) in rows.iter().enumerate() {
                if let Some(to) = &mut to {
                    to.set(first + done, from.get(row as usize));
                }
                from.set(row as usize, from.get(len - 1 - done));
            }
        }
    }
    if !(source.tracks.is_empty() && target.tracks.is_empty()) {
        run(source, target, rows, len, first, clock.now());
    }
}
