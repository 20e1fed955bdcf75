use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::systems_in_scope;
use crate::change::Tick;
use crate::event::{CursorId, SavedChannel, SavedCursor};
use crate::hooks::Linkage;
use crate::snapshot::codec::Role;
use crate::snapshot::error::ensure;
use crate::snapshot::format::{Exact, Owner, System};
use crate::snapshot::reading::Column;
use crate::storage::{ComponentId, TrackKind};
use crate::system::SavedSystem;
use crate::{Coverage, Snapshot, SnapshotError, World};

/// Ticks and counts only rise, and none that is below this will overflow.
const HIGHEST_COUNT: u64 = 1 << 60;

/// What a checkpoint has beyond a snapshot, in the terms of the world that is to load it.
#[derive(Default)]
pub(in crate::snapshot) struct LateJoin {
    scoped: bool,
    systems: Vec<SavedSystem>,
    /// By the world's index of each.
    channels: Vec<SavedChannel>,
    /// The indices of those whose logs it has.
    logged: BTreeSet<usize>,
    observers: BTreeSet<u64>,
    next_observer: u64,
    tracks: Vec<(ComponentId, TrackKind, Vec<Tick>)>,
    /// The ticks of each resource that it has, by the world's index.
    resources: BTreeMap<usize, (Tick, Tick)>,
    latest_tick: Tick,
}

impl LateJoin {
    /// Takes that part of a snapshot, if it has one.
    pub(in crate::snapshot) fn check(
        world: &mut World,
        snapshot: &mut Snapshot,
    ) -> Result<Option<Self>, SnapshotError> {
        let Some(mut exact) = snapshot.checkpoint.take() else { return Ok(None) };
        let mut join =
            Self { scoped: exact.scoped, next_observer: exact.next_observer, ..Self::default() };
        let (locals, events) = core::mem::take(&mut snapshot.others)
            .into_iter()
            .partition(|column| matches!(column.owner, Owner::Local(_)));
        join.take_events(world, events)?;
        join.take_systems(world, &exact.systems, locals)?;
        join.take_observers(world, &exact)?;
        join.take_ticks(world, snapshot, &mut exact)?;
        Ok(Some(join))
    }

    fn take_events(
        &mut self,
        world: &mut World,
        columns: Vec<Column>,
    ) -> Result<(), SnapshotError> {
        self.channels.extend(world.channels.all.iter().map(SavedChannel::empty));
        for Column { codec, owner, mut values } in columns {
            let Role::Event { register, usual } = &codec.role else { continue };
            // This comes first, as a channel that cannot be cloned would bar every later checkpoint.
            let mut types = world.channels.all.iter().map(|channel| &channel.ty);
            types.find(|ty| codec.is_for(ty)).unwrap_or(usual).expect_cloneable()?;
            let index = register(world);
            self.channels
                .extend(world.channels.all[self.channels.len()..].iter().map(SavedChannel::empty));
            let (ty, saved) = (&world.channels.all[index].ty, &mut self.channels[index]);
            values.retype(ty);
            let Owner::Log { end, latest, marks } = owner else {
                saved.events[0] = values;
                continue;
            };
            ensure!(
                latest.max(values.len() as u64) <= end
                    && end < HIGHEST_COUNT
                    && marks.is_sorted_by_key(|mark| mark.first)
                    && marks.last().is_none_or(|mark| mark.first <= end),
                "the log of `{}` is out of order",
                codec.name
            );
            (saved.events[1], saved.end, saved.latest, saved.marks) = (values, end, latest, marks);
            self.logged.insert(index);
        }
        Ok(())
    }

    /// The events must have been taken.
    fn take_systems(
        &mut self,
        world: &World,
        systems: &[System],
        locals: Vec<Column>,
    ) -> Result<(), SnapshotError> {
        let own = systems_in_scope(world, self.scoped);
        for at in 0..own.len().max(systems.len()) {
            let ours = own.get(at).map(|(_, record)| (&*record.name, record.cursors.len()));
            let theirs = systems.get(at).map(|system| (&*system.name, system.cursors.len()));
            // Both lists are in order, so the lower of two names is the one that has no match.
            if ours != theirs
                && let Some((name, _)) = ours.into_iter().chain(theirs).min()
            {
                return Err(SnapshotError::Mismatch { name: name.into() });
            }
        }
        for (&(serial, record), system) in own.iter().zip(systems) {
            let System { last_run, enabled, .. } = *system;
            self.systems.push(SavedSystem { serial, last_run, enabled, locals: Vec::new() });
            for (&id @ CursorId(channel, _), &cursor) in record.cursors.iter().zip(&system.cursors)
            {
                let Some((next, missed)) = cursor else { continue };
                ensure!(missed < HIGHEST_COUNT, "`{}` missed more events than can be", system.name);
                // A channel that had no codec starts empty, whatever its readers had got to.
                let next = if self.logged.contains(&channel) { next } else { 0 };
                let saved = &mut self.channels[channel];
                ensure!(
                    (saved.end - saved.events[1].len() as u64..=saved.end).contains(&next),
                    "a cursor of `{}` is outside its log",
                    system.name
                );
                saved.cursors.push(SavedCursor { serial: world.channels.serial(id), next, missed });
            }
        }
        for Column { codec, owner, values } in locals {
            let Owner::Local(index) = owner else { continue };
            ensure!(
                (index as usize) < self.systems.len() && values.len() == 1,
                "a `Local<{}>` is not one value of one system",
                codec.name
            );
            self.systems[index as usize].locals.push(values);
        }
        // One with none was added after the checkpoint, and starts afresh.
        for ((_, record), system) in own.iter().zip(&self.systems) {
            let ours = record.locals.iter().filter_map(|local| Some(local.upgrade()?.ty().type_id));
            let theirs = system.locals.iter().map(|value| value.ty().type_id);
            if !system.locals.is_empty() && !ours.eq(theirs) {
                return Err(SnapshotError::Mismatch { name: (*record.name).into() });
            }
        }
        Ok(())
    }

    fn take_observers(&mut self, world: &World, exact: &Exact) -> Result<(), SnapshotError> {
        let listeners = world.hooks.bus.listeners.all();
        let own: BTreeMap<_, _> =
            listeners.map(|listener| (listener.id.0, listener.name)).collect();
        ensure!(exact.next_observer < HIGHEST_COUNT, "it has had more observers than can be");
        for (id, name) in &exact.observers {
            ensure!(*id < exact.next_observer, "the observer `{name}` has an id from the future");
            if own.get(id) != Some(&&**name) {
                return Err(SnapshotError::Mismatch { name: name.clone() });
            }
            self.observers.insert(*id);
        }
        // One that the checkpoint has lost is removed, and one that it never had is a mistake.
        match own.range(exact.next_observer..).next() {
            Some((_, &name)) => Err(SnapshotError::Mismatch { name: name.into() }),
            None => Ok(()),
        }
    }

    fn take_ticks(
        &mut self,
        world: &mut World,
        snapshot: &Snapshot,
        exact: &mut Exact,
    ) -> Result<(), SnapshotError> {
        let codecs: BTreeMap<_, _> =
            snapshot.components.iter().map(|(codec, ..)| (&*codec.name, codec)).collect();
        for track in exact.tracks.drain(..) {
            let Some(codec) = codecs.get(&*track.name) else { continue };
            let id = codec.register_component(world)?;
            match (track.back, world.storage.registry[id].linkage) {
                (false, _) => self.tracks.push((id, track.kind, track.ticks)),
                (true, Linkage::Forward { back, .. }) => {
                    self.tracks.push((back, track.kind, track.ticks))
                }
                (true, _) => {}
            }
        }
        for (codec, _) in &snapshot.resources {
            let Role::Resource { register, .. } = codec.role else { continue };
            let ticks = exact.resources.iter().find(|(name, ..)| **name == *codec.name);
            let ticks =
                ticks.map_or_else(Default::default, |&(_, added, changed)| (added, changed));
            self.resources.insert(register(world), ticks);
        }
        let rows = self.tracks.iter().flat_map(|(_, _, ticks)| ticks).copied();
        let resources = self.resources.values().map(|&(added, changed)| added.max(changed));
        let runs = self.systems.iter().map(|system| system.last_run);
        self.latest_tick = rows.chain(resources).chain(runs).max().unwrap_or_default();
        ensure!(self.latest_tick < HIGHEST_COUNT, "a tick is later than any can be");
        Ok(())
    }

    /// The world must be at rest, and have the snapshot's entities and resources by now.
    pub(in crate::snapshot) fn finish(self, world: &mut World) {
        let clock = &mut world.storage.clock;
        let behind = self.latest_tick.saturating_sub(clock.now());
        clock.advance(behind);
        for (component, kind, ticks) in &self.tracks {
            world.storage.set_ticks(*component, *kind, ticks);
        }
        world.hooks.bus.listeners.retain(|id| self.observers.contains(&id.0));
        world.hooks.bus.listeners.next_id = self.next_observer;
        world.refresh_hooks();
        // No reader has seen this timeline, so none keeps its journal.
        world.channels.restore(&self.channels, false);
        // SAFETY: the world is at rest.
        unsafe { world.roster.restore(&self.systems, self.scoped, &mut world.channels) };
        for (index, (ty, entry)) in world.resources.entries_mut().enumerate() {
            match self.resources.get(&index) {
                Some(&ticks) => (entry.added, entry.changed) = ticks,
                None if ty.coverage == Coverage::Covered => entry.value = None,
                None => {}
            }
        }
    }
}
