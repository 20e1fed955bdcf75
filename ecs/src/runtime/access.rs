//! One entity's components, by key.

use core::slice;

use crate::storage::Parcel;
use crate::{ComponentKey, Entity, Error, World};

/// # Components by key
///
/// Each of these is [`Error::WrongWorld`] for another world's key. Those that pass bytes are
/// [`Error::NotBytes`] for a Rust type's, and take exactly as many as its layout has, or else are
/// [`Error::WrongSize`]. The bytes that they lend are aligned as the layout asks.
impl World {
    /// As [`try_spawn`](Self::try_spawn), for runtime components.
    ///
    /// # Errors
    /// As above, or [`Error::RepeatedKey`], before any change.
    pub fn spawn_bytes(&mut self, components: &[(&ComponentKey, &[u8])]) -> Result<Entity, Error> {
        self.with_errand(|world, errand| {
            world.pack_bytes(components, &mut errand.parcel)?;
            // SAFETY: the parcel has a value for each of its components, which are distinct.
            unsafe { world.spawn_parcel(None, errand) }
        })
    }

    /// As [`insert`](Self::insert), for runtime components.
    ///
    /// # Errors
    /// As for [`spawn_bytes`](Self::spawn_bytes), or [`Error::NoSuchEntity`].
    pub fn insert_bytes(
        &mut self,
        entity: Entity,
        components: &[(&ComponentKey, &[u8])],
    ) -> Result<(), Error> {
        self.with_errand(|world, errand| {
            world.pack_bytes(components, &mut errand.parcel)?;
            // SAFETY: as in `spawn_bytes`.
            unsafe { world.insert_parcel(entity, errand) }
        })
    }

    fn pack_bytes(
        &self,
        components: &[(&ComponentKey, &[u8])],
        parcel: &mut Parcel,
    ) -> Result<(), Error> {
        for &(key, bytes) in components {
            let (id, size) = (key.bytes_in(self)?, key.layout().size());
            if bytes.len() != size {
                return Err(Error::WrongSize {
                    component: key.shared_name(),
                    found: bytes.len(),
                    expected: size,
                });
            }
            if parcel.components().contains(&id) {
                return Err(Error::RepeatedKey { component: key.shared_name() });
            }
            // SAFETY: any bytes of that length are a value of the component.
            unsafe { parcel.push_bytes(id, &self.storage.registry[id].ty, bytes.as_ptr()) };
        }
        Ok(())
    }

    /// As [`discard`](Self::discard), for one component of either kind.
    ///
    /// # Errors
    /// As above, or as for `discard`.
    pub fn discard_by_key(&mut self, entity: Entity, key: &ComponentKey) -> Result<(), Error> {
        let id = key.id_in(self)?;
        self.with_errand(|world, errand| {
            errand.parcel.add_pocket(id, &world.storage.registry[id].ty);
            // SAFETY: there is one pocket, and it is empty.
            unsafe { world.take_parcel(entity, errand) }
        })
    }

    /// As [`get`](Self::get), for a runtime component.
    ///
    /// # Errors
    /// As above, or [`Error::NoSuchEntity`] or [`Error::MissingByKey`].
    pub fn get_bytes(&self, entity: Entity, key: &ComponentKey) -> Result<&[u8], Error> {
        // SAFETY: the place holds that many bytes, and the world is borrowed.
        self.find_bytes(entity, key)
            .map(|place| unsafe { slice::from_raw_parts(place, key.layout().size()) })
    }

    /// As [`get_mut`](Self::get_mut), for a runtime component.
    ///
    /// # Errors
    /// As for [`get_bytes`](Self::get_bytes).
    pub fn get_bytes_mut(
        &mut self,
        entity: Entity,
        key: &ComponentKey,
    ) -> Result<&mut [u8], Error> {
        let place = self.find_bytes(entity, key)?;
        self.storage.mark_place_changed(entity.index(), key.id_in(self)?);
        // SAFETY: the place holds that many bytes, and the world is borrowed exclusively.
        Ok(unsafe { slice::from_raw_parts_mut(place, key.layout().size()) })
    }

    fn find_bytes(&self, entity: Entity, key: &ComponentKey) -> Result<*mut u8, Error> {
        let id = key.bytes_in(self)?;
        self.storage.entities.locate(entity)?;
        let missing = || Error::MissingByKey { entity, component: key.shared_name() };
        self.storage.place(entity.index(), id).ok_or_else(missing)
    }
}
