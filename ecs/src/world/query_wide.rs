use alloc::vec::Vec;

use crate::query::Selected;
use crate::{Bundle, Entity, Error, PresenceFilter, World};

/// The matches of a query-wide change, noted before it starts. Its memory is reused.
#[derive(Default)]
pub(super) struct Selection {
    tables: Vec<Selected>,
    /// The matches in the tables that match only in part.
    rows: Vec<Entity>,
    /// The matches in a table that matches whole, as handles and as indices.
    buffer: Vec<Entity>,
    ids: Vec<u32>,
}

/// # Query-wide changes
///
/// These act on every entity that passes a filter, and return how many did. The result is that of
/// making the change to each in walk order. Tables that match whole move at once: their columns are
/// copied, or handed over if the target is empty. A change that involves a link, a requirement or an
/// observed component is made one by one, to those that matched at the start and are still alive.
impl World {
    /// Gives a clone of `bundle` to every entity that passes `F`.
    ///
    /// ```
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Enemy;
    /// # #[derive(Component, Clone)] struct Frozen;
    /// # let mut world = World::new();
    /// # world.spawn(Enemy);
    /// world.insert_where::<With<Enemy>>(Frozen)?;
    /// assert_eq!(world.remove_where::<With<Frozen>, Frozen>()?, 1);
    /// # Ok::<(), warpweft_ecs::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::DuplicateComponent`], before any change.
    pub fn insert_where<F: PresenceFilter>(
        &mut self,
        bundle: impl Bundle + Clone,
    ) -> Result<usize, Error> {
        fn diverts<B: Bundle>(world: &mut World, _: &B) -> Result<bool, Error> {
            world.storage.validate::<B>(&mut world.edges)?;
            Ok(world.diverts_insert::<B>())
        }
        if diverts(self, &bundle)? {
            return self.each_where::<F>(&mut |world, entity| world.insert(entity, bundle.clone()));
        }
        self.change_where::<F>(
            &mut |world, table, _| world.storage.insert_whole(&mut world.edges, table, &bundle),
            &mut |world, entities| {
                entities.iter().try_for_each(|&entity| world.insert(entity, bundle.clone()))
            },
        )
    }

    /// Drops whichever of `B`'s components they have from every entity that passes `F`.
    ///
    /// # Errors
    /// [`Error::DuplicateComponent`], before any change.
    pub fn remove_where<F: PresenceFilter, B: Bundle>(&mut self) -> Result<usize, Error> {
        self.storage.validate::<B>(&mut self.edges)?;
        if self.diverts::<B>() {
            return self.each_where::<F>(&mut |world, entity| world.discard::<B>(entity));
        }
        self.change_where::<F>(
            &mut |world, table, _| world.storage.remove_whole::<B>(&mut world.edges, table),
            &mut |world, entities| {
                entities.iter().try_for_each(|&entity| world.discard::<B>(entity))
            },
        )
    }

    /// Despawns every entity that passes `F`.
    pub fn despawn_where<F: PresenceFilter>(&mut self) -> usize {
        if self.storage.has_hooked_rows() || self.is_presenting() {
            let matches = self.list_matches::<F>();
            let count = matches.len();
            let diverts = matches.iter().any(|&entity| self.diverts_despawn(entity));
            if diverts {
                self.despawn_each(matches.iter().copied());
            }
            self.selection.buffer = matches;
            if diverts {
                return count;
            }
        }
        let despawned = self.change_where::<F>(
            &mut |world, table, buffer| {
                world.storage.despawn_whole(table, buffer);
                Ok(true)
            },
            &mut |world, entities| entities.iter().try_for_each(|&entity| world.despawn(entity)),
        );
        despawned.expect("every match is alive, and is despawned once")
    }

    /// The matches, in the selection's buffer, which the caller puts back.
    fn list_matches<F: PresenceFilter>(&mut self) -> Vec<Entity> {
        let mut matches = core::mem::take(&mut self.selection.buffer);
        matches.clear();
        matches.extend(self.query_filtered_mut::<Entity, F>().expect("it borrows nothing"));
        matches
    }

    /// The way for a change that has hooks, and so may itself change who matches.
    fn each_where<F: PresenceFilter>(
        &mut self,
        change: &mut dyn FnMut(&mut World, Entity) -> Result<(), Error>,
    ) -> Result<usize, Error> {
        let matches = self.list_matches::<F>();
        let count = self.each_alive(matches.iter().copied(), change).map(|()| matches.len());
        self.selection.buffer = matches;
        count
    }

    fn change_where<F: PresenceFilter>(
        &mut self,
        whole: WholeTable<'_>,
        each: Each<'_>,
    ) -> Result<usize, Error> {
        let mut selection = core::mem::take(&mut self.selection);
        selection.tables.clear();
        selection.rows.clear();
        self.query_filtered_mut::<(), F>()?.select(&mut selection.tables, &mut selection.rows);
        let count = selection.apply(self, whole, each);
        self.selection = selection;
        count
    }
}

/// Changes every row of a table and returns `true`, or leaves them to [`Each`].
type WholeTable<'a> = &'a mut dyn FnMut(&mut World, u32, &mut Vec<u32>) -> Result<bool, Error>;
type Each<'a> = &'a mut dyn FnMut(&mut World, &[Entity]) -> Result<(), Error>;

impl Selection {
    fn apply(
        &mut self,
        world: &mut World,
        whole: WholeTable<'_>,
        each: Each<'_>,
    ) -> Result<usize, Error> {
        let mut rows = &self.rows[..];
        for &Selected { table, count, whole: is_whole } in &self.tables {
            if !is_whole {
                let (own, later) = rows.split_at(count);
                each(world, own)?;
                rows = later;
            } else if !whole(world, table, &mut self.ids)? {
                // Rows that have arrived from an earlier table come after these, and are done.
                self.buffer.clear();
                self.buffer.extend(world.storage.entities_from(table, 0).iter().take(count));
                each(world, &self.buffer)?;
            }
        }
        Ok(self.tables.iter().map(|selected| selected.count).sum())
    }
}
