//! Naming component types without their Rust types.

use alloc::{sync::Arc, vec::Vec};
use core::alloc::Layout;
use core::fmt;

use crate::storage::{ComponentId, ComponentInfo};
use crate::world::WorldId;
use crate::{Component, Entity, Error, RuntimeComponent, World};

/// Names a component type of one world, whether it is a Rust type or was defined at run time.
#[derive(Clone, PartialEq, Eq)]
pub struct ComponentKey {
    world: WorldId,
    id: ComponentId,
    name: Arc<str>,
    layout: Layout,
    is_runtime: bool,
}

impl ComponentKey {
    /// The name that it was defined with, or a Rust type's full path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size and alignment of one value.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Whether it was defined at run time, and so can be read and written as bytes.
    pub fn is_runtime(&self) -> bool {
        self.is_runtime
    }

    pub(crate) fn id_in(&self, world: &World) -> Result<ComponentId, Error> {
        world.id.expect(self.world, "component key").map(|()| self.id)
    }

    /// As `id_in`, for a component whose values are plain bytes.
    pub(super) fn bytes_in(&self, world: &World) -> Result<ComponentId, Error> {
        match self.is_runtime {
            true => self.id_in(world),
            false => Err(Error::NotBytes { component: self.name.clone() }),
        }
    }

    pub(super) fn shared_name(&self) -> Arc<str> {
        self.name.clone()
    }
}

impl fmt::Debug for ComponentKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ComponentKey").field(&self.name).finish()
    }
}

/// # The registry of components
///
/// A world knows the types that it has met, and a restore forgets none.
impl World {
    /// Defines a component, or finds the one that was defined in the same way before.
    ///
    /// ```
    /// # use std::alloc::Layout;
    /// # use warpweft_ecs::{RuntimeComponent, prelude::*};
    /// let mut world = World::new();
    /// let mana = world.define_component(&RuntimeComponent::new("mana", Layout::new::<u32>()))?;
    /// let witch = world.spawn_bytes(&[(&mana, &40u32.to_le_bytes())])?;
    /// assert_eq!(world.get_bytes(witch, &mana)?, 40u32.to_le_bytes());
    /// # Ok::<(), warpweft_ecs::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidDefinition`], [`Error::CannotLeaveOut`], or [`Error::ConflictingDefinition`]
    /// if the name is taken.
    pub fn define_component(
        &mut self,
        definition: &RuntimeComponent,
    ) -> Result<ComponentKey, Error> {
        self.register_runtime(definition).map(|id| self.key(id))
    }

    pub(crate) fn register_runtime(
        &mut self,
        definition: &RuntimeComponent,
    ) -> Result<ComponentId, Error> {
        let registry = &mut self.storage.registry;
        let found = registry.iter().find(|(_, registered)| registered.ty.name == definition.name);
        match found.map(|(id, registered)| (id, registered.ty.operations.definition())) {
            Some((id, earlier)) if earlier == Some(definition) => Ok(id),
            Some(_) => Err(Error::ConflictingDefinition { component: definition.name.clone() }),
            None => Ok(registry.add(None, definition.to_type()?, definition.sparse)),
        }
    }

    /// The key of a Rust type.
    pub fn component_key<C: Component>(&mut self) -> ComponentKey {
        let id = self.storage.registry.register(ComponentInfo::of::<C>());
        self.key(id)
    }

    /// Every component type that the world has met, by name.
    pub fn components(&self) -> Vec<ComponentKey> {
        let ids = self.by_name(self.storage.registry.iter().map(|(id, _)| id).collect());
        ids.into_iter().map(|id| self.key(id)).collect()
    }

    /// The types of an entity's components, by name.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`].
    pub fn components_of(&self, entity: Entity) -> Result<Vec<ComponentKey>, Error> {
        Ok(self.component_ids_of(entity)?.into_iter().map(|id| self.key(id)).collect())
    }

    pub(crate) fn component_ids_of(&self, entity: Entity) -> Result<Vec<ComponentId>, Error> {
        let table =
            &self.storage.tables.all()[self.storage.entities.locate(entity)?.table as usize];
        let sets = self.storage.sparse.all().iter().filter(|set| set.row(entity.index()).is_some());
        Ok(self.by_name(table.components().chain(sets.map(|set| set.component())).collect()))
    }

    fn by_name(&self, mut ids: Vec<ComponentId>) -> Vec<ComponentId> {
        ids.sort_by_key(|&id| &self.storage.registry[id].ty.name);
        ids
    }

    fn key(&self, id: ComponentId) -> ComponentKey {
        let registered = &self.storage.registry[id];
        let (name, layout) = (registered.ty.name.clone(), registered.ty.layout);
        ComponentKey { world: self.id, id, name, layout, is_runtime: registered.info.is_none() }
    }
}
