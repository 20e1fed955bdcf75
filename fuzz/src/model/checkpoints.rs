//! A checkpoint is a copy of the model. A restore takes that copy, and carries over what the docs
//! say is not rolled back.

use std::any::type_name;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem;

use warpweft_ecs::{Entity, State};

use super::Model;
use super::states::Machine;
use crate::catalog::{Kinds, Mode, ResourceId, name_of, number_of};
use crate::language::{CURSORS, Copying, Slot};
use crate::trace::{Covered, Difference, Done, Failure, Outcome, Seen};

impl Model {
    pub(super) fn expect_at_rest(&self) -> Result<(), Failure> {
        if self.claimed || !self.world_queue.is_empty() { Err(Failure::Pending) } else { Ok(()) }
    }

    pub(super) fn save(&mut self, Slot(slot): Slot) -> Outcome {
        self.fuse = None;
        self.expect_at_rest()?;
        self.lineage.push(self.cast.turn);
        let mut slots = mem::take(&mut self.slots);
        slots[slot] = Some(Box::new(self.clone()));
        self.slots = slots;
        Ok(Done::Nothing)
    }

    pub(super) fn restore(&mut self, Copying { slot, fuse }: Copying) -> Outcome {
        self.fuse = None;
        let saved = self.slots[slot.0].clone().ok_or(Failure::EmptyCheckpoint)?;
        self.expect_at_rest()?;
        let stays = self.keeps_audience(slot);
        let left = mem::replace(self, *saved);

        let lacking = |one: &Self, other: &Self| {
            let entities = one.store.rows.keys().copied();
            entities.filter(|entity| !other.store.rows.contains_key(entity)).collect()
        };
        let turnover =
            Done::Restored { revived: lacking(self, &left), removed: lacking(&left, self) };
        let difference = difference(&left.covered(), &self.covered());

        self.carry_over(left);
        self.audience.go_to(&self.timeline, stays);
        if slot.is_scoped() {
            self.drop_cursors();
        }
        self.seen.push(Seen::Differs(difference));
        Ok(if fuse.is_some() { Done::Nothing } else { turnover })
    }

    pub(super) fn drop_cursors(&mut self) {
        (0..CURSORS).for_each(|cursor| self.drop_cursor(cursor));
        self.everywhen(|model| model.observers.removals.clear());
    }

    pub(super) fn carry_over(&mut self, left: Self) {
        self.timeline.simulated = false;
        self.store.carry_over(&left.store);
        self.events.carry_over(&left.events);
        self.carry_systems_over(&left.systems);
        self.resources[ResourceId::LeftOut as usize] = left.resources[ResourceId::LeftOut as usize];
        for &watched in left.observers.removals.keys() {
            self.observers.removals.entry(watched).or_default();
        }
        self.observers.recorded = left.observers.recorded;
        (self.guard, self.audience, self.slots) = (left.guard, left.audience, left.slots);
        // A cached query sees every row again.
        self.cached.clear();
        self.watchers.clear();
        self.scans.clear();
    }

    /// Whether presentation's reader is promised anything across a restore: the checkpoint is
    /// scoped, lies in this world's past, and takes back no confirmed step.
    pub(super) fn keeps_audience(&self, slot: Slot) -> bool {
        self.slots[slot.0].as_ref().is_some_and(|saved| {
            slot.is_scoped()
                && self.lineage.starts_with(&saved.lineage)
                && saved.timeline.step >= self.audience.confirmed_below
        })
    }

    /// Makes a change here and in every checkpoint. A reader that is dropped never comes back.
    pub(super) fn everywhen(&mut self, change: impl Fn(&mut Self)) {
        change(self);
        self.slots.iter_mut().flatten().for_each(|saved| change(saved));
    }

    /// A hash of what `covered` lists, which is too slow to make after every operation.
    pub(crate) fn fingerprint(&self) -> u64 {
        let resources =
            [self.resources[ResourceId::Covered as usize], self.machine.map(Machine::number)];
        let mut words = Vec::new();
        for (&entity, row) in &self.store.rows {
            let kinds = row.kinds().and(Kinds::COVERED);
            words.extend([number_of(entity), kinds.0]);
            words.extend(kinds.iter().filter_map(|kind| row.get(kind)));
        }
        BuildHasherDefault::<DefaultHasher>::new().hash_one((resources, words))
    }

    /// All that a checksum should see.
    fn covered(&self) -> Covered {
        let mut covered = Covered::new();
        for (&entity, row) in &self.store.rows {
            covered.insert((Some(entity), None), 0);
            for kind in row.kinds().and(Kinds::COVERED).iter() {
                covered.insert((Some(entity), Some(name_of(kind))), row.get(kind).unwrap_or(0));
            }
        }
        let resource = self.resources[ResourceId::Covered as usize];
        covered.extend(resource.map(|value| ((None, Some(ResourceId::Covered.name())), value)));
        covered
            .extend(self.machine.map(|it| ((None, Some(type_name::<State<Mode>>())), it.number())));
        covered
    }
}

/// The lowest entity that differs and its first component by name, or else a resource.
fn difference(first: &Covered, second: &Covered) -> Option<Difference> {
    let places = BTreeSet::from_iter(first.keys().chain(second.keys()));
    let differing = places.into_iter().filter(|place| first.get(place) != second.get(place));
    let place @ &(entity, name): &(Option<Entity>, _) =
        differing.min_by_key(|(entity, _)| entity.is_none())?;
    Some((entity, name.map(String::from), [first, second].map(|side| side.contains_key(place))))
}
