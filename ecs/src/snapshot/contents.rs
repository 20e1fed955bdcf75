//! A snapshot that has been read, and the checks that need no world.

use alloc::{collections::BTreeSet, string::String, sync::Arc, vec, vec::Vec};
use core::fmt;
use core::ops::Range;

use super::SnapshotError;
use super::codec::Codec;
use super::error::ensure;
use super::format::{Entities, Exact, Outline, Owner, Track, Whole};
use super::reading::Column;
use crate::Entity;
use crate::entity::MAX_TABLES;
use crate::storage::{Holders, Values};

/// Entities and resources that [`Codecs`](crate::Codecs) have read, for a world to
/// [`load`](crate::World::load) or [`merge`](crate::World::merge).
#[must_use = "no world has it until one loads or merges it"]
pub struct Snapshot {
    pub(super) roll: Roll,
    /// The places in the roll of each table's entities.
    pub(super) tables: Vec<Range<usize>>,
    pub(super) components: Vec<(Arc<Codec>, Holders, Values)>,
    /// The places in the roll of each link's sources, in order.
    pub(super) links: Vec<(String, Vec<u32>)>,
    /// With one value each, or none.
    pub(super) resources: Vec<(Arc<Codec>, Values)>,
    /// The columns of events and locals.
    pub(super) others: Vec<Column>,
    pub(super) world: Option<Whole>,
    pub(super) checkpoint: Option<Exact>,
    skipped: Vec<String>,
}

impl Snapshot {
    /// Its entities, by the handles that they were saved with, in walk order.
    pub fn entities(&self) -> &[Entity] {
        &self.roll.entities
    }

    /// The names that had no codec, if the codecs were
    /// [told to skip them](crate::Codecs::with_skipping).
    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }

    pub(super) fn checked(
        outline: Outline,
        columns: Vec<Column>,
        skipped: Vec<String>,
    ) -> Result<Self, SnapshotError> {
        let slots = outline.slots();
        let Outline { tables, links, world, checkpoint } = outline;
        ensure!(checkpoint.is_none() || world.is_some(), "its checkpoint is of no whole world");
        ensure!(tables.len() <= MAX_TABLES, "it has more tables than a world can");
        let mut end = 0;
        let ranges = tables.iter().map(|table| {
            end += table.0.len();
            end - table.0.len()..end
        });
        let ranges = ranges.collect();
        let vacant = world.as_ref().map_or(&[][..], |world| &world.vacant.0);
        let roll = Roll::new(&tables, vacant, slots)?;
        let links = links.into_iter().map(|(name, sources)| Ok((name, roll.places(&sources)?)));
        let mut snapshot = Self {
            links: links.collect::<Result<_, SnapshotError>>()?,
            roll,
            tables: ranges,
            components: Vec::new(),
            resources: Vec::new(),
            others: Vec::new(),
            world,
            checkpoint,
            skipped,
        };
        columns.into_iter().try_for_each(|column| snapshot.add(column))?;
        snapshot.expect_no_repeats().map(|()| snapshot)
    }

    fn add(&mut self, column: Column) -> Result<(), SnapshotError> {
        let (name, len) = (&column.codec.name, column.values.len());
        let (count, holders) = match &column.owner {
            &Owner::Table(table) => {
                let rows = self.tables.get(table as usize).map(Range::len);
                ensure!(rows.is_some(), "`{name}` is of table {table}, which it lacks");
                (rows, Holders::Group(table as usize))
            }
            Owner::Entities(holders) => {
                (Some(holders.0.len()), Holders::Listed(self.roll.places(holders)?))
            }
            Owner::Resource => {
                ensure!(len <= 1, "the resource `{name}` has {len} values");
                self.resources.push((column.codec, column.values));
                return Ok(());
            }
            Owner::Pending | Owner::Log { .. } | Owner::Local(_) => {
                ensure!(self.checkpoint.is_some(), "it has `{name}`, and is no checkpoint");
                self.others.push(column);
                return Ok(());
            }
        };
        ensure!(count == Some(len), "a column of `{name}` has not one value for each entity");
        self.components.push((column.codec, holders, column.values));
        Ok(())
    }

    /// A component has a column in some tables, or else one list.
    fn expect_no_repeats(&self) -> Result<(), SnapshotError> {
        let mut seen = BTreeSet::new();
        for (codec, holders, _) in &self.components {
            let name = &*codec.name;
            let table = if let Holders::Group(table) = holders { Some(*table) } else { None };
            let rivals = (name, None)..=(name, table.is_none().then_some(usize::MAX));
            ensure!(
                seen.range(rivals).next().is_none() && seen.insert((name, table)),
                "it gives `{name}` to the same entities twice"
            );
        }
        let mut seen = BTreeSet::new();
        for (codec, _) in &self.resources {
            ensure!(seen.insert(&codec.name), "it has the resource `{}` twice", codec.name);
        }
        let mut seen = BTreeSet::new();
        for Column { codec, owner, .. } in &self.others {
            let is_log = matches!(owner, Owner::Log { .. });
            ensure!(
                matches!(owner, Owner::Local(_)) || seen.insert((&codec.name, is_log)),
                "it has the events `{}` twice",
                codec.name
            );
        }
        let mut seen = BTreeSet::new();
        for Track { name, back, kind, .. } in self.checkpoint.iter().flat_map(|exact| &exact.tracks)
        {
            ensure!(seen.insert((name, back, kind)), "it has the ticks of `{name}` twice");
        }
        Ok(())
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Snapshot");
        fields.field("entities", &self.entities().len()).field("skipped", &self.skipped);
        fields.finish_non_exhaustive()
    }
}

impl Outline {
    /// How many entity indices a world needs to load it.
    pub(super) fn slots(&self) -> u64 {
        let used = self.tables.iter().flat_map(|table| &table.0);
        match &self.world {
            Some(world) => world.slots.into(),
            None => used.map(|entity| u64::from(entity.index()) + 1).max().unwrap_or(0),
        }
    }
}

/// A snapshot's entities, which are distinct, and the place of each among them.
pub(super) struct Roll {
    pub(super) entities: Vec<Entity>,
    /// By index, one more than the place, or 0.
    by_index: Vec<u32>,
}

impl Roll {
    fn new(tables: &[Entities], vacant: &[Entity], slots: u64) -> Result<Self, SnapshotError> {
        let mut entities = Vec::with_capacity(tables.iter().map(|table| table.0.len()).sum());
        tables.iter().for_each(|table| entities.extend_from_slice(&table.0));
        let mut by_index = vec![0; slots.min(u32::MAX.into()) as usize];
        // A vacant slot gets a place past the end, where no entity is found.
        for (list, first) in [(&entities[..], 0), (vacant, entities.len())] {
            for (place, entity) in (first..).zip(list) {
                let slot = by_index.get_mut(entity.index() as usize);
                let Some(slot) = slot.filter(|_| entity.generation() <= u16::MAX.into()) else {
                    return Err(SnapshotError::corrupt(format_args!(
                        "no slot can hold entity {entity}"
                    )));
                };
                ensure!(*slot == 0, "it lists the slot of entity {entity} twice");
                *slot = place as u32 + 1;
            }
        }
        Ok(Self { entities, by_index })
    }

    #[inline]
    pub(super) fn place(&self, entity: Entity) -> Option<usize> {
        let place = self.by_index.get(entity.index() as usize)?.checked_sub(1)? as usize;
        (*self.entities.get(place)? == entity).then_some(place)
    }

    /// The places of entities that must be here, and distinct.
    fn places(&self, Entities(entities): &Entities) -> Result<Vec<u32>, SnapshotError> {
        let place = |entity: &Entity| match self.place(*entity) {
            Some(place) => Ok(place as u32),
            None => Err(SnapshotError::corrupt(format_args!("entity {entity} is in no table"))),
        };
        let places = entities.iter().map(place).collect::<Result<Vec<_>, _>>()?;
        let mut sorted = places.clone();
        sorted.sort_unstable();
        match sorted.array_windows().find(|[a, b]| a == b) {
            None => Ok(places),
            Some(&[twice, _]) => Err(SnapshotError::corrupt(format_args!(
                "it lists entity {} twice",
                self.entities[twice as usize]
            ))),
        }
    }

    pub(super) fn slots(&self) -> usize {
        self.by_index.len()
    }

    /// The first handle of each slot that none of the entities has.
    pub(super) fn unused(&self) -> Vec<Entity> {
        let unused = (0u32..).zip(&self.by_index).filter(|&(_, &place)| place == 0);
        unused.filter_map(|(index, _)| Entity::from_bits(1 << 32 | u64::from(index))).collect()
    }
}
