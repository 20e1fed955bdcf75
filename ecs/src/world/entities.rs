use crate::{Bundle, Columns, Component, Entity, EntitySlice, Error, Mutable, World};

/// # Entities and components
///
/// A world has at most 65,536 tables. An operation that needs one more fails with
/// [`Error::TooManyTables`] and changes nothing, though a query-wide one keeps what it did to
/// earlier tables.
///
/// If a destructor, a `Clone` or an iterator panics inside one of these, the world stays whole:
/// what was done so far stands, and no value is dropped twice.
impl World {
    /// Makes an entity with the components of `bundle`, in amortised constant time.
    ///
    /// # Panics
    /// If the bundle's type names a component twice, or needs a table too many.
    /// [`try_spawn`](Self::try_spawn) returns those as
    /// errors, for code that is generic over the bundle.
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
    /// [`Error::DuplicateComponent`], before any change.
    #[inline]
    pub fn try_spawn(&mut self, bundle: impl Bundle) -> Result<Entity, Error> {
        self.storage.spawn(&mut self.edges, None, bundle)
    }

    /// Spawns an entity for each bundle, and returns their handles. They get the ids and rows that
    /// spawning them one by one would give, several times faster.
    ///
    /// # Errors
    /// [`Error::DuplicateComponent`] or [`Error::TooManyEntities`], before any change.
    pub fn spawn_batch(
        &mut self,
        bundles: impl IntoIterator<Item: Bundle>,
    ) -> Result<EntitySlice<'_>, Error> {
        self.storage.spawn_batch(&mut self.edges, bundles.into_iter())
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
    /// As for `spawn_batch`, or [`Error::UnequalColumns`]. The `Vec`s then keep their values.
    pub fn spawn_columns(&mut self, columns: impl Columns) -> Result<EntitySlice<'_>, Error> {
        self.storage.spawn_columns(&mut self.edges, columns)
    }

    /// Gives an entity the components of `bundle`, replacing any that it has. Its row moves once if
    /// it gains a table component, and not at all otherwise.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] or [`Error::DuplicateComponent`], before any change.
    #[inline]
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) -> Result<(), Error> {
        self.storage.insert(&mut self.edges, entity, bundle).map(drop)
    }

    /// Takes the components of `B` from an entity, and returns them.
    ///
    /// # Errors
    /// As for [`insert`](Self::insert), or [`Error::MissingComponent`] if it lacks any of them.
    /// Nothing is then removed.
    #[inline]
    pub fn remove<B: Bundle>(&mut self, entity: Entity) -> Result<B, Error> {
        self.storage.remove(&mut self.edges, entity)
    }

    /// Drops whichever of `B`'s components an entity has.
    ///
    /// # Errors
    /// As for [`insert`](Self::insert).
    #[inline]
    pub fn discard<B: Bundle>(&mut self, entity: Entity) -> Result<(), Error> {
        self.storage.take::<B>(&mut self.edges, entity).map(drop)
    }

    /// Ends an entity and drops its components. The last row of its table takes its place. It costs
    /// a step for each of its columns, and one for each type of sparse component in the world.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`].
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        self.storage.despawn(entity)
    }

    /// Despawns every entity. Memory, resources, events and systems stay.
    pub fn clear(&mut self) {
        self.storage.clear();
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
