//! Entities and their components, one entity at a time.

use std::collections::{BTreeMap, BTreeSet};

use warpweft_ecs::{During, Entity};

use crate::catalog::{KINDS, Kinds, Mode, Piece, Scrap, back_of, number_of_list};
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
        let value = match kind {
            During::<Mode>::KIND => Mode::of(value).0,
            _ if Kinds::ZERO_SIZED.has(kind) => 0,
            _ => value,
        };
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
    /// The bits of the last handle of each free slot.
    freed: Vec<u64>,
    slots: u64,
}

impl Ids {
    const GENERATION: u64 = 1 << 32;

    /// Those of a world that has loaded only these entities: every gap is free, and unused.
    pub(super) fn around(entities: &BTreeSet<Entity>) -> Self {
        let used = BTreeSet::from_iter(entities.iter().map(|entity| u64::from(entity.index())));
        let slots = used.last().map_or(0, |last| last + 1);
        Self { freed: (0..slots).rev().filter(|slot| !used.contains(slot)).collect(), slots }
    }

    /// The id that `take` gives after `later` others.
    pub(super) fn peek(&self, later: usize) -> Entity {
        let bits = match self.freed.iter().nth_back(later) {
            Some(&freed) => freed,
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
        self.freed.push(entity.to_bits());
    }
}

#[derive(Clone)]
pub(super) struct Store {
    pub(super) rows: BTreeMap<Entity, Row>,
    /// In the order in which they got their first row. They hold nothing but that order.
    pub(super) tables: Vec<(Kinds, Vec<Entity>)>,
    /// For a target and a kind of link: the entities that point at it.
    sources: BTreeMap<(Entity, usize), Vec<Entity>>,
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
            sources: BTreeMap::new(),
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

    pub(super) fn get(&self, entity: Entity, kind: usize) -> Option<u32> {
        self.rows.get(&entity)?.get(kind)
    }

    pub(super) fn spawn(&mut self, reserved: Option<Entity>, parts: &[(usize, u32)]) -> Entity {
        let entity = reserved.unwrap_or_else(|| self.ids.take());
        let mut row = Row::default();
        parts.iter().for_each(|&(kind, value)| row.set(kind, value, self.now));
        self.journal.push(Step::Spawn(entity, row.kinds()));
        self.table(row.kinds()).push(entity);
        self.rows.insert(entity, row);
        entity
    }

    pub(super) fn insert(&mut self, entity: Entity, parts: &[(usize, u32)]) -> Result<(), Failure> {
        self.journal
            .extend(parts.iter().map(|&(kind, _)| Step::Insert(entity, Kinds::of(&[kind]))));
        let now = self.now;
        self.edit(entity, |row| parts.iter().for_each(|&(kind, value)| row.set(kind, value, now)))
    }

    pub(super) fn discard(&mut self, entity: Entity, kinds: Kinds) -> Result<(), Failure> {
        self.journal.push(Step::Discard(entity, kinds));
        self.edit(entity, |row| kinds.iter().for_each(|kind| row.0[kind] = None))
    }

    pub(super) fn despawn(&mut self, entity: Entity) -> Result<Kinds, Failure> {
        self.journal.push(Step::Despawn(entity));
        let had = self.rows.remove(&entity).ok_or(Failure::Dead(entity))?.kinds();
        self.unlist(entity, had);
        self.ids.give_back(entity);
        self.despawned.push(entity);
        Ok(had)
    }

    pub(super) fn sources(&self, target: Entity, link: usize) -> &[Entity] {
        self.sources.get(&(target, link)).map_or(&[], Vec::as_slice)
    }

    /// Changes the list of a living target, and returns its back link's value before and after.
    pub(super) fn relist(
        &mut self,
        target: Entity,
        link: usize,
        change: &dyn Fn(&mut Vec<Entity>),
    ) -> [Option<u32>; 2] {
        let row = self.rows.get_mut(&target).expect("a link's target is alive");
        let (list, back) = (self.sources.entry((target, link)).or_default(), back_of(link));
        let before = row.get(back);
        change(list);
        match list.is_empty() {
            true => row.0[back] = None,
            false => row.set(back, number_of_list(list), self.now),
        }
        [before, row.get(back)]
    }

    /// Follows a restore. The entities that it leaves alive keep their left-out component.
    pub(super) fn carry_over(&mut self, left: &Self) {
        self.now = left.now;
        self.journal = vec![Step::Reset];
        for (&entity, row) in &mut self.rows {
            row.0[Scrap::KIND] = left.rows.get(&entity).and_then(|row| row.0[Scrap::KIND]);
            self.journal.push(Step::Spawn(entity, row.kinds()));
        }
    }

    /// Changes a row, and moves it if its table components differ.
    fn edit(&mut self, entity: Entity, change: impl FnOnce(&mut Row)) -> Result<(), Failure> {
        let row = self.row(entity)?;
        let had = row.kinds();
        change(row);
        let has = row.kinds();
        if had.and(Kinds::IN_TABLES) != has.and(Kinds::IN_TABLES) {
            self.unlist(entity, had);
            self.table(has).push(entity);
        }
        Ok(())
    }

    fn unlist(&mut self, entity: Entity, kinds: Kinds) {
        let table = self.table(kinds);
        let at = table.iter().position(|&other| other == entity).expect("it is in its table");
        table.swap_remove(at);
    }

    pub(super) fn table(&mut self, kinds: Kinds) -> &mut Vec<Entity> {
        let kinds = kinds.and(Kinds::IN_TABLES);
        let at = self.tables.iter().position(|table| table.0 == kinds).unwrap_or_else(|| {
            self.tables.push((kinds, Vec::new()));
            self.tables.len() - 1
        });
        &mut self.tables[at].1
    }
}
