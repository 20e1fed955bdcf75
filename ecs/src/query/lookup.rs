//! Looking entities up through a query.

use core::any::type_name;

use super::source::Row;
use super::view::{MatchedOf, View};
use super::{Query, QueryData, QueryFilter};
use crate::{Entity, Error};

pub(super) type ReadItem<'a, D> = <<D as QueryData>::ReadOnly as QueryData>::Item<'a>;

impl<'w, D: QueryData, F: QueryFilter> View<'w, D, F> {
    #[inline(always)]
    pub(super) fn find(&self, entity: Entity) -> Result<(&'w MatchedOf<D, F>, Row), Error> {
        let Some(at) = self.records.locate(entity) else {
            return Err(Error::NoSuchEntity { entity });
        };
        let row = Row { index: at.row as usize, id: entity.index() };
        // SAFETY: the cache covers every table that has a row, and the row is in use.
        unsafe {
            match self.by_table.get_unchecked(at.table as usize).map(|table| table.as_ref()) {
                Some(table)
                    if D::contains(&table.data, row)
                        && F::passes(&table.filter, row, self.ticks.since) =>
                {
                    Ok((table, row))
                }
                _ => Err(Error::NoMatch { entity, query: type_name::<Query<'_, D, F>>() }),
            }
        }
    }

    /// # Safety
    /// The row must come from `find`, and the caller must have the query's access to it for `'w`.
    #[inline(always)]
    pub(super) unsafe fn lend(&self, (table, row): (&MatchedOf<D, F>, Row)) -> D::Item<'w> {
        // SAFETY: the caller's promise.
        unsafe {
            D::mark(&table.data, row, self.ticks.now);
            D::item(&table.data, row, self.ticks.now)
        }
    }

    fn only_match(&self) -> Result<(&'w MatchedOf<D, F>, Row), Error> {
        let mut rows = self
            .tables()
            .flat_map(|span| self.blocks(span).flatten().map(move |row| (span.slot, row)));
        match (rows.next(), rows.next()) {
            (Some((slot, index)), None) => {
                // SAFETY: the row is in use.
                Ok((&self.matched[slot], unsafe { self.matched[slot].row(index) }))
            }
            _ => Err(Error::NotSingle {
                query: type_name::<Query<'_, D, F>>(),
                matches: self.tables().map(|span| self.count(span)).sum(),
            }),
        }
    }
}

impl<D: QueryData, F: QueryFilter> Query<'_, D, F> {
    /// One entity's item, read-only, in constant time.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] or [`Error::NoMatch`].
    #[inline]
    pub fn get(&self, entity: Entity) -> Result<ReadItem<'_, D>, Error> {
        let view = self.view.read_only();
        // SAFETY: it only reads, and the query is borrowed.
        view.find(entity).map(|found| unsafe { view.lend(found) })
    }

    /// One entity's item, in constant time.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`] or [`Error::NoMatch`].
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Result<D::Item<'_>, Error> {
        let view: View<'_, D, F> = *self.view;
        // SAFETY: the query is borrowed exclusively.
        view.find(entity).map(|found| unsafe { view.lend(found) })
    }

    /// The items of several entities at once. On an error, nothing is marked as changed.
    ///
    /// # Errors
    /// As for [`get_mut`](Self::get_mut), or [`Error::RepeatedEntity`].
    pub fn get_many_mut<const N: usize>(
        &mut self,
        entities: [Entity; N],
    ) -> Result<[D::Item<'_>; N], Error> {
        let view: View<'_, D, F> = *self.view;
        let mut found = [None; N];
        for (at, &entity) in entities.iter().enumerate() {
            if entities[..at].contains(&entity) {
                return Err(Error::RepeatedEntity { entity });
            }
            found[at] = Some(view.find(entity)?);
        }
        // SAFETY: every entity was found, they all differ, and the query is borrowed exclusively.
        Ok(found.map(|found| unsafe { view.lend(found.unwrap_unchecked()) }))
    }

    /// Whether the entity is alive and matches.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.view.find(entity).is_ok()
    }

    /// The item of the one entity that matches, read-only.
    ///
    /// # Errors
    /// [`Error::NotSingle`] if none does, or several.
    pub fn single(&self) -> Result<ReadItem<'_, D>, Error> {
        let view = self.view.read_only();
        // SAFETY: it only reads, and the query is borrowed.
        view.only_match().map(|found| unsafe { view.lend(found) })
    }

    /// The item of the one entity that matches.
    ///
    /// # Errors
    /// [`Error::NotSingle`] if none does, or several.
    pub fn single_mut(&mut self) -> Result<D::Item<'_>, Error> {
        let view: View<'_, D, F> = *self.view;
        // SAFETY: the query is borrowed exclusively.
        view.only_match().map(|found| unsafe { view.lend(found) })
    }
}
