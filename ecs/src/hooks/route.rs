//! Spawning, inserting and removing, for an operation that was diverted.

use alloc::vec::Vec;

use super::{Change, Errand, Linkage, Notice};
use crate::storage::{ComponentId, Packing, Parcel};
use crate::support::unwind::finally;
use crate::{Bundle, Entity, EntitySlice, Error, World};

/// The typed operations only move their values into a parcel, or out of it.
impl World {
    #[inline(never)]
    pub(crate) fn spawn_diverted<B: Bundle>(
        &mut self,
        reserved: Option<Entity>,
        bundle: B,
    ) -> Result<Entity, Error> {
        self.with_errand(|world, errand| {
            world.pack(bundle, &mut errand.parcel)?;
            // SAFETY: the parcel holds a whole bundle.
            unsafe { world.spawn_parcel(reserved, errand) }.inspect_err(|_| {
                // The caller gives the id back, unless a destructor keeps the error from reaching it.
                let mut unused = finally(reserved, |unused| {
                    unused.iter().for_each(|&id| world.storage.entities.cancel(id));
                });
                errand.parcel.clear();
                *unused = None;
            })
        })
    }

    #[inline(never)]
    pub(crate) fn insert_diverted<B: Bundle>(
        &mut self,
        entity: Entity,
        bundle: B,
    ) -> Result<(), Error> {
        self.with_errand(|world, errand| {
            world.storage.entities.locate(entity)?;
            world.pack(bundle, &mut errand.parcel)?;
            // SAFETY: the parcel holds a whole bundle.
            unsafe { world.insert_parcel(entity, errand) }
        })
    }

    #[inline(never)]
    pub(crate) fn remove_diverted<B: Bundle>(&mut self, entity: Entity) -> Result<B, Error> {
        self.storage.require::<B>(&mut self.edges, entity)?;
        self.with_errand(|world, errand| {
            world.take_bundle::<B>(entity, errand)?;
            // SAFETY: the first pockets are `B`'s.
            Ok(unsafe { B::unpack(&mut Packing::new(&mut errand.parcel, &[])) })
        })
    }

    #[inline(never)]
    pub(crate) fn discard_diverted<B: Bundle>(&mut self, entity: Entity) -> Result<(), Error> {
        self.with_errand(|world, errand| world.take_bundle::<B>(entity, errand))
    }

    /// Spawns one by one, and returns those that the observers have left alive.
    pub(crate) fn spawn_batch_diverted<B: Bundle>(
        &mut self,
        bundles: impl Iterator<Item = B>,
    ) -> Result<EntitySlice<'_>, Error> {
        self.reserve::<B>(bundles.size_hint().0)?;
        let spawned =
            bundles.map(|bundle| self.try_spawn(bundle)).collect::<Result<Vec<_>, _>>()?;
        let (entities, batch) = (&self.storage.entities, &mut self.hooks.batch);
        batch.clear();
        let alive = spawned.into_iter().filter(|&entity| entities.locate(entity).is_ok());
        batch.extend(alive.map(Entity::index));
        // SAFETY: they are alive.
        Ok(unsafe { entities.slice(batch) })
    }

    #[inline]
    fn pack<B: Bundle>(&mut self, bundle: B, parcel: &mut Parcel) -> Result<(), Error> {
        let components = self.edges.components::<B>(&mut self.storage)?;
        // SAFETY: they are `B`'s.
        unsafe { bundle.pack(&mut Packing::new(parcel, components)) };
        Ok(())
    }

    fn take_bundle<B: Bundle>(&mut self, entity: Entity, errand: &mut Errand) -> Result<(), Error> {
        self.storage.entities.locate(entity)?;
        for &component in self.edges.components::<B>(&mut self.storage)? {
            errand.parcel.add_pocket(component, &self.storage.registry[component].ty);
        }
        // SAFETY: a bundle names no component twice, and the pockets are empty.
        unsafe { self.take_parcel(entity, errand) }
    }
}

/// # Safety
/// For each of these, the parcel must be for this world and name no component twice. An error comes
/// before any change.
impl World {
    /// Every pocket must be full. `reserved` must come from this world, and be unplaced.
    pub(crate) unsafe fn spawn_parcel(
        &mut self,
        reserved: Option<Entity>,
        errand: &mut Errand,
    ) -> Result<Entity, Error> {
        self.expect_simulation("spawn an entity")?;
        {
            // The caller gives the id back after an error. After a panic, it cannot tell whether to.
            let mut held = finally((&mut *self, reserved), |(world, unused)| {
                unused.iter().for_each(|&id| world.storage.entities.cancel(id));
            });
            held.0.add_required(None, &mut errand.parcel);
            let checked = held.0.check_links(None, &errand.parcel);
            held.1 = None;
            checked?;
        }
        // SAFETY: the caller's promise, and what was added is new to the parcel.
        let entity =
            unsafe { self.storage.spawn_parcel(&mut self.edges, reserved, &mut errand.parcel) }?;
        self.note_inserted(entity, errand);
        self.follow_up(errand);
        Ok(entity)
    }

    /// Every pocket must be full.
    pub(crate) unsafe fn insert_parcel(
        &mut self,
        entity: Entity,
        errand: &mut Errand,
    ) -> Result<(), Error> {
        self.storage.entities.locate(entity)?;
        self.add_required(Some(entity), &mut errand.parcel);
        self.expect_presentable(errand.parcel.components())?;
        self.check_links(Some(entity), &errand.parcel)?;
        // SAFETY: the caller's promise, and what was added is new to the parcel.
        unsafe { self.storage.insert_parcel(&mut self.edges, entity, &mut errand.parcel) }?;
        self.note_inserted(entity, errand);
        self.follow_up(errand);
        Ok(())
    }

    /// Every pocket must be empty. Those that the entity has a value for are filled.
    pub(crate) unsafe fn take_parcel(
        &mut self,
        entity: Entity,
        errand: &mut Errand,
    ) -> Result<(), Error> {
        self.expect_presentable(errand.parcel.components())?;
        errand.parcel.components().iter().try_for_each(|&id| self.refuse_back_link(id))?;
        // SAFETY: the caller's promise.
        unsafe { self.storage.take_parcel(&mut self.edges, entity, &mut errand.parcel) }?;
        self.note_removed(entity, errand);
        self.follow_up(errand);
        Ok(())
    }

    /// Adds what the parcel's components require, and what those do, where `entity` lacks it. The
    /// nearest requirement of a type supplies it.
    fn add_required(&self, entity: Option<Entity>, parcel: &mut Parcel) {
        let has =
            |id| entity.is_some_and(|entity| self.storage.place(entity.index(), id).is_some());
        let mut next = 0;
        while let Some(&component) = parcel.components().get(next) {
            for required in &self.storage.registry[component].required {
                if !parcel.components().contains(&required.component) && !has(required.component) {
                    (required.supply)(parcel);
                }
            }
            next += 1;
        }
    }

    pub(super) fn refuse_back_link(&self, component: ComponentId) -> Result<(), Error> {
        let registered = &self.storage.registry[component];
        match registered.linkage {
            Linkage::Back { .. } => {
                Err(Error::KeptByWorld { component: registered.ty.name.clone() })
            }
            _ => Ok(()),
        }
    }

    fn note_inserted(&self, entity: Entity, errand: &mut Errand) {
        self.note(entity, errand, |old| Some(old.map_or(Change::Added, Change::Replaced)));
    }

    pub(super) fn note_removed(&self, entity: Entity, errand: &mut Errand) {
        self.note(entity, errand, |old| old.map(Change::Removed));
    }

    /// Notes the change to each hooked component, which `change` tells by its pocket if that is full.
    #[inline]
    fn note(
        &self,
        entity: Entity,
        errand: &mut Errand,
        change: impl Fn(Option<usize>) -> Option<Change>,
    ) {
        for (pocket, &component) in errand.parcel.components().iter().enumerate() {
            if self.storage.registry[component].hooked
                && let Some(change) = change(errand.parcel.value(pocket).map(|_| pocket))
            {
                errand.notices.push(Notice { entity, component, change });
            }
        }
    }

    /// Mends the links, and only then lets any observer see the world.
    pub(super) fn follow_up(&mut self, errand: &mut Errand) {
        self.mend_links(errand);
        if !self.hooks.watchers.is_empty() {
            self.tell(errand);
        }
    }
}
