//! A record for each entity that a query matches.

use serde::{Deserialize, Serialize};
use warpweft_ecs::Entity;

/// It finds who came and went by comparing walks. That is as cheap as reading removals, and also
/// sees entities that were disabled, enabled or loaded.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Roster<T> {
    /// In order of entity.
    records: Vec<(Entity, T)>,
    /// The last walk, and where each of its entities' records is.
    walk: Vec<Entity>,
    places: Vec<u32>,
}

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Self { records: Vec::new(), walk: Vec::new(), places: Vec::new() }
    }
}

impl<T> Roster<T> {
    pub(crate) fn get(&self, entity: Entity) -> Option<&T> {
        Some(&self.records[self.find(entity)?].1)
    }

    pub(crate) fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        self.find(entity).map(|place| &mut self.records[place].1)
    }

    fn find(&self, entity: Entity) -> Option<usize> {
        self.records.binary_search_by_key(&entity, |record| record.0).ok()
    }

    /// The record of the entity that came at this point in the last walk.
    pub(super) fn walked(&mut self, index: usize) -> &mut T {
        &mut self.records[self.places[index] as usize].1
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.records.iter().map(|(entity, record)| (*entity, record))
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (Entity, &mut T)> {
        self.records.iter_mut().map(|(entity, record)| (*entity, record))
    }

    /// Gives each newcomer a blank record, and hands over those of the entities that have gone.
    pub(super) fn call(
        &mut self,
        walk: impl Iterator<Item = Entity>,
        scratch: &mut Roll,
        mut came: impl FnMut(Entity),
        mut went: impl FnMut(Entity, &mut T),
    ) where
        T: Default,
    {
        scratch.walk.clear();
        walk.for_each(|entity| scratch.walk.push(entity));
        if scratch.walk == self.walk {
            return;
        }
        self.walk.clone_from(&scratch.walk);
        let present = &mut scratch.sorted;
        present.clear();
        present.extend(self.walk.iter().copied().zip(0..));
        present.sort_unstable();

        let mut rest = present.iter().map(|&(entity, _)| entity).peekable();
        let newcomers = &mut scratch.walk;
        newcomers.clear();
        self.records.retain_mut(|(known, record)| {
            newcomers.extend(std::iter::from_fn(|| rest.next_if(|entity| entity < known)));
            let stays = rest.next_if_eq(known).is_some();
            if !stays {
                went(*known, record);
            }
            stays
        });
        newcomers.extend(rest);
        newcomers.iter().copied().for_each(&mut came);

        // Merging from the back moves each record once at most.
        let mut known = self.records.len();
        self.records.resize_with(present.len(), || (Entity::DEAD, T::default()));
        self.places.resize(present.len(), 0);
        for (place, &(entity, index)) in present.iter().enumerate().rev() {
            if known > 0 && self.records[known - 1].0 == entity {
                known -= 1;
                self.records.swap(known, place);
            }
            self.records[place].0 = entity;
            self.places[index as usize] = place as u32;
        }
    }
}

/// Memory for [`Roster::call`].
#[derive(Default)]
pub(crate) struct Roll {
    walk: Vec<Entity>,
    sorted: Vec<(Entity, u32)>,
}
