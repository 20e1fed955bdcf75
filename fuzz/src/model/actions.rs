//! What each command does. Every batch and query-wide form is a loop over single entities.

use warpweft_ecs::Entity;

use super::Model;
use crate::catalog::{BundleId, Kinds};
use crate::language::{Action, Bulk, Change, Command, Hint, Size, Sweep};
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

fn kinds_of(bundle: BundleId) -> Result<Kinds, Failure> {
    if bundle.names_one_twice() { Err(Failure::Duplicate) } else { Ok(bundle.kinds()) }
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
                Ok(Done::Spawned(vec![self.store.spawn(reserved, kinds, value)]))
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
        let store = &mut self.store;
        if let Change::Insert(bundle) | Change::Remove(bundle) | Change::Discard(bundle) = change
            && bundle.names_one_twice()
        {
            return store.row(entity).and(Err(Failure::Duplicate));
        }
        let dropped = match change {
            Change::Insert(bundle) => match store.insert(entity, bundle.kinds(), value) {
                Ok(replaced) => replaced,
                Err(refusal) => return self.drop_tokens(bundle.kinds().tokens()).and(Err(refusal)),
            },
            Change::Discard(bundle) => store.discard(entity, bundle.kinds())?,
            Change::Despawn => store.despawn(entity)?,
            Change::Remove(bundle) => {
                let values = store.row(entity)?.values(bundle.kinds());
                if Kinds::present_in(&values) != bundle.kinds() {
                    return Err(Failure::Missing(entity));
                }
                let removed = store.discard(entity, bundle.kinds())?;
                return self.drop_tokens(removed.tokens()).and(Ok(Done::Removed(values)));
            }
            Change::Write(bundle) => {
                let (now, row) = (store.now, store.row(entity)?);
                for &kind in bundle.parts() {
                    row.get(kind).ok_or(Failure::Missing(entity))?;
                    row.set(kind, value, now);
                }
                return Ok(Done::Nothing);
            }
        };
        self.drop_tokens(dropped.tokens())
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
                let spawned = self.spawn_many(kinds, count, value);
                return if panics { Err(Failure::PlantedPanic) } else { Ok(spawned) };
            }
            Bulk::Columns { bundle, uneven: true, .. } if bundle.parts().len() > 1 => {
                return Err(Failure::Uneven);
            }
            Bulk::Columns { bundle, count, .. } => {
                return Ok(self.spawn_many(kinds_of(bundle)?, count, value));
            }
            Bulk::Sweep(sweep) => return self.sweep(sweep, value, usize::MAX),
            Bulk::Clear => {
                let mut tokens = 0;
                // Freeing the highest first makes the lowest the next to be used.
                while let Some((&entity, _)) = self.store.rows.last_key_value() {
                    tokens += self.store.despawn(entity)?.tokens();
                }
                return self.drop_tokens(tokens);
            }
            Bulk::Reserve(bundle, _) => _ = kinds_of(bundle)?,
            Bulk::Shrink => {}
            Bulk::Send(Size(count)) => self.events.pending.extend((value..).take(count)),
            Bulk::Cascade(bundle) => {
                let action = Action::Spawn { bundle, reserve: true };
                let spawn = self.queued(Command { action, value });
                self.world_queue.push(spawn);
            }
            Bulk::Panic => return Err(Failure::PlantedPanic),
        }
        Ok(Done::Nothing)
    }

    fn spawn_many(&mut self, kinds: Kinds, Size(count): Size, first: u32) -> Done {
        let values = (first..).take(count);
        Done::Spawned(values.map(|value| self.store.spawn(None, kinds, value)).collect())
    }

    /// Changes the matches in walk order, up to a `limit`.
    pub(super) fn sweep(&mut self, sweep: Sweep, value: u32, limit: usize) -> Outcome {
        let types = sweep.types();
        let matches = self.store.select(|row| types.passes(row));
        for &entity in matches.iter().take(limit) {
            match sweep {
                Sweep::Insert(_) => self.store.insert(entity, types.kinds(), value)?,
                Sweep::Remove(_) => self.store.discard(entity, types.kinds())?,
                Sweep::Despawn(_) => self.store.despawn(entity)?,
            };
        }
        Ok(Done::Swept(matches.len()))
    }
}
