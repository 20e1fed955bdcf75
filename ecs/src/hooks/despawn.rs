//! Despawning an entity that has links or observed components.

use alloc::vec::Vec;
use core::mem;

use super::Linkage;
use crate::storage::ComponentId;
use crate::{Entity, Error, World};

/// A link that points at an entity which is about to end.
struct Tie {
    source: Entity,
    forward: ComponentId,
    back: ComponentId,
    owned: bool,
}

impl World {
    /// Despawns the descendants, last child first and deepest first, and removes the links to each
    /// before it goes. So an observer finds everything that its old value points at still alive.
    ///
    /// Observers may change anything, so each turn looks again at what is left to do.
    #[inline(never)]
    pub(crate) fn despawn_diverted(&mut self, root: Entity) -> Result<(), Error> {
        self.expect_simulation("despawn an entity")?;
        self.despawn_unobserved_descendants(root);
        let (era, mut path) = (self.era, mem::take(&mut self.hooks.path));
        path.clear();
        path.push(root);
        while let Some(&entity) = path.last().filter(|_| self.era == era) {
            let Some(tie) = self.last_tie(entity) else {
                path.pop();
                self.despawn_alone(entity);
                continue;
            };
            if self.target_of(tie.source, tie.forward) != Some(entity) {
                // A link's `target` gave another answer than it did before.
                self.with_errand(|world, errand| {
                    world.detach(tie.source, entity, tie.back, errand)
                });
            } else if tie.owned {
                path.push(tie.source);
            } else {
                self.with_errand(|world, errand| {
                    errand.parcel.add_pocket(tie.forward, &world.storage.registry[tie.forward].ty);
                    // SAFETY: there is one pocket, and it is empty.
                    unsafe { world.take_parcel(tie.source, errand) }
                })?;
            }
        }
        self.hooks.path = path;
        Ok(())
    }

    /// Children come first, and other links by name: ids depend on which type was used first.
    #[inline]
    fn last_tie(&self, entity: Entity) -> Option<Tie> {
        let registry = &self.storage.registry;
        let sets = self.storage.sparse.all().iter().filter(|_| self.contains(entity));
        let ties = sets.filter(|set| set.dense().hooked && set.row(entity.index()).is_some());
        let ties = ties.filter_map(|set| {
            let back = set.component();
            let Linkage::Back { forward, owns } = registry[back].linkage else { return None };
            Some(Tie { source: *self.sources(entity, back).last()?, forward, back, owned: owns })
        });
        ties.min_by_key(|tie| (!tie.owned, &registry[tie.back].ty.name))
    }

    #[inline]
    fn despawn_alone(&mut self, entity: Entity) {
        self.with_errand(|world, errand| {
            if world.storage.despawn_into(entity, &mut errand.parcel).is_ok() {
                world.note_removed(entity, errand);
                let registry = &world.storage.registry;
                errand.notices.sort_unstable_by_key(|notice| &registry[notice.component].ty.name);
                world.follow_up(errand);
            }
        });
    }

    /// Despawns those of `entities` that are still alive when their turn comes. There is no caller
    /// to give an error to, so it is reported.
    pub(crate) fn despawn_each(&mut self, entities: impl IntoIterator<Item = Entity>) {
        if let Err(error) = self.each_alive(entities, &mut |world, entity| world.despawn(entity)) {
            self.report_aside(error);
        }
    }

    /// Changes those of `entities` that are still alive when their turn comes.
    pub(crate) fn each_alive(
        &mut self,
        entities: impl IntoIterator<Item = Entity>,
        change: &mut dyn FnMut(&mut World, Entity) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let era = self.era;
        entities.into_iter().try_for_each(|entity| match self.era == era && self.contains(entity) {
            true => change(self, entity),
            false => Ok(()),
        })
    }

    /// The highest index goes first, which leaves the ids as clearing storage does.
    pub(crate) fn clear_diverted(&mut self) {
        let entities: Vec<_> = self.storage.entities.records().entities().rev().collect();
        self.despawn_each(entities);
    }
}
