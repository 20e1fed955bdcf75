//! Writing what has been captured.

use alloc::{vec, vec::Vec};
use core::fmt;

use serde::{Serialize, Serializer, ser};

use super::codec::{Codec, Run};
use super::format::{FORMAT, Outline, Owner};
use super::frame::{HEADER, seal};
use super::output::append;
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
    pub(super) fn len(&self) -> usize {
        self.runs.iter().map(|run| run.len).sum()
    }

    fn bytes_in_memory(&self) -> usize {
        self.len() * self.codec.ty.layout.size()
    }

    fn invalid(&self, error: postcard::Error) -> SnapshotError {
        SnapshotError::invalid(&self.codec.name, error)
    }

    fn compact(&self, bytes: &mut Vec<u8>) -> postcard::Result<()> {
        append(&self.len(), bytes)?;
        // SAFETY: the runs are of the codec's type.
        self.runs.iter().try_for_each(|&run| unsafe { self.codec.writer.compact(run, bytes) })
    }

    /// What postcard would write for the column's tuple, with no copy of the values' bytes. Their
    /// length comes before them, so it is guessed, and they move only if it has other digits.
    fn append_to(&self, bytes: &mut Vec<u8>) -> postcard::Result<()> {
        append(&(&*self.codec.name, self.codec.version, &self.owner), bytes)?;
        let guess = bytes.len();
        append(&self.bytes_in_memory(), bytes)?;
        let values = bytes.len();
        self.compact(bytes)?;
        let mut room = [0; 10];
        let length = postcard::to_slice(&(bytes.len() - values), &mut room)?;
        bytes.splice(guess..values, length.iter().copied());
        Ok(())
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
        let mut bytes = vec![0; HEADER];
        let entities: usize = self.outline.tables.iter().map(|table| table.0.len()).sum();
        bytes.reserve(
            4 * entities
                + 64 * self.columns.len()
                + self.columns.iter().map(Column::bytes_in_memory).sum::<usize>(),
        );
        append(&(FORMAT, &self.outline, self.columns.len()), &mut bytes)
            .map_err(SnapshotError::corrupt)?;
        for column in &self.columns {
            column.append_to(&mut bytes).map_err(|error| column.invalid(error))?;
        }
        self.codecs.budget().spend(bytes.len() as u64)?;
        seal(&mut bytes);
        Ok(bytes)
    }
}

impl Serialize for Saving<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Snapshot<'s> {
            format: u32,
            outline: &'s Outline,
            values: Vec<(&'s str, u32, &'s Owner, Cells<'s>)>,
        }
        let columns = self.columns.iter();
        let columns =
            columns.map(|own| (&*own.codec.name, own.codec.version, &own.owner, Cells(own)));
        Snapshot { format: FORMAT, outline: &self.outline, values: columns.collect() }
            .serialize(serializer)
    }
}

impl fmt::Debug for Saving<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Saving").field("columns", &self.columns.len()).finish_non_exhaustive()
    }
}

/// The values of a column.
struct Cells<'s>(&'s Column<'s>);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let column @ Column { codec, runs, .. } = self.0;
        if serializer.is_human_readable() {
            let places = runs.iter().flat_map(|run| run.places(codec.ty.layout.size()));
            // SAFETY: the runs are of the codec's type, and outlive this call.
            return serializer.collect_seq(places.map(|place| unsafe { codec.writer.view(place) }));
        }
        let mut bytes = Vec::with_capacity(column.bytes_in_memory());
        column.compact(&mut bytes).map_err(|error| ser::Error::custom(column.invalid(error)))?;
        serializer.serialize_bytes(&bytes)
    }
}
