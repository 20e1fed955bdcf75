//! Prefabs and clones: entities noted down, and spawned again with their handles mapped.

use std::iter;
use std::rc::Rc;

use warpweft_ecs::{ChildOf, Entity};

use super::Model;
use super::hooks::{Parts, add_required, tokens};
use crate::catalog::{Kinds, Piece, back_of, entity_of, name_of, number_of};
use crate::language::CLONE_LIMIT;
use crate::ledger::{Fuse, Trigger};
use crate::trace::{Done, Failure, Outcome};

pub(super) struct Prefab {
    /// Each original, before its children, with its components by name.
    members: Vec<(Entity, Parts)>,
    /// The links between members, other than to a parent: a source, a kind and a target.
    inner_links: Vec<(Entity, usize, Entity)>,
    at_home: bool,
}

impl Prefab {
    pub(super) fn tokens(&self) -> usize {
        self.members.iter().map(|(_, parts)| tokens(parts)).sum()
    }

    fn place_of(&self, original: Entity) -> Option<usize> {
        self.members.iter().position(|member| member.0 == original)
    }

    /// What it becomes when it is spawned in an empty world, and taken again from there.
    fn send_abroad(&mut self) {
        self.at_home = false;
        for at in 0..self.members.len() {
            let mut parts = std::mem::take(&mut self.members[at].1);
            parts.retain(|&(kind, value)| {
                !Kinds::LINKS.has(kind) || self.place_of(entity_of(value)).is_some()
            });
            add_required(&mut parts, Kinds::default());
            parts.sort_by_key(|&(kind, _)| name_of(kind));
            self.members[at].1 = parts;
        }
    }
}

impl Model {
    pub(super) fn keep_prefab(&mut self, root: Entity, abroad: bool) -> Outcome {
        self.fuse = None;
        let mut prefab = self.capture(root, true)?;
        prefab.members[0].1.retain(|&(kind, _)| kind != ChildOf::KIND);
        if abroad {
            prefab.send_abroad();
        }
        self.prefab = Some(Rc::new(prefab));
        Ok(Done::Nothing)
    }

    pub(super) fn spawn_kept_prefab(&mut self) -> Outcome {
        match self.prefab.clone().filter(|_| self.store.rows.len() < CLONE_LIMIT) {
            Some(prefab) => self.instantiate(&prefab),
            None => Ok(Done::Nothing),
        }
    }

    pub(super) fn copy(&mut self, root: Entity, tree: bool) -> Outcome {
        if self.store.rows.len() >= CLONE_LIMIT {
            return Ok(Done::Nothing);
        }
        let prefab = self.capture(root, tree)?;
        let spawned = self.instantiate(&prefab)?;
        self.drop_tokens(prefab.tokens()).and(Ok(spawned))
    }

    fn clone_tokens(&mut self, count: usize) -> Result<(), Failure> {
        match Fuse::burn(&mut self.fuse, Trigger::Clone, count) {
            true => Err(Failure::PlantedPanic),
            false => Ok(()),
        }
    }

    fn family(&self, root: Entity) -> Vec<Entity> {
        let children = self.store.sources(root, ChildOf::KIND).iter();
        iter::once(root).chain(children.flat_map(|&child| self.family(child))).collect()
    }

    fn capture(&mut self, root: Entity, tree: bool) -> Result<Prefab, Failure> {
        self.store.row(root)?;
        let originals = if tree { self.family(root) } else { vec![root] };
        let mut links = Vec::from_iter(Kinds::LINKS.iter().filter(|&link| link != ChildOf::KIND));
        links.sort_by_key(|&link| name_of(back_of(link)));
        let mut prefab = Prefab { members: Vec::new(), inner_links: Vec::new(), at_home: true };
        for &original in &originals {
            let row = &self.store.rows[&original];
            let parts = row.kinds().iter().filter_map(|kind| Some((kind, row.get(kind)?)));
            let mut parts = Vec::from_iter(parts.filter(|&(kind, value)| {
                let is_inner = links.contains(&kind) && originals.contains(&entity_of(value));
                !is_inner && !Kinds::BACK_LINKS.has(kind)
            }));
            parts.sort_by_key(|&(kind, _)| name_of(kind));
            prefab.members.push((original, parts));
            for &link in &links {
                let sources = self.store.sources(original, link).iter();
                let inner = sources.filter(|source| originals.contains(source));
                prefab.inner_links.extend(inner.map(|&source| (source, link, original)));
            }
        }
        self.clone_tokens(prefab.tokens()).and(Ok(prefab))
    }

    fn instantiate(&mut self, prefab: &Prefab) -> Outcome {
        let ids = Vec::from_iter(prefab.members.iter().map(|_| self.store.ids.take()));
        let mut unused = &ids[..];
        let map = |entity| match prefab.place_of(entity) {
            Some(place) => ids[place],
            None if prefab.at_home => entity,
            None => Entity::DEAD,
        };
        let spawned = prefab.members.iter().try_for_each(|(original, parts)| {
            self.clone_tokens(tokens(parts))?;
            let id = *unused.split_off_first().expect("each member has an id");
            let mapped = parts.iter().map(|&(kind, value)| match Kinds::HANDLES.has(kind) {
                true => (kind, number_of(map(entity_of(value)))),
                false => (kind, value),
            });
            let parts = Vec::from_iter(mapped.filter(|&(kind, value)| {
                !Kinds::LINKS.has(kind) || self.store.rows.contains_key(&entity_of(value))
            }));
            let is_root = *original == prefab.members[0].0;
            if is_root || parts.iter().any(|&(kind, _)| kind == ChildOf::KIND) {
                return self.spawn(Some(id), parts).map(drop);
            }
            // An observer has despawned its parent.
            self.store.ids.give_back(id);
            self.drop_tokens(tokens(&parts)).map(drop)
        });
        unused.iter().rev().for_each(|&id| self.store.ids.give_back(id));
        spawned?;
        for &(source, link, target) in &prefab.inner_links {
            let [source, target] = [source, target].map(map);
            if [source, target].iter().all(|end| self.store.rows.contains_key(end)) {
                self.insert(source, vec![(link, number_of(target))])?;
            }
        }
        Ok(Done::Spawned(vec![ids[0]]))
    }
}
