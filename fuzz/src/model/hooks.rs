//! Spawning, inserting, removing and despawning one entity, with all that follows: requirements,
//! links and observers.

use warpweft_ecs::{ChildOf, Entity};

use super::Model;
use crate::catalog::{Kinds, Piece, back_of, entity_of, name_of, requirements};
use crate::language::Passage;
use crate::trace::{Failure, Outcome};

/// Kinds of component with their values, in the order in which their changes are told.
pub(super) type Parts = Vec<(usize, u32)>;

/// A component of an entity has come, been replaced or gone.
#[derive(Clone, Copy)]
pub(super) struct Notice {
    pub(super) entity: Entity,
    pub(super) kind: usize,
    pub(super) old: Option<u32>,
    pub(super) new: Option<u32>,
}

impl Notice {
    pub(super) fn passage(self) -> Passage {
        match (self.old, self.new) {
            (None, _) => Passage::Add,
            (Some(_), Some(_)) => Passage::Replace,
            (Some(_), None) => Passage::Remove,
        }
    }
}

pub(super) fn parts(kinds: &[usize], value: u32) -> Parts {
    kinds.iter().map(|&kind| (kind, value)).collect()
}

pub(super) fn tokens(parts: &[(usize, u32)]) -> usize {
    parts.iter().filter(|&&(kind, _)| Kinds::OWNED.has(kind)).count()
}

impl Model {
    pub(super) fn spawn(
        &mut self,
        reserved: Option<Entity>,
        mut parts: Parts,
    ) -> Result<Entity, Failure> {
        add_required(&mut parts, Kinds::default());
        if let Err(refusal) = self.check_links(None, &parts) {
            reserved.into_iter().for_each(|entity| self.store.ids.give_back(entity));
            return self.drop_tokens(tokens(&parts)).and(Err(refusal));
        }
        let entity = self.store.spawn(reserved, &parts);
        let added = |&(kind, value)| Notice { entity, kind, old: None, new: Some(value) };
        self.follow_up(parts.iter().map(added).collect()).map(|_| entity)
    }

    pub(super) fn insert(&mut self, entity: Entity, mut parts: Parts) -> Outcome {
        let checked = self.store.row(entity).cloned().and_then(|row| {
            add_required(&mut parts, row.kinds());
            self.check_links(Some(entity), &parts).map(|()| row)
        });
        let row = match checked {
            Ok(row) => row,
            Err(refusal) => return self.drop_tokens(tokens(&parts)).and(Err(refusal)),
        };
        self.store.insert(entity, &parts)?;
        let notice = |&(kind, value)| Notice { entity, kind, old: row.get(kind), new: Some(value) };
        self.follow_up(parts.iter().map(notice).collect())
    }

    pub(super) fn discard(&mut self, entity: Entity, kinds: &[usize]) -> Outcome {
        let notices = self.losses(entity, kinds);
        self.store.discard(entity, Kinds::of(kinds))?;
        self.follow_up(notices)
    }

    /// The children go first, then the other links to it, by name. Both go last first.
    pub(super) fn despawn(&mut self, entity: Entity) -> Outcome {
        self.store.row(entity)?;
        let mut links = Vec::from_iter(Kinds::LINKS.iter());
        links.sort_by_key(|&link| (link != ChildOf::KIND, name_of(link)));
        while let Some((link, source)) =
            links.iter().find_map(|&link| Some((link, *self.store.sources(entity, link).last()?)))
        {
            match link {
                ChildOf::KIND => self.despawn(source)?,
                _ => self.discard(source, &[link])?,
            };
        }
        let mut notices = self.losses(entity, &Vec::from_iter(Kinds::ALL.iter()));
        notices.sort_by_key(|notice| name_of(notice.kind));
        // An observer may have got there first.
        _ = self.store.despawn(entity);
        self.follow_up(notices)
    }

    fn losses(&self, entity: Entity, kinds: &[usize]) -> Vec<Notice> {
        let loss = |&kind| {
            Some(Notice { entity, kind, old: Some(self.store.get(entity, kind)?), new: None })
        };
        kinds.iter().filter_map(loss).collect()
    }

    fn check_links(&self, source: Option<Entity>, parts: &[(usize, u32)]) -> Result<(), Failure> {
        for &(link, value) in parts.iter().filter(|&&(kind, _)| Kinds::LINKS.has(kind)) {
            let target = entity_of(value);
            if !self.store.rows.contains_key(&target) {
                return Err(Failure::DeadTarget(target));
            }
            let parent = |&child: &Entity| self.store.get(child, link).map(entity_of);
            if let (ChildOf::KIND, Some(child)) = (link, source)
                && std::iter::successors(Some(target), parent).any(|ancestor| ancestor == child)
            {
                return Err(Failure::OwnAncestor(child, target));
            }
        }
        Ok(())
    }

    /// Mends the back links, tells the observers, and drops the old values.
    fn follow_up(&mut self, mut notices: Vec<Notice>) -> Outcome {
        for Notice { entity, kind, old, new } in notices.clone() {
            if Kinds::LINKS.has(kind) && old != new {
                let mut relist = |target, change: &dyn Fn(&mut Vec<Entity>)| {
                    let target = entity_of(target);
                    let [old, new] = self.store.relist(target, kind, change);
                    if old.is_some() != new.is_some() {
                        notices.push(Notice { entity: target, kind: back_of(kind), old, new });
                    }
                };
                old.into_iter().for_each(|old| relist(old, &|list| list.retain(|&e| e != entity)));
                new.into_iter().for_each(|new| relist(new, &|list| list.push(entity)));
            }
        }
        notices.iter().for_each(|&notice| self.tell(notice));
        let dropped = |notice: &&Notice| notice.old.is_some() && Kinds::OWNED.has(notice.kind);
        self.drop_tokens(notices.iter().filter(dropped).count())
    }
}

/// Adds what the parts require, nearest first, unless the entity `has` it.
pub(super) fn add_required(parts: &mut Parts, has: Kinds) {
    let mut next = 0;
    while let Some(&(kind, _)) = parts.get(next) {
        for &(required, value) in requirements(kind) {
            if !has.has(required) && parts.iter().all(|&(kind, _)| kind != required) {
                parts.push((required, value));
            }
        }
        next += 1;
    }
}
