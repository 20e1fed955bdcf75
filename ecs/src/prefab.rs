//! Copies of entities, with the references among them made anew.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::fmt;

use crate::hooks::Linkage;
use crate::storage::{ComponentId, ComponentInfo, Parcel, Values};
use crate::support::unwind::finally;
use crate::world::WorldId;
use crate::{ChildOf, Children, Entity, Error, World};

/// A copy of an entity and its descendants, which can be spawned any number of times, in any world.
///
/// In each instance, a handle to a member of the tree leads to the instance's own. A handle to any
/// other entity stays as it is in the world that the prefab came from, and is [`Entity::DEAD`] in
/// another. A link whose target is then not alive is left off.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// #[derive(Component, Clone)]
/// struct Wields(Entity);
///
/// let mut workshop = World::new();
/// let knight = workshop.spawn(());
/// let sword = workshop.spawn(ChildOf(knight));
/// workshop.insert(knight, Wields(sword))?;
/// let prefab = workshop.prefab(knight)?;
///
/// let mut world = World::new();
/// let recruit = world.spawn_prefab(&prefab)?;
/// assert_eq!(world.get::<Children>(recruit)?[..], [world.get::<Wields>(recruit)?.0]);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
pub struct Prefab {
    origin: WorldId,
    /// The components of each member, by name. Parents come before their children.
    members: Vec<Vec<Sample>>,
    /// The member that each original entity became.
    by_original: BTreeMap<Entity, usize>,
    /// Links between members, other than to a parent, in the order in which their targets list
    /// them. They are inserted once every member is alive.
    inner_links: Vec<(usize, Sample)>,
}

/// One value of a component.
struct Sample {
    info: Option<ComponentInfo>,
    value: Values,
}

impl fmt::Debug for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prefab").field("entities", &self.members.len()).finish_non_exhaustive()
    }
}

/// # Prefabs and clones
///
/// Every component is copied, [`Disabled`](crate::Disabled) too, except a left-out one that cannot
/// be cloned. The copies are spawned as any entity is, so observers see them.
impl World {
    /// Copies an entity and its descendants. The root's own [`ChildOf`] is left off.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] or [`Error::NotCloneable`].
    pub fn prefab(&self, root: Entity) -> Result<Prefab, Error> {
        let mut prefab = self.capture(&self.tree(root))?;
        let child_of = core::any::TypeId::of::<ChildOf>();
        prefab.members[0].retain(|sample| sample.value.ty().type_id != child_of);
        Ok(prefab)
    }

    /// Spawns a copy of an entity, with the same parent and no children.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] or [`Error::NotCloneable`], before any change.
    pub fn clone_entity(&mut self, entity: Entity) -> Result<Entity, Error> {
        self.spawn_prefab(&self.capture(&[entity])?)
    }

    /// Spawns a copy of an entity and its descendants, under the same parent.
    ///
    /// # Errors
    /// As for [`clone_entity`](Self::clone_entity).
    pub fn clone_tree(&mut self, root: Entity) -> Result<Entity, Error> {
        self.spawn_prefab(&self.capture(&self.tree(root))?)
    }

    /// Spawns an instance, and returns its root.
    ///
    /// # Errors
    /// [`Error::ConflictingDefinition`] if this world has a runtime component of the same name and
    /// another form, or [`Error::NotForPresentation`], before any change.
    pub fn spawn_prefab(&mut self, prefab: &Prefab) -> Result<Entity, Error> {
        self.expect_simulation("spawn an entity")?;
        let inner_links = prefab.inner_links.iter().map(|(_, link)| link);
        let mut samples = prefab.members.iter().flatten().chain(inner_links);
        samples.try_for_each(|sample| self.register_sample(sample).map(drop))?;

        let ids: Vec<_> = prefab.members.iter().map(|_| self.storage.entities.reserve()).collect();
        let (era, at_home) = (self.era, self.id == prefab.origin);
        let map = |entity| match prefab.by_original.get(&entity) {
            Some(&member) => ids[member],
            None if at_home => entity,
            None => Entity::DEAD,
        };
        // An error, a panic or an observer can end this early, and the unused ids then go back.
        let mut state = finally((self, 0), |(world, spawned)| {
            if world.era == era {
                ids[*spawned..].iter().rev().for_each(|&id| world.storage.entities.cancel(id));
            }
        });
        let (world, spawned) = &mut *state;
        for (member, samples) in prefab.members.iter().enumerate() {
            world.era.expect(era, "prefab instance")?;
            world.with_errand(|world, errand| {
                let filled = world.fill(&mut errand.parcel, samples, &map)?;
                *spawned += 1;
                if member > 0 && filled == Filled::WithoutParent {
                    world.storage.entities.cancel(ids[member]);
                    return Ok(());
                }
                // SAFETY: an entity's components are distinct, and the id is this era's.
                let outcome = unsafe { world.spawn_parcel(Some(ids[member]), errand) };
                outcome.map(drop).inspect_err(|_| *spawned -= 1)
            })?;
        }
        for (member, link) in &prefab.inner_links {
            if world.era == era && world.contains(ids[*member]) {
                world.with_errand(|world, errand| {
                    world.fill(&mut errand.parcel, core::slice::from_ref(link), &map)?;
                    // SAFETY: the parcel holds one component at most.
                    unsafe { world.insert_parcel(ids[*member], errand) }
                })?;
            }
        }
        Ok(ids[0])
    }

    /// An entity and its descendants, each before its children.
    fn tree(&self, root: Entity) -> Vec<Entity> {
        let (mut tree, mut waiting) = (Vec::new(), vec![root]);
        while let Some(entity) = waiting.pop() {
            tree.push(entity);
            waiting.extend(self.get::<Children>(entity).into_iter().flatten().rev());
        }
        tree
    }

    fn capture(&self, entities: &[Entity]) -> Result<Prefab, Error> {
        let by_original: BTreeMap<_, _> = entities.iter().copied().zip(0..).collect();
        let (mut members, mut inner_links) = (Vec::new(), Vec::new());
        for &entity in entities {
            let mut samples = Vec::new();
            for component in self.component_ids_of(entity)? {
                let registered = &self.storage.registry[component];
                let is_inner = || {
                    self.target_of(entity, component)
                        .is_some_and(|target| by_original.contains_key(&target))
                };
                match registered.linkage {
                    Linkage::Back { owns: true, .. } => {}
                    Linkage::Back { forward, .. } => {
                        for source in self.sources(entity, component) {
                            if let Some(&member) = by_original.get(source) {
                                inner_links.extend(
                                    self.sample(*source, forward)?.map(|link| (member, link)),
                                );
                            }
                        }
                    }
                    Linkage::Forward { owned: false, .. } if is_inner() => {}
                    _ if registered.ty.is_left_out() && !registered.ty.cloneable => {}
                    _ => samples.extend(self.sample(entity, component)?),
                }
            }
            members.push(samples);
        }
        Ok(Prefab { origin: self.id, members, by_original, inner_links })
    }

    /// A copy of a living entity's component, if it has one.
    fn sample(&self, entity: Entity, component: ComponentId) -> Result<Option<Sample>, Error> {
        let (ty, info) =
            (&self.storage.registry[component].ty, self.storage.registry[component].info);
        ty.expect_cloneable()?;
        Ok(self.storage.place(entity.index(), component).map(|place| {
            let mut value = Values::new(ty);
            // SAFETY: the place holds a value of that type.
            unsafe { value.assign(ty, place, 1, 1) };
            Sample { info, value }
        }))
    }

    fn register_sample(&mut self, sample: &Sample) -> Result<ComponentId, Error> {
        match (sample.info, sample.value.ty().operations.definition()) {
            (Some(info), _) => Ok(self.storage.registry.register(info)),
            (None, definition) => self.register_runtime(definition.expect("it is no Rust type")),
        }
    }

    /// Adds a clone of each sample, with its handles mapped. Links to the dead are left out.
    fn fill(
        &mut self,
        parcel: &mut Parcel,
        samples: &[Sample],
        mut map: &dyn Fn(Entity) -> Entity,
    ) -> Result<Filled, Error> {
        let mut filled = Filled::WithParent;
        for sample in samples {
            let component = self.register_sample(sample)?;
            // SAFETY: the sample is one value of that component, and so is its clone.
            unsafe {
                let clone = parcel.push_clone(component, &sample.value);
                sample.value.ty().operations.map_entities(clone, &mut map);
                if let Linkage::Forward { target, owned, .. } =
                    self.storage.registry[component].linkage
                    && !self.contains(target(clone))
                {
                    parcel.pop();
                    filled = if owned { Filled::WithoutParent } else { filled };
                }
            }
        }
        Ok(filled)
    }
}

/// Whether the parent that a member had, if any, is alive. An observer may have despawned it.
#[derive(Clone, Copy, PartialEq)]
enum Filled {
    WithParent,
    WithoutParent,
}
