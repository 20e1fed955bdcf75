use crate::support::unwind::finally;
use crate::{Bundle, Columns, Component, Entity, EntitySlice, Error, Mutable, World};

/// # Entities and components
///
/// A world has at most 65,536 tables. An operation that needs one more fails with
/// [`Error::TooManyTables`] and changes nothing, though a query-wide one keeps what it did to
/// earlier tables.
///
/// In a [presentation](crate::Phase::presentation) phase, one that would change the simulation fails
/// with [`Error::NotForPresentation`]. A [`Linked`](crate::Linked) is never inserted or removed by
/// hand: that is [`Error::KeptByWorld`].
///
/// If a destructor, a `Clone` or an iterator panics inside one of these, the world stays whole:
/// what was done so far stands, and no value is dropped twice.
impl World {
    /// Makes an entity with the components of `bundle`, in amortised constant time.
    ///
    /// # Panics
    /// Where [`try_spawn`](Self::try_spawn) returns an error. Use that in code that is generic over
    /// the bundle, or for a link whose target may be dead.
    #[inline]
    #[track_caller]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        #[cold]
        #[track_caller]
        fn refuse(error: Error) -> ! {
            panic!("{error}")
        }
        match self.try_spawn(bundle) {
            Ok(entity) => entity,
            Err(error) => refuse(error),
        }
    }

    /// # Errors
    /// [`Error::DuplicateComponent`] or [`Error::DeadTarget`], before any change.
    #[inline]
    pub fn try_spawn(&mut self, bundle: impl Bundle) -> Result<Entity, Error> {
        self.spawn_as(None, bundle)
    }

    /// Spawns with a new id, or with one that was reserved in this era and is still unplaced.
    #[inline(always)]
    pub(crate) fn spawn_as<B: Bundle>(
        &mut self,
        reserved: Option<Entity>,
        bundle: B,
    ) -> Result<Entity, Error> {
        match self.diverts_insert::<B>() {
            true => self.spawn_diverted(reserved, bundle),
            false => self.storage.spawn(&mut self.edges, reserved, bundle),
        }
    }

    /// Spawns an entity for each bundle, and returns their handles. They get the ids and rows that
    /// spawning them one by one would give, several times faster.
    ///
    /// Bundles with a link, a requirement or an observed component are spawned one by one. The
    /// result leaves out any that an observer has despawned.
    ///
    /// # Errors
    /// [`Error::DuplicateComponent`] or [`Error::TooManyEntities`], before any change.
    /// [`Error::DeadTarget`] ends the batch at that bundle.
    pub fn spawn_batch<I: IntoIterator<Item: Bundle>>(
        &mut self,
        bundles: I,
    ) -> Result<EntitySlice<'_>, Error> {
        match self.diverts_insert::<I::Item>() {
            true => self.spawn_batch_diverted(bundles.into_iter()),
            false => self.storage.spawn_batch(&mut self.edges, bundles.into_iter()),
        }
    }

    /// As [`spawn_batch`](Self::spawn_batch), from a `Vec` for each component, at the speed of a
    /// copy. The `Vec`s are left empty, with their capacity. An empty table takes a
    /// [`ColumnBuffer`](crate::ColumnBuffer) with no copy at all.
    ///
    /// ```
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Mass(f32);
    /// # #[derive(Component)] struct Radius(f32);
    /// # let mut world = World::new();
    /// let mut masses = vec![Mass(1.0), Mass(2.0)];
    /// let mut radii = vec![Radius(0.5), Radius(0.7)];
    /// assert_eq!(world.spawn_columns((&mut masses, &mut radii))?.len(), 2);
    /// # Ok::<(), warpweft_ecs::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `spawn_batch`, or [`Error::UnequalColumns`]. The `Vec`s keep the values whose
    /// turn had not come.
    pub fn spawn_columns<C: Columns>(&mut self, mut columns: C) -> Result<EntitySlice<'_>, Error> {
        if !self.diverts_insert::<C::Row>() {
            return self.storage.spawn_columns(&mut self.edges, columns);
        }
        columns.measure(&mut None)?;
        columns.reverse();
        let mut columns = finally(columns, C::reverse);
        self.spawn_batch_diverted(core::iter::from_fn(|| columns.pop()))
    }

    /// Gives an entity the components of `bundle`, replacing any that it has. Its row moves once if
    /// it gains a table component, and not at all otherwise.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`], [`Error::DuplicateComponent`], [`Error::DeadTarget`] or
    /// [`Error::OwnAncestor`], before any change.
    #[inline]
    pub fn insert<B: Bundle>(&mut self, entity: Entity, bundle: B) -> Result<(), Error> {
        match self.diverts_insert::<B>() {
            true => self.insert_diverted(entity, bundle),
            false => self.storage.insert(&mut self.edges, entity, bundle).map(drop),
        }
    }

    /// Takes the components of `B` from an entity, and returns them.
    ///
    /// # Errors
    /// As for [`insert`](Self::insert), or [`Error::MissingComponent`] if it lacks any of them.
    /// Nothing is then removed.
    #[inline]
    pub fn remove<B: Bundle>(&mut self, entity: Entity) -> Result<B, Error> {
        match self.diverts::<B>() {
            true => self.remove_diverted(entity),
            false => self.storage.remove(&mut self.edges, entity),
        }
    }

    /// Drops whichever of `B`'s components an entity has.
    ///
    /// # Errors
    /// As for [`insert`](Self::insert).
    #[inline]
    pub fn discard<B: Bundle>(&mut self, entity: Entity) -> Result<(), Error> {
        match self.diverts::<B>() {
            true => self.discard_diverted::<B>(entity),
            false => self.storage.take::<B>(&mut self.edges, entity).map(drop),
        }
    }

    /// Ends an entity and drops its components. The last row of its table takes its place. It costs
    /// a step for each of its columns, and one for each type of sparse component in the world.
    ///
    /// Its [descendants](crate::ChildOf) are despawned first, and other links to it are removed.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`], or [`Error::DespawnCascade`] if observers keep linking to it.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        match self.diverts_despawn(entity) {
            true => self.despawn_diverted(entity),
            false => self.storage.despawn(entity),
        }
    }

    /// Despawns every entity. Memory, resources, events and systems stay.
    pub fn clear(&mut self) {
        match self.storage.has_hooked_rows() || self.is_presenting() {
            true => self.clear_diverted(),
            false => self.storage.clear(),
        }
    }

    /// One component of one entity, in constant time. For many look-ups, a
    /// [`Query`](crate::Query) is faster.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] or [`Error::MissingComponent`].
    #[inline]
    pub fn get<C: Component>(&self, entity: Entity) -> Result<&C, Error> {
        // SAFETY: the place holds a value, and the world is borrowed.
        self.storage.find::<C>(entity).map(|value| unsafe { &*value })
    }

    /// As [`get`](Self::get), and marks the component as changed.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] or [`Error::MissingComponent`].
    #[inline]
    pub fn get_mut<C: Component<Mutability = Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Result<&mut C, Error> {
        self.storage.mark_changed::<C>(entity);
        // SAFETY: the place holds a value, and the world is borrowed exclusively.
        self.storage.find::<C>(entity).map(|value| unsafe { &mut *value })
    }

    /// Whether the entity is alive and has a `C`.
    #[inline]
    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.storage.find::<C>(entity).is_ok()
    }

    /// Whether the entity is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.storage.entities.records().locate(entity).is_some()
    }

    /// How many entities are alive.
    #[inline]
    pub fn len(&self) -> usize {
        self.storage.entities.len()
    }

    /// Whether no entity is alive.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Makes room to spawn `additional` more entities with the bundle `B`. No order changes.
    ///
    /// # Errors
    /// [`Error::DuplicateComponent`] or [`Error::TooManyEntities`].
    pub fn reserve<B: Bundle>(&mut self, additional: usize) -> Result<(), Error> {
        self.storage.reserve::<B>(&mut self.edges, additional)
    }

    /// Frees the spare room in tables and sparse sets. The 8 bytes for each id that has ever been
    /// in use stay, since they are what refuses a stale handle.
    pub fn shrink_to_fit(&mut self) {
        self.storage.shrink();
    }
}
