//! Walks over a list of entities.

use core::borrow::Borrow;

use super::lookup::ReadItem;
use super::{Query, QueryData, QueryFilter};
use crate::Entity;

impl<D: QueryData, F: QueryFilter> Query<'_, D, F> {
    /// The items of `entities`, read-only and in the list's order. Those that are dead or do not
    /// match are skipped. Each costs one [`get`](Self::get).
    ///
    /// ```
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Weight(u32);
    /// # let mut world = World::new();
    /// let bag = [world.spawn(Weight(3)), world.spawn(()), world.spawn(Weight(4))];
    /// let load: u32 = world.query::<&Weight>().iter_many(&bag).map(|weight| weight.0).sum();
    /// assert_eq!(load, 7);
    /// ```
    #[inline]
    pub fn iter_many(
        &self,
        entities: impl IntoIterator<Item: Borrow<Entity>>,
    ) -> impl Iterator<Item = ReadItem<'_, D>> {
        let view = self.view.read_only();
        entities.into_iter().filter_map(move |entity| {
            let found = view.find(*entity.borrow()).ok()?;
            // SAFETY: it only reads, and the query is borrowed.
            Some(unsafe { view.lend(found) })
        })
    }

    /// Calls `visit` for each of `entities` that is alive and matches, in the list's order. Each
    /// costs one [`get_mut`](Self::get_mut).
    ///
    /// An entity is visited as often as it is listed, so an item cannot outlive its call:
    ///
    /// ```compile_fail,E0521
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Weight(u32);
    /// fn keep(mut weights: Query<&mut Weight>, twice: [Entity; 2]) {
    ///     let mut kept = Vec::new();
    ///     weights.for_each_many(twice, |weight| kept.push(weight));
    /// }
    /// ```
    #[inline]
    pub fn for_each_many(
        &mut self,
        entities: impl IntoIterator<Item: Borrow<Entity>>,
        mut visit: impl FnMut(D::Item<'_>),
    ) {
        let view = *self.view;
        entities.into_iter().for_each(|entity| {
            if let Ok(found) = view.find(*entity.borrow()) {
                // SAFETY: the query is borrowed exclusively, and `visit` cannot keep an item.
                visit(unsafe { view.lend(found) });
            }
        });
    }
}
