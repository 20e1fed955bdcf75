//! A snapshot is a list of entities with their components, spawned again with no hook run.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use warpweft_ecs::Entity;

use super::Model;
use super::hooks::{Notice, Parts};
use super::presentation::Audience;
use super::states::Machine;
use super::store::{Ids, Store};
use crate::catalog::{
    Kinds, LOST, Piece, ResourceId, Resources, Scrap, entity_of, name_of, number_of, requirements,
};
use crate::language::{CLONE_LIMIT, Cast, Export, Slot};
use crate::peer::Step;
use crate::trace::{Done, Failure, Outcome};

pub(super) struct File {
    /// The world as it was, of which only some of the entities and kinds were saved.
    store: Store,
    chosen: BTreeSet<Entity>,
    kinds: Kinds,
    /// `None` unless it is of the whole world.
    step: Option<u64>,
    resources: Option<(Resources, Option<Machine>)>,
}

impl File {
    fn entities(&self) -> impl Iterator<Item = Entity> {
        self.store.walk_order().filter(|entity| self.chosen.contains(entity))
    }

    /// An entity's components, with a default for each that is required and has no codec.
    fn parts(&self, entity: Entity, map: impl Fn(Entity) -> Entity) -> Parts {
        let (row, mut parts) = (&self.store.rows[&entity], Parts::new());
        for (kind, value) in self.kinds.iter().filter_map(|kind| Some((kind, row.get(kind)?))) {
            if !Kinds::HANDLES.has(kind) {
                parts.push((kind, value));
            } else if !Kinds::LINKS.has(kind) || self.chosen.contains(&entity_of(value)) {
                parts.push((kind, number_of(map(entity_of(value)))));
            }
            parts.extend(requirements(kind).iter().filter(|(kind, _)| !self.kinds.has(*kind)));
        }
        parts
    }

    /// Spawns the entities under the handles that `map` gives. With `vacancies`, an empty table keeps
    /// its place in the order.
    fn spawn_in(&self, store: &mut Store, map: impl Fn(Entity) -> Entity, vacancies: bool) {
        for (kinds, entities) in &self.store.tables {
            if vacancies && entities.is_empty() {
                store.table(kinds.and(self.kinds));
            }
            for &entity in entities.iter().filter(|entity| self.chosen.contains(entity)) {
                store.spawn(Some(map(entity)), &self.parts(entity, &map));
            }
        }
        for link in Kinds::LINKS.and(self.kinds).iter() {
            for &target in &self.chosen {
                let sources = self.store.sources(target, link).iter();
                for &source in sources.filter(|source| self.chosen.contains(source)) {
                    store.relist(map(target), link, &|list| list.push(map(source)));
                }
            }
        }
    }
}

/// The resources that have codecs.
const SAVED: [usize; 2] = [ResourceId::Covered as usize, ResourceId::Cosmetic as usize];

impl Model {
    pub(super) fn export(&mut self, export: Export, cast: &Cast) -> Outcome {
        let Export { only, resources, lossy, .. } = export;
        let chosen: BTreeSet<_> = match only {
            Some(targets) => cast.entities(targets).collect(),
            None => self.store.rows.keys().copied().collect(),
        };
        chosen.iter().try_for_each(|&entity| self.store.row(entity).map(drop))?;
        let unsaved = Kinds::BACK_LINKS.or(Kinds::of(&[Scrap::KIND]));
        self.file = Some(Rc::new(File {
            store: self.store.clone(),
            chosen,
            kinds: Kinds(!if lossy { unsaved.or(LOST) } else { unsaved }.0),
            step: only.is_none().then_some(self.timeline.step),
            resources: resources.then_some((self.resources, self.machine)),
        }));
        Ok(Done::Nothing)
    }

    pub(super) fn load(&mut self) -> Outcome {
        self.fuse = None;
        let Some(file) = self.file.clone() else { return Ok(Done::Nothing) };
        self.expect_at_rest()?;
        let mut store = Store::new();
        (store.now, store.journal) = (self.store.now, vec![Step::Reset]);
        if file.step.is_some() {
            (store.ids, store.despawned) = (file.store.ids.clone(), file.store.despawned.clone());
            file.spawn_in(&mut store, |entity| entity, true);
        } else {
            store.ids = Ids::around(&file.chosen);
            let map = |entity| file.chosen.get(&entity).copied().unwrap_or(Entity::DEAD);
            file.spawn_in(&mut store, map, false);
        }
        self.store = store;
        if let Some((resources, machine)) = file.resources {
            SAVED.into_iter().for_each(|at| self.resources[at] = resources[at]);
            self.machine = machine;
        }

        let step = file.step.unwrap_or(self.timeline.step);
        (self.timeline.step, self.timeline.simulated) = (step, false);
        self.timeline.publish();
        self.audience.go_to(&self.timeline, false);
        self.audience.confirmed_below = self.audience.confirmed_below.min(step);
        self.lineage = vec![self.cast.turn];
        Ok(Done::Nothing)
    }

    pub(super) fn merge(&mut self) -> Outcome {
        let file = self.file.clone();
        let Some(file) =
            file.filter(|_| self.store.rows.len() < CLONE_LIMIT && self.allows_shift())
        else {
            return Ok(Done::Nothing);
        };
        let new = BTreeMap::from_iter(file.entities().map(|saved| (saved, self.store.ids.take())));
        let map = |entity| new.get(&entity).copied().unwrap_or(Entity::DEAD);
        file.spawn_in(&mut self.store, map, false);
        if let Some((resources, machine)) = file.resources {
            SAVED
                .into_iter()
                .for_each(|at| self.resources[at] = resources[at].or(self.resources[at]));
            self.machine = machine.or(self.machine);
        }

        let mut notices = Vec::new();
        for entity in file.entities().map(map) {
            let row = &self.store.rows[&entity];
            let mut kinds = Vec::from_iter(row.kinds().iter());
            kinds.sort_by_key(|&kind| name_of(kind));
            let added = |kind| Notice { entity, kind, old: None, new: row.get(kind) };
            notices.extend(kinds.into_iter().map(added));
        }
        notices.into_iter().for_each(|notice| self.tell(notice));
        Ok(Done::Merged(new))
    }

    /// As a restore, in a world that has nothing but the checkpoint and the same setup.
    pub(super) fn join(&mut self, Slot(slot): Slot) -> Outcome {
        self.fuse = None;
        let saved = self.slots[slot].take().ok_or(Failure::EmptyCheckpoint)?;
        let mut host = std::mem::replace(self, *saved);
        host.store.rows.clear();
        host.resources[ResourceId::LeftOut as usize] = None;
        (host.slots, host.audience, host.guard.failures) =
            (Default::default(), Audience::default(), 0);
        self.carry_over(host);
        self.audience.go_to(&self.timeline, false);
        self.drop_cursors();
        self.prefab = None;
        Ok(Done::Nothing)
    }
}
