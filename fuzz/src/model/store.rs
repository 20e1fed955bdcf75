//! Entities and their components, one entity at a time.

use std::collections::BTreeMap;

use warpweft_ecs::Entity;

use crate::catalog::{KINDS, Kinds};
use crate::peer::Step;
use crate::trace::{Failure, Values};

/// A moment on the model's own clock. 0 is before every write.
pub(crate) type Tick = u64;

#[derive(Clone, Copy)]
struct Cell {
    value: u32,
    added: Tick,
    changed: Tick,
}

/// One entity's components.
#[derive(Clone, Default)]
pub(crate) struct Row([Option<Cell>; KINDS]);

impl Row {
    pub(crate) fn has(&self, kind: usize) -> bool {
        self.0[kind].is_some()
    }

    pub(crate) fn get(&self, kind: usize) -> Option<u32> {
        self.0[kind].map(|cell| cell.value)
    }

    /// Adds or changes a component.
    pub(crate) fn set(&mut self, kind: usize, value: u32, now: Tick) {
        let value = if Kinds::ZERO_SIZED.has(kind) { 0 } else { value };
        let added = self.0[kind].map_or(now, |cell| cell.added);
        self.0[kind] = Some(Cell { value, added, changed: now });
    }

    pub(crate) fn added_after(&self, kind: usize, since: Tick) -> bool {
        self.0[kind].is_some_and(|cell| cell.added > since)
    }

    pub(crate) fn changed_after(&self, kind: usize, since: Tick) -> bool {
        self.0[kind].is_some_and(|cell| cell.changed > since)
    }

    pub(super) fn kinds(&self) -> Kinds {
        Kinds::present_in(&self.0)
    }

    pub(super) fn values(&self, kinds: Kinds) -> Values {
        std::array::from_fn(|kind| self.get(kind).filter(|_| kinds.has(kind)))
    }
}

/// Hands out ids, most recently freed first.
#[derive(Clone, Default)]
pub(super) struct Ids {
    /// The last handle of each free slot.
    freed: Vec<Entity>,
    slots: u64,
}

impl Ids {
    const GENERATION: u64 = 1 << 32;

    /// The id that `take` gives after `later` others.
    pub(super) fn peek(&self, later: usize) -> Entity {
        let bits = match self.freed.iter().nth_back(later) {
            Some(freed) => freed.to_bits(),
            None => self.slots + (later - self.freed.len()) as u64,
        };
        Entity::from_bits(bits + Self::GENERATION).expect("the generation is at least 1")
    }

    pub(super) fn take(&mut self) -> Entity {
        let entity = self.peek(0);
        self.slots += u64::from(self.freed.pop().is_none());
        entity
    }

    pub(super) fn give_back(&mut self, entity: Entity) {
        self.freed.push(entity);
    }
}

/// Each method that takes components away returns their kinds.
#[derive(Clone)]
pub(super) struct Store {
    pub(super) rows: BTreeMap<Entity, Row>,
    /// In the order in which they got their first row. They hold nothing but that order.
    pub(super) tables: Vec<(Kinds, Vec<Entity>)>,
    pub(super) ids: Ids,
    pub(super) despawned: Vec<Entity>,
    pub(super) now: Tick,
    /// What has been asked for since hecs last caught up, refusals included.
    pub(super) journal: Vec<Step>,
}

impl Store {
    pub(super) fn new() -> Self {
        Self {
            rows: BTreeMap::new(),
            tables: Vec::new(),
            ids: Ids::default(),
            despawned: Vec::new(),
            now: 1,
            journal: Vec::new(),
        }
    }

    pub(super) fn walk_order(&self) -> impl Iterator<Item = Entity> {
        self.tables.iter().flat_map(|(_, entities)| entities).copied()
    }

    pub(super) fn select(&self, passes: impl Fn(&Row) -> bool) -> Vec<Entity> {
        self.walk_order().filter(|entity| passes(&self.rows[entity])).collect()
    }

    pub(super) fn row(&mut self, entity: Entity) -> Result<&mut Row, Failure> {
        self.rows.get_mut(&entity).ok_or(Failure::Dead(entity))
    }

    /// Sets a tick aside for a reader: after every write so far, and before every later one.
    pub(super) fn reader_tick(&mut self) -> Tick {
        self.now += 2;
        self.now - 1
    }

    pub(super) fn spawn(&mut self, reserved: Option<Entity>, kinds: Kinds, value: u32) -> Entity {
        let entity = reserved.unwrap_or_else(|| self.ids.take());
        self.journal.push(Step::Spawn(entity, kinds));
        let mut row = Row::default();
        kinds.iter().for_each(|kind| row.set(kind, value, self.now));
        self.rows.insert(entity, row);
        self.table(kinds).push(entity);
        entity
    }

    pub(super) fn insert(
        &mut self,
        entity: Entity,
        kinds: Kinds,
        value: u32,
    ) -> Result<Kinds, Failure> {
        self.journal.push(Step::Insert(entity, kinds));
        let now = self.now;
        let had =
            self.edit(entity, |row| kinds.iter().for_each(|kind| row.set(kind, value, now)))?;
        Ok(had.and(kinds))
    }

    pub(super) fn discard(&mut self, entity: Entity, kinds: Kinds) -> Result<Kinds, Failure> {
        self.journal.push(Step::Discard(entity, kinds));
        let had = self.edit(entity, |row| kinds.iter().for_each(|kind| row.0[kind] = None))?;
        Ok(had.and(kinds))
    }

    pub(super) fn despawn(&mut self, entity: Entity) -> Result<Kinds, Failure> {
        self.journal.push(Step::Despawn(entity));
        let had = self.rows.remove(&entity).ok_or(Failure::Dead(entity))?.kinds();
        self.unlist(entity, had);
        self.ids.give_back(entity);
        self.despawned.push(entity);
        Ok(had)
    }

    /// Changes a row, moves it if its table components differ, and returns the kinds that it had.
    fn edit(&mut self, entity: Entity, change: impl FnOnce(&mut Row)) -> Result<Kinds, Failure> {
        let row = self.row(entity)?;
        let had = row.kinds();
        change(row);
        let has = row.kinds();
        if had.and(Kinds::IN_TABLES) != has.and(Kinds::IN_TABLES) {
            self.unlist(entity, had);
            self.table(has).push(entity);
        }
        Ok(had)
    }

    fn unlist(&mut self, entity: Entity, kinds: Kinds) {
        let table = self.table(kinds);
        let at = table.iter().position(|&other| other == entity).expect("it is in its table");
        table.swap_remove(at);
    }

    fn table(&mut self, kinds: Kinds) -> &mut Vec<Entity> {
        let kinds = kinds.and(Kinds::IN_TABLES);
        let at = self.tables.iter().position(|table| table.0 == kinds).unwrap_or_else(|| {
            self.tables.push((kinds, Vec::new()));
            self.tables.len() - 1
        });
        &mut self.tables[at].1
    }
}
