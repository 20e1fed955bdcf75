//! Parsing a snapshot. The columns' types are known only by name, so it takes seeds and no derive.

use alloc::{collections::BTreeSet, string::String, sync::Arc, vec::Vec};
use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::codec::{Codec, Kind, Reader};
use super::error::ensure;
use super::format::{FORMAT, Outline, Owner};
use super::{Codecs, Snapshot, SnapshotError, frame};
use crate::storage::Values;

/// # Reading
///
/// It needs no world, so it can be done on another thread.
impl Codecs {
    /// Reads and checks what [`Saving::to_bytes`](crate::Saving::to_bytes) wrote.
    ///
    /// # Errors
    /// One that says whether the bytes are cut short, corrupt, too new or too large, or which name,
    /// version or value the codecs cannot read.
    pub fn read(&self, bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
        let mut body = postcard::Deserializer::from_bytes(frame::open(bytes, self.limit)?);
        let snapshot = self.deserialize(&mut body)?;
        ensure!(body.finalize().is_ok_and(<[u8]>::is_empty), "bytes follow its last column");
        Ok(snapshot)
    }

    /// Reads and checks a [`Saving`](crate::Saving) that was written in any serde format.
    ///
    /// # Errors
    /// As for [`read`](Self::read). What the format itself refuses, such as text that is cut short,
    /// is [`SnapshotError::Corrupt`] with the format's message.
    pub fn deserialize<'de>(
        &self,
        from: impl Deserializer<'de>,
    ) -> Result<Snapshot, SnapshotError> {
        let mut reading = Reading {
            codecs: self,
            budget: self.budget(),
            columns: Vec::new(),
            skipped: BTreeSet::new(),
            failure: None,
        };
        let is_text = from.is_human_readable();
        let outline = from.deserialize_struct("Snapshot", &FIELDS, &mut reading);
        let outline = outline.map_err(|error| match reading.failure.take() {
            // The format has added its place in the text to the message.
            Some(SnapshotError::InvalidValue { name, .. }) if is_text => {
                SnapshotError::invalid(&name, error)
            }
            failure => failure.unwrap_or_else(|| SnapshotError::corrupt(error)),
        })?;
        reading.budget.spend_on_slots(&outline)?;
        Snapshot::checked(outline, reading.columns, reading.skipped.into_iter().collect())
    }

    pub(super) fn budget(&self) -> Budget {
        Budget { spent: 0, limit: self.limit }
    }
}

/// The memory that a snapshot has asked for, which is counted before it is taken.
pub(super) struct Budget {
    spent: u64,
    limit: u64,
}

impl Budget {
    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), SnapshotError> {
        self.spent = self.spent.saturating_add(bytes);
        match self.spent <= self.limit.min(isize::MAX as u64 / 4) {
            true => Ok(()),
            false => Err(SnapshotError::TooLarge { found: self.spent, limit: self.limit }),
        }
    }

    /// A value with no size still takes time, so it counts as a byte.
    pub(super) fn spend_on_values(
        &mut self,
        count: usize,
        codec: &Codec,
    ) -> Result<(), SnapshotError> {
        self.spend((count as u64).saturating_mul(codec.ty.layout.size().max(1) as u64))
    }

    pub(super) fn spend_on_slots(&mut self, outline: &Outline) -> Result<(), SnapshotError> {
        self.spend(8 * outline.slots())
    }
}

pub(super) struct Column {
    pub(super) codec: Arc<Codec>,
    pub(super) owner: Owner,
    /// Of the codec's type.
    pub(super) values: Values,
}

const FIELDS: [&str; 3] = ["format", "outline", "values"];

#[derive(serde::Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Format,
    Outline,
    Values,
}

struct Reading<'c> {
    codecs: &'c Codecs,
    budget: Budget,
    columns: Vec<Column>,
    skipped: BTreeSet<String>,
    /// The typed cause of the error that is on its way out through the format.
    failure: Option<SnapshotError>,
}

impl Reading<'_> {
    fn raise<T, E: de::Error>(&mut self, outcome: Result<T, SnapshotError>) -> Result<T, E> {
        outcome.map_err(|error| match self.failure.get_or_insert(error) {
            SnapshotError::InvalidValue { cause, .. } => E::custom(cause),
            other => E::custom(other),
        })
    }

    fn expect_format<E: de::Error>(&mut self, version: u32) -> Result<(), E> {
        self.raise(match version {
            FORMAT => Ok(()),
            0 => Err(SnapshotError::NotASnapshot),
            _ => Err(SnapshotError::TooNew { found: version, known: FORMAT }),
        })
    }
}

fn present<T, E: de::Error>(element: Option<T>, name: &'static str) -> Result<T, E> {
    element.ok_or_else(|| E::missing_field(name))
}

impl<'de> Visitor<'de> for &mut Reading<'_> {
    type Value = Outline;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Outline, A::Error> {
        self.expect_format(present(fields.next_element()?, "format")?)?;
        let outline = present(fields.next_element()?, "outline")?;
        present(fields.next_element_seed(Columns(self))?, "values").map(|()| outline)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Outline, A::Error> {
        let (mut format, mut outline, mut columns) = (None, None, None);
        while let Some(field) = fields.next_key()? {
            let repeated = match field {
                Field::Format => {
                    format.replace(self.expect_format(fields.next_value()?)?).is_some()
                }
                Field::Outline => outline.replace(fields.next_value()?).is_some(),
                Field::Values => columns.replace(fields.next_value_seed(Columns(self))?).is_some(),
            };
            if repeated {
                return Err(de::Error::duplicate_field(FIELDS[field as usize]));
            }
        }
        present(format, "format")?;
        present(columns, "values")?;
        present(outline, "outline")
    }
}

/// Makes a visitor the seed that asks for it in this way.
macro_rules! seed {
    ($Seed:ty => $Value:ty, |$from:ident, $visitor:ident| $ask:expr) => {
        impl<'de> DeserializeSeed<'de> for $Seed {
            type Value = $Value;

            fn deserialize<D: Deserializer<'de>>(self, $from: D) -> Result<$Value, D::Error> {
                let $visitor = self;
                $ask
            }
        }
    };
}

struct Columns<'r, 'c>(&'r mut Reading<'c>);
seed!(Columns<'_, '_> => (), |from, columns| from.deserialize_seq(columns));

impl<'de> Visitor<'de> for Columns<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of columns")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut columns: A) -> Result<(), A::Error> {
        while columns.next_element_seed(OneColumn(self.0))?.is_some() {}
        Ok(())
    }
}

struct OneColumn<'r, 'c>(&'r mut Reading<'c>);
seed!(OneColumn<'_, '_> => (), |from, column| from.deserialize_tuple(4, column));

impl<'de> Visitor<'de> for OneColumn<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name, a version, an owner and values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        let reading = self.0;
        let name: String = present(parts.next_element()?, "name")?;
        let version = present(parts.next_element()?, "version")?;
        let owner: Owner = present(parts.next_element()?, "owner")?;
        let kind = match owner {
            Owner::Table(_) | Owner::Entities(_) => Kind::Component,
            Owner::Resource => Kind::Resource,
            Owner::Pending | Owner::Log { .. } => Kind::Event,
            Owner::Local(_) => Kind::Local,
        };
        let codec = match reading.codecs.named(kind, &name) {
            Ok(codec) => codec,
            Err(unknown) => {
                // A column with no values has nothing to lose.
                if present(parts.next_element_seed(Skipped)?, "values")? > 0 {
                    reading.raise(reading.codecs.skipping.then_some(()).ok_or(unknown))?;
                    reading.skipped.insert(name);
                }
                return Ok(());
            }
        };
        let mut values = Values::new(&codec.ty);
        let cells = Cells { reading, codec, version, values: &mut values };
        present(parts.next_element_seed(cells)?, "values")?;
        reading.columns.push(Column { codec: codec.clone(), owner, values });
        Ok(())
    }
}

/// Asks for a column's values in the form that the format has them in.
fn ask_for_values<'de, D: Deserializer<'de>, V: Visitor<'de>>(
    from: D,
    visitor: V,
) -> Result<V::Value, D::Error> {
    match from.is_human_readable() {
        true => from.deserialize_seq(visitor),
        false => from.deserialize_byte_buf(visitor),
    }
}

/// Counts the values of a column, and keeps none.
struct Skipped;
seed!(Skipped => usize, |from, skipped| ask_for_values(from, skipped));

impl<'de> Visitor<'de> for Skipped {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a column's values")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<usize, E> {
        postcard::from_bytes(bytes).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<usize, A::Error> {
        let each = core::iter::from_fn(|| values.next_element::<IgnoredAny>().transpose());
        each.map(|value| value.map(|_| 1)).sum()
    }
}

/// Reads the values of a column. The version matters only if there is one.
struct Cells<'r, 'c> {
    reading: &'r mut Reading<'c>,
    codec: &'c Codec,
    version: u32,
    values: &'r mut Values,
}
seed!(Cells<'_, '_> => (), |from, cells| ask_for_values(from, cells));

impl<'c> Cells<'_, 'c> {
    fn reader_for(&mut self, count: usize) -> Result<&'c dyn Reader, SnapshotError> {
        self.reading.budget.spend_on_values(count, self.codec)?;
        self.codec.reader(self.version)
    }

    fn read_compact(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        let (count, mut bytes) =
            postcard::take_from_bytes(bytes).map_err(SnapshotError::corrupt)?;
        let name = &self.codec.name;
        if count > 0 {
            let reader = self.reader_for(count)?;
            let rest = reader.compact(bytes, count, self.values);
            bytes = rest.map_err(|message| SnapshotError::invalid(name, message))?;
        }
        match bytes.is_empty() {
            true => Ok(()),
            false => Err(SnapshotError::invalid(name, "bytes were left over")),
        }
    }
}

impl<'de> Visitor<'de> for Cells<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the values of `{}`", self.codec.name)
    }

    fn visit_bytes<E: de::Error>(mut self, bytes: &[u8]) -> Result<(), E> {
        let outcome = self.read_compact(bytes);
        self.reading.raise(outcome)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut values: A) -> Result<(), A::Error> {
        while values.next_element_seed(&mut self)?.is_some() {}
        Ok(())
    }
}

seed!(&mut Cells<'_, '_> => (), |from, cells| {
    let outcome = cells.reader_for(1).and_then(|reader| {
        let read = reader.one(&mut <dyn erased_serde::Deserializer>::erase(from), cells.values);
        read.map_err(|message| SnapshotError::invalid(&cells.codec.name, message))
    });
    cells.reading.raise(outcome)
});
