//! What each command does. Every batch and query-wide form is a loop over single entities.

use warpweft_ecs::Entity;

use super::Model;
use super::hooks::parts;
use crate::catalog::{BundleId, Kinds, Piece, Scrap, entity_of};
use crate::language::{Action, Bulk, Change, Command, Hint, Size, Sweep, Topic};
use crate::ledger::{Fuse, Trigger};
use crate::trace::{Done, Failure, Outcome};

/// A command in a queue.
#[derive(Clone, Copy)]
pub(super) struct Queued {
    pub(super) command: Command,
    pub(super) reserved: Option<Entity>,
}

impl Queued {
    /// How many drop-counting values it holds while it waits.
    pub(super) fn tokens(&self) -> usize {
        match self.command.action {
            Action::Spawn { bundle, .. } | Action::Change(_, Change::Insert(bundle)) => {
                bundle.kinds().tokens()
            }
            Action::Bulk(Bulk::Sweep(Sweep::Insert(types))) => types.kinds().tokens(),
            _ => 0,
        }
    }

    /// How many real commands it stands for. A sweep follows one that puts the fuse out.
    pub(super) fn len(&self) -> usize {
        1 + usize::from(matches!(self.command.action, Action::Bulk(Bulk::Sweep(_))))
    }
}

fn kinds_of(bundle: BundleId) -> Result<&'static [usize], Failure> {
    if bundle.names_one_twice() { Err(Failure::Duplicate) } else { Ok(bundle.parts()) }
}

impl Model {
    /// Readies a command for a queue, reserving an id if it asks for one.
    pub(super) fn queued(&mut self, command: Command) -> Queued {
        let reserves = matches!(command.action, Action::Spawn { reserve: true, .. });
        Queued { command, reserved: reserves.then(|| self.store.ids.take()) }
    }

    pub(super) fn apply(&mut self, command: Command, reserved: Option<Entity>) -> Outcome {
        let Command { action, value } = command;
        match action {
            Action::Spawn { bundle, .. } => {
                let kinds = kinds_of(bundle).inspect_err(|_| {
                    reserved.into_iter().for_each(|entity| self.store.ids.give_back(entity));
                })?;
                Ok(Done::Spawned(vec![self.spawn(reserved, parts(kinds, value))?]))
            }
            Action::Change(entity, change) => self.change(entity, change, value),
            Action::Bulk(bulk) => self.bulk(bulk, value),
        }
    }

    /// Drops some values. If one panics, the change that dropped them is still made in full.
    pub(super) fn drop_tokens(&mut self, count: usize) -> Outcome {
        match Fuse::burn(&mut self.fuse, Trigger::Drop, count) {
            true => Err(Failure::PlantedPanic),
            false => Ok(Done::Nothing),
        }
    }

    fn change(&mut self, entity: Entity, change: Change, value: u32) -> Outcome {
        let (now, store) = (self.store.now, &mut self.store);
        if let Change::Insert(bundle) | Change::Remove(bundle) | Change::Discard(bundle) = change
            && bundle.names_one_twice()
        {
            return store.row(entity).and(Err(Failure::Duplicate));
        }
        match change {
            Change::Insert(bundle) => self.insert(entity, parts(bundle.parts(), value)),
            Change::Discard(bundle) => self.discard(entity, bundle.parts()),
            Change::Despawn => self.despawn(entity),
            Change::Remove(bundle) => {
                let values = store.row(entity)?.values(bundle.kinds());
                if Kinds::present_in(&values) != bundle.kinds() {
                    return Err(Failure::Missing(entity));
                }
                self.discard(entity, bundle.parts()).and(Ok(Done::Removed(values)))
            }
            Change::Write(bundle) => {
                let row = store.row(entity)?;
                for &kind in bundle.parts() {
                    row.get(kind).ok_or(Failure::Missing(entity))?;
                    if !Kinds::IMMUTABLE.has(kind) {
                        row.set(kind, value, now);
                    }
                }
                Ok(Done::Nothing)
            }
            Change::Scrap(true) => self.insert(entity, vec![(Scrap::KIND, value)]),
            Change::Scrap(false) => self.discard(entity, &[Scrap::KIND]),
            Change::Reorder(link, index) => {
                let target = store.row(entity)?.get(link).ok_or(Failure::Missing(entity))?;
                store.relist(entity_of(target), link, &|list| {
                    list.retain(|&source| source != entity);
                    list.insert(index.min(list.len()), entity);
                });
                Ok(Done::Nothing)
            }
            Change::Disown => store.row(entity).and(Err(Failure::KeptByWorld)),
            Change::InsertBytes(kinds) => {
                self.insert(entity, parts(&Vec::from_iter(kinds.iter()), value))
            }
            Change::WriteBytes(kind) => {
                let row = store.row(entity)?;
                row.get(kind).ok_or(Failure::Missing(entity))?;
                row.set(kind, value, now);
                Ok(Done::Nothing)
            }
            Change::DiscardByKey(kind) if Kinds::BACK_LINKS.has(kind) => Err(Failure::KeptByWorld),
            Change::DiscardByKey(kind) => self.discard(entity, &[kind]),
            Change::Copy(tree) => self.copy(entity, tree),
        }
    }

    fn bulk(&mut self, bulk: Bulk, value: u32) -> Outcome {
        if bulk.defuses() {
            self.fuse = None;
        }
        match bulk {
            Bulk::Batch { bundle, count, hint, panics } => {
                let kinds = kinds_of(bundle)?;
                if let Hint::Absurd = hint {
                    return Err(Failure::TooMany);
                }
                let spawned = self.spawn_many(kinds, count, value, false)?;
                return if panics { Err(Failure::PlantedPanic) } else { Ok(spawned) };
            }
            Bulk::Columns { bundle, uneven: true, .. } if bundle.parts().len() > 1 => {
                return Err(Failure::Uneven);
            }
            Bulk::Columns { bundle, count, .. } => {
                return self.spawn_many(kinds_of(bundle)?, count, value, true);
            }
            Bulk::Sweep(sweep) => return self.sweep(sweep, value, usize::MAX),
            Bulk::Clear => return self.clear(),
            Bulk::Reserve(bundle, _) => _ = kinds_of(bundle)?,
            Bulk::Shrink => {}
            Bulk::Send(Size(count)) => self.events.pending.extend((value..).take(count)),
            Bulk::Cascade(bundle) => {
                let action = Action::Spawn { bundle, reserve: true };
                let spawn = self.queued(Command { action, value });
                self.world_queue.push(spawn);
            }
            Bulk::Panic => return Err(Failure::PlantedPanic),
            Bulk::Knock => return self.emit(|topic| topic == Topic::Knock, None, Some(value)),
            Bulk::Off(pick) => return Ok(self.observers.off(pick)),
            Bulk::Resource(id, present) => self.resources[id as usize] = present.then_some(value),
            Bulk::SpawnBytes(kinds) => {
                return self.spawn_many(&Vec::from_iter(kinds.iter()), Size(1), value, false);
            }
            Bulk::SpawnPrefab => return self.spawn_kept_prefab(),
            Bulk::Shift(shift) => self.shift(shift),
            Bulk::Merge => return self.merge(),
        }
        Ok(Done::Nothing)
    }

    /// Returns those that observers have left alive. If one is refused, the values of the later
    /// ones are dropped, provided that they were `made` beforehand.
    fn spawn_many(
        &mut self,
        kinds: &[usize],
        Size(count): Size,
        first: u32,
        made: bool,
    ) -> Outcome {
        let mut spawned = Vec::new();
        for value in (first..).take(count) {
            match self.spawn(None, parts(kinds, value)) {
                Ok(entity) => spawned.push(entity),
                Err(refusal) => {
                    let unused = if made { count - spawned.len() - 1 } else { 0 };
                    return self.drop_tokens(unused * Kinds::of(kinds).tokens()).and(Err(refusal));
                }
            }
        }
        spawned.retain(|entity| self.store.rows.contains_key(entity));
        Ok(Done::Spawned(spawned))
    }

    /// Freeing the highest first makes the lowest the next to be used.
    fn clear(&mut self) -> Outcome {
        let hooked = Kinds::LINKS.or(self.observers.observed()).or(self.observers.recorded);
        let entities = Vec::from_iter(self.store.rows.keys().rev().copied());
        if self.store.rows.values().any(|row| row.kinds().meets(hooked)) {
            return self.each_alive(entities, Self::despawn);
        }
        // With nothing to tell, every entity goes before any destructor can panic.
        let had = entities.into_iter().flat_map(|entity| self.store.despawn(entity));
        let tokens = had.map(Kinds::tokens).sum();
        self.drop_tokens(tokens)
    }

    /// Changes the matches in walk order, up to a `limit`.
    pub(super) fn sweep(&mut self, sweep: Sweep, value: u32, limit: usize) -> Outcome {
        let types = sweep.types();
        let mut matches = self.store.select(|row| types.passes(row));
        let count = matches.len();
        matches.truncate(limit);
        self.each_alive(matches, |model, entity| match sweep {
            Sweep::Insert(_) => model.insert(entity, parts(types.parts(), value)),
            Sweep::Remove(_) => model.discard(entity, types.parts()),
            Sweep::Despawn(_) => model.despawn(entity),
        })?;
        Ok(Done::Swept(count))
    }

    fn each_alive(
        &mut self,
        entities: Vec<Entity>,
        change: impl Fn(&mut Self, Entity) -> Outcome,
    ) -> Outcome {
        for entity in entities {
            if self.store.rows.contains_key(&entity) {
                change(self, entity)?;
            }
        }
        Ok(Done::Nothing)
    }
}
