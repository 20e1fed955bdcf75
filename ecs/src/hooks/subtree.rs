//! Despawning the descendants of an entity, when they have no hook but the one to their parents.
//!
//! Nothing can look at the world meanwhile, so the lists of children need not be kept true at every
//! turn. The order, and so the ids and the rows, are those of the general way.

use alloc::vec::Vec;
use core::any::TypeId;
use core::mem;

use super::Linkage;
use crate::storage::ComponentId;
use crate::support::unwind::finally;
use crate::{ChildOf, Entity, World};

impl World {
    /// Does nothing if any of them needs the general way.
    pub(super) fn despawn_unobserved_descendants(&mut self, root: Entity) {
        let registry = &self.storage.registry;
        let Some(child_of) = registry.id(TypeId::of::<ChildOf>()) else { return };
        let Linkage::Forward { back: children, .. } = registry[child_of].linkage else { return };
        if self.sources(root, children).is_empty()
            || self.is_watched(child_of)
            || self.is_watched(children)
        {
            return;
        }
        let (mut tree, mut waiting) =
            (mem::take(&mut self.hooks.subtree), mem::take(&mut self.hooks.unlisted));
        self.list_tree(root, children, &mut waiting, &mut tree);
        self.hooks.unlisted = waiting;
        if !self.hooks_only(&tree[1..], [child_of, children]) {
            self.hooks.subtree = tree;
            return;
        }
        // The root is left, and if a destructor panics, so are others.
        let mut state = finally((self, tree), |(world, tree)| {
            tree.iter().rev().for_each(|&survivor| world.forget_dead_sources(survivor, children));
            world.hooks.subtree = mem::take(tree);
        });
        let (world, tree) = &mut *state;
        while tree.len() > 1
            && let Some(entity) = tree.pop()
        {
            _ = world.storage.despawn(entity);
        }
    }

    /// Lists a living entity and its descendants, each before its children.
    fn list_tree(
        &self,
        root: Entity,
        children: ComponentId,
        waiting: &mut Vec<Entity>,
        tree: &mut Vec<Entity>,
    ) {
        tree.clear();
        waiting.clear();
        waiting.push(root);
        while let Some(entity) = waiting.pop() {
            tree.push(entity);
            waiting.extend(self.sources(entity, children).iter().rev());
        }
    }

    /// Whether these living entities have no hooked component but the `allowed`.
    fn hooks_only(&self, entities: &[Entity], allowed: [ComponentId; 2]) -> bool {
        let storage = &self.storage;
        let is_other = |id| storage.registry[id].hooked && !allowed.contains(&id);
        let mut checked = None;
        let in_table = |entity: &Entity| {
            let table = storage.entities.records().location_of(entity.index()).table;
            checked.replace(table) != Some(table)
                && storage.tables.all()[table as usize].components().any(is_other)
        };
        let mut sets = storage.sparse.all().iter().filter(|set| is_other(set.component()));
        !entities.iter().any(in_table)
            && !sets.any(|set| entities.iter().any(|entity| set.row(entity.index()).is_some()))
    }

    /// The dead are at the end of the list.
    fn forget_dead_sources(&mut self, target: Entity, back: ComponentId) {
        self.with_errand(|world, errand| {
            while let Some(&last) =
                world.sources(target, back).last().filter(|&&last| !world.contains(last))
            {
                world.detach(last, target, back, errand);
            }
        });
    }
}
