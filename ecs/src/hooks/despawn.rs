//! Despawning an entity that has links or observed components.

use alloc::vec::Vec;
use core::mem;

use super::Linkage;
use crate::command::CASCADE_LIMIT;
use crate::storage::ComponentId;
use crate::{Entity, Error, World};

/// A link that points at an entity which is about to end.
struct Tie {
    source: Entity,
    forward: ComponentId,
    back: ComponentId,
    owned: bool,
}

/// An entity that is waiting for the links to it to go.
pub(super) struct Doomed {
    entity: Entity,
    /// How many there were at its last turn, or 0 before its first.
    ties: usize,
    /// How many more turns may leave it with no fewer.
    patience: usize,
}

impl Doomed {
    fn new(entity: Entity) -> Self {
        Self { entity, ties: 0, patience: 0 }
    }

    /// An observer that replaces each link as it goes would otherwise never let the despawn end.
    fn take_turn(&mut self, ties: usize) -> Result<(), Error> {
        match mem::replace(&mut self.ties, ties) {
            0 => self.patience = ties.saturating_mul(CASCADE_LIMIT),
            earlier if ties < earlier => {}
            _ if self.patience == 0 => return Err(Error::DespawnCascade { entity: self.entity }),
            _ => self.patience -= 1,
        }
        Ok(())
    }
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
        path.push(Doomed::new(root));
        while let Some(doomed) = path.last_mut().filter(|_| self.era == era) {
            let entity = doomed.entity;
            let Some((tie, ties)) = self.last_tie(entity) else {
                path.pop();
                self.despawn_alone(entity);
                continue;
            };
            doomed.take_turn(ties)?;
            if self.target_of(tie.source, tie.forward) != Some(entity) {
                // A link's `target` gave another answer than it did before.
                self.with_errand(|world, errand| {
                    world.detach(tie.source, entity, tie.back, errand)
                });
            } else if tie.owned {
                path.push(Doomed::new(tie.source));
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

    /// The next to go, and how many there are. Children come first, and other links by name: ids
    /// depend on which type was used first.
    #[inline]
    fn last_tie(&self, entity: Entity) -> Option<(Tie, usize)> {
        let (registry, mut count) = (&self.storage.registry, 0);
        let sets = self.storage.sparse.all().iter().filter(|_| self.contains(entity));
        let ties = sets.filter(|set| set.dense().hooked && set.row(entity.index()).is_some());
        let ties = ties.filter_map(|set| {
            let back = set.component();
            let Linkage::Back { forward, owns } = registry[back].linkage else { return None };
            let sources = self.sources(entity, back);
            count += sources.len();
            Some(Tie { source: *sources.last()?, forward, back, owned: owns })
        });
        ties.min_by_key(|tie| (!tie.owned, &registry[tie.back].ty.name)).map(|tie| (tie, count))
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
        let mut despawn = |world: &mut World, entity| match world.despawn(entity) {
            Err(error @ Error::DespawnCascade { .. }) => {
                world.report_aside(error);
                Ok(())
            }
            outcome => outcome,
        };
        if let Err(error) = self.each_alive(entities, &mut despawn) {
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
