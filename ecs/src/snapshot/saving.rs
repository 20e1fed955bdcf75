//! Writing what has been captured.

use alloc::{vec, vec::Vec};
use core::cell::{Cell, RefCell};
use core::fmt;

use serde::{Serialize, Serializer, ser};

use super::codec::{Append, Codec, Run};
use super::format::{FORMAT, Outline, Owner};
use super::frame::{HEADER, seal};
use super::{Codecs, SnapshotError};
use crate::World;

/// A snapshot that is ready to be written, by [`to_bytes`](Self::to_bytes) or in any serde format.
/// It borrows the values where they are. Equal worlds that were built alike give equal data.
#[must_use = "nothing is saved until this is written"]
pub struct Saving<'a> {
    pub(super) codecs: &'a Codecs,
    pub(super) world: &'a World,
    pub(super) outline: Outline,
    pub(super) columns: Vec<Column<'a>>,
}

/// Its runs are of the codec's type, and stay as they are for `'a`.
pub(super) struct Column<'a> {
    pub(super) codec: &'a Codec,
    pub(super) owner: Owner,
    pub(super) runs: Vec<Run>,
}

impl Column<'_> {
    fn len(&self) -> usize {
        self.runs.iter().map(|run| run.len).sum()
    }

    fn bytes_in_memory(&self) -> usize {
        self.len() * self.codec.ty.layout.size()
    }

    fn compact(&self, bytes: &mut Vec<u8>) -> postcard::Result<()> {
        bytes.clear();
        bytes.reserve(self.bytes_in_memory() + size_of::<usize>());
        postcard::serialize_with_flavor(&self.len(), Append(bytes))?;
        // SAFETY: the runs are of the codec's type.
        self.runs.iter().try_for_each(|&run| unsafe { self.codec.writer.compact(run, bytes) })
    }
}

impl Saving<'_> {
    /// The compact form: postcard, behind a header with its length and CRC.
    /// [`Codecs::read`] reads it.
    ///
    /// # Errors
    /// [`SnapshotError::InvalidValue`], or [`SnapshotError::TooLarge`] if these codecs could not
    /// read it again.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SnapshotError> {
        let mut budget = self.codecs.budget();
        budget.spend_on_slots(&self.outline)?;
        for column in &self.columns {
            budget.spend_on_values(column.len(), column.codec)?;
        }
        let (mut bytes, scribe) = (vec![0; HEADER], Scribe::default());
        let entities: usize = self.outline.tables.iter().map(|table| table.0.len()).sum();
        bytes.reserve(
            2 * entities + self.columns.iter().map(Column::bytes_in_memory).sum::<usize>(),
        );
        postcard::serialize_with_flavor(&self.document(&scribe), Append(&mut bytes)).map_err(
            |error| scribe.failure.take().unwrap_or_else(|| SnapshotError::corrupt(error)),
        )?;
        self.codecs.budget().spend(bytes.len() as u64)?;
        seal(&mut bytes);
        Ok(bytes)
    }

    fn document<'s>(&'s self, scribe: &'s Scribe) -> impl Serialize {
        #[derive(Serialize)]
        struct Snapshot<'s> {
            format: u32,
            outline: &'s Outline,
            columns: Vec<(&'s str, u32, &'s Owner, Cells<'s>)>,
        }
        let columns = self.columns.iter().map(|column| {
            (&*column.codec.name, column.codec.version, &column.owner, Cells { column, scribe })
        });
        Snapshot { format: FORMAT, outline: &self.outline, columns: columns.collect() }
    }
}

impl Serialize for Saving<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document(&Scribe::default()).serialize(serializer)
    }
}

impl fmt::Debug for Saving<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Saving").field("columns", &self.columns.len()).finish_non_exhaustive()
    }
}

/// What the columns of one writing share.
#[derive(Default)]
struct Scribe {
    buffer: RefCell<Vec<u8>>,
    /// postcard's own errors carry no message.
    failure: Cell<Option<SnapshotError>>,
}

/// The values of a column.
struct Cells<'s> {
    column: &'s Column<'s>,
    scribe: &'s Scribe,
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Column { codec, runs, .. } = self.column;
        if serializer.is_human_readable() {
            let places = runs.iter().flat_map(|run| run.places(codec.ty.layout.size()));
            // SAFETY: the runs are of the codec's type, and outlive this call.
            return serializer.collect_seq(places.map(|place| unsafe { codec.writer.view(place) }));
        }
        let mut bytes = self.scribe.buffer.borrow_mut();
        if let Err(error) = self.column.compact(&mut bytes) {
            let error = SnapshotError::invalid(&codec.name, error);
            self.scribe.failure.set(Some(error.clone()));
            return Err(ser::Error::custom(error));
        }
        serializer.serialize_bytes(&bytes)
    }
}
