//! Links and observers, for entities that were put in storage with no hook run.

use super::{Change, Linkage, Notice};
use crate::storage::ComponentId;
use crate::{Entity, World};

impl World {
    /// Lists each source with the target of its `link`, and tells nobody.
    pub(crate) fn relink(&mut self, link: ComponentId, sources: impl Iterator<Item = Entity>) {
        let Linkage::Forward { back, .. } = self.storage.registry[link].linkage else { return };
        self.with_errand(|world, errand| {
            for source in sources {
                if let Some(target) = world.target_of(source, link) {
                    world.attach(source, target, back, errand);
                }
            }
        });
    }

    /// Tells that these entities have gained all that they have, each one's components by name.
    pub(crate) fn tell_of_arrivals(&mut self, entities: &[Entity]) {
        if self.hooks.watchers.is_empty() {
            return;
        }
        self.with_errand(|world, errand| {
            for &entity in entities.iter().filter(|entity| world.storage.is_hooked(entity.index()))
            {
                let components = world.component_ids_of(entity).into_iter().flatten();
                let hooked = components.filter(|&id| world.storage.registry[id].hooked);
                let notice = |component| Notice { entity, component, change: Change::Added };
                errand.notices.extend(hooked.map(notice));
            }
            world.tell(errand);
        });
    }
}
