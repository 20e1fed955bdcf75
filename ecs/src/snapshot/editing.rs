//! One component of one entity as serde data, for editors and scripts.

use serde::{Deserializer, Serialize};

use super::codec::Kind;
use super::{Codecs, SnapshotError};
use crate::storage::Values;
use crate::{ComponentKey, Entity, Error, World};

/// # Components by name
///
/// ```
/// # use warpweft_ecs::{Codecs, prelude::*};
/// # #[derive(Component, serde::Serialize, serde::Deserialize)] struct Health(u32);
/// # let (mut world, mut codecs) = (World::new(), Codecs::new());
/// codecs.component::<Health>("health", 1)?;
/// let hero = world.spawn(());
/// codecs.insert(&mut world, hero, "health", serde_json::json!(7))?;
/// assert_eq!(serde_json::to_string(&codecs.get(&world, hero, "health")?)?, "7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Codecs {
    /// The names of the components that have codecs, in order.
    pub fn components(&self) -> impl Iterator<Item = &str> {
        self.of_kind(Kind::Component).map(|codec| &*codec.name)
    }

    /// The name of the codec for one of this world's [components](World::components_of), if it has
    /// one.
    pub fn name_of(&self, world: &World, key: &ComponentKey) -> Option<&str> {
        let ty = &world.storage.registry[key.id_in(world).ok()?].ty;
        self.of_type(Kind::Component, ty).map(|codec| &*codec.name)
    }

    /// An entity's component, to be written in any serde format.
    ///
    /// # Errors
    /// [`SnapshotError::UnknownName`], [`Error::NoSuchEntity`] or [`Error::MissingByKey`].
    pub fn get<'w>(
        &self,
        world: &'w World,
        entity: Entity,
        name: &str,
    ) -> Result<impl Serialize + use<'w>, SnapshotError> {
        let (codec, storage) = (self.named(Kind::Component, name)?, &world.storage);
        storage.entities.locate(entity)?;
        let found = storage.registry.iter().find(|(_, registered)| codec.is_for(&registered.ty));
        let place = found.and_then(|(id, _)| storage.place(entity.index(), id));
        let place =
            place.ok_or_else(|| Error::MissingByKey { entity, component: codec.name.clone() })?;
        // SAFETY: the place holds a value of the codec's type, and the world is borrowed.
        Ok(unsafe { codec.writer.view(place) })
    }

    /// As [`World::insert`], for a component that is read from any serde format.
    ///
    /// # Errors
    /// [`SnapshotError::UnknownName`], [`SnapshotError::InvalidValue`], or as for `World::insert`.
    pub fn insert<'de>(
        &self,
        world: &mut World,
        entity: Entity,
        name: &str,
        from: impl Deserializer<'de>,
    ) -> Result<(), SnapshotError> {
        let codec = self.named(Kind::Component, name)?;
        let (mut value, mut from) =
            (Values::new(&codec.ty), <dyn erased_serde::Deserializer>::erase(from));
        let read = codec.reader(codec.version)?.one(&mut from, &mut value);
        read.map_err(|message| SnapshotError::invalid(name, message))?;
        let component = codec.register_component(world)?;
        Ok(world.with_errand(|world, errand| {
            // SAFETY: the one value is of that component, and moves to the parcel.
            unsafe {
                errand.parcel.push_bytes(component, &codec.ty, value.at(0));
                value.forget();
                world.insert_parcel(entity, errand)
            }
        })?)
    }
}
