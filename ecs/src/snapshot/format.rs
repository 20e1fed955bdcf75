//! The stored form, as serde data. Any change here needs a new [`FORMAT`], and a reader for the old.
//!
//! A snapshot is a struct of `format`, an [`Outline`], and `values`. Those names are in alphabetical
//! order, so that the version is still read first from a format that sorts its keys.
//!
//! `values` is a sequence of columns. A column is a tuple of a codec's name, its version, an
//! [`Owner`] and the values. A format that people read has those as a sequence. Any other has
//! postcard's bytes for that sequence, which can be skipped when their type is unknown, and are
//! written with no dynamic call for each value.

use alloc::{string::String, vec::Vec};
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Entity;
use crate::change::Tick;
use crate::event::Mark;
use crate::storage::TrackKind;

pub(super) const FORMAT: u32 = 1;

/// All that is no value of a user's type.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Outline {
    /// Each entity once, in walk order. A table may be empty, and keeps its place in that order.
    pub(super) tables: Vec<Entities>,
    /// For each link's codec, its sources in the order in which their targets list them.
    #[serde(default)]
    pub(super) links: Vec<(String, Entities)>,
    /// `None` if it holds only some of a world's entities.
    pub(super) world: Option<Whole>,
    pub(super) checkpoint: Option<Exact>,
}

/// What makes a world's future ids and steps.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Whole {
    pub(super) step: u64,
    /// How many indices have been used. One that is neither alive nor vacant is retired.
    pub(super) slots: u32,
    /// The handles that the next spawns get.
    pub(super) vacant: Entities,
}

/// Whose values a column holds. A column with none says that the type was known, and absent.
#[derive(Serialize, Deserialize)]
pub(super) enum Owner {
    /// The entities of the table with this index.
    Table(u32),
    Entities(Entities),
    Resource,
    /// The pending buffer of an event's channel.
    Pending,
    /// The last events of the channel's log.
    Log {
        end: u64,
        latest: u64,
        marks: Vec<Mark>,
    },
    /// The next `Local` of the system with this index.
    Local(u32),
}

/// The rest of a checkpoint. Systems and observers go by Rust's names for them, so it is good for
/// one build.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Exact {
    pub(super) scoped: bool,
    pub(super) systems: Vec<System>,
    /// The id and the name of each.
    pub(super) observers: Vec<(u64, String)>,
    pub(super) next_observer: u64,
    pub(super) tracks: Vec<Track>,
    /// The name of each one's codec, when it was added, and when it changed.
    pub(super) resources: Vec<(String, Tick, Tick)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct System {
    pub(super) name: String,
    pub(super) last_run: Tick,
    pub(super) enabled: bool,
    /// The next event's number and the count of those missed, for each reader that has a place.
    pub(super) cursors: Vec<Option<(u64, u64)>>,
}

/// One component's ticks, in walk order.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Track {
    pub(super) name: String,
    /// Whether it is of the way back from the link of that name.
    pub(super) back: bool,
    pub(super) kind: TrackKind,
    pub(super) ticks: Vec<Tick>,
}

/// For people, each entity's bits. Otherwise each one's difference from the last, which is mostly
/// one byte.
#[derive(Default)]
pub(super) struct Entities(pub(super) Vec<Entity>);

impl Serialize for Entities {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        let mut last = 0;
        serializer.collect_seq(self.0.iter().map(|entity| {
            let bits = entity.to_bits() as i64;
            bits.wrapping_sub(core::mem::replace(&mut last, bits))
        }))
    }
}

impl<'de> Deserialize<'de> for Entities {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Vec::deserialize(deserializer).map(Self);
        }
        deserializer.deserialize_seq(Differences)
    }
}

struct Differences;

impl<'de> de::Visitor<'de> for Differences {
    type Value = Entities;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of entities")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut differences: A) -> Result<Entities, A::Error> {
        // The format's hint may come from the data, so it is trusted only so far.
        let mut entities = Vec::with_capacity(differences.size_hint().unwrap_or(0).min(1 << 17));
        let mut bits = 0u64;
        while let Some(difference) = differences.next_element()? {
            bits = bits.wrapping_add_signed(difference);
            let entity = Entity::from_bits(bits);
            entities.push(entity.ok_or_else(|| de::Error::custom("an entity's generation is 0"))?);
        }
        Ok(Entities(entities))
    }
}
