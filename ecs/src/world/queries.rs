use alloc::{boxed::Box, vec::Vec};
use core::any::{Any, TypeId};
use core::ptr::NonNull;

use crate::change::{NEVER, Ticks};
use crate::query::{QueryState, StateOf, Terms};
use crate::support::TypeMap;
use crate::{Error, Query, QueryData, QueryFilter, ReadOnlyQueryData, World};

/// The states of the queries that were made with `&mut World`, by the query's type.
#[derive(Default)]
pub(super) struct QueryCache {
    by_type: TypeMap,
    /// Leaked boxes, so that a query can use its state while it borrows the whole world.
    states: Vec<NonNull<dyn Any + Send + Sync>>,
}

// SAFETY: the cache owns the states, which are `Send`.
unsafe impl Send for QueryCache {}
// SAFETY: nothing reaches a state without `&mut World`.
unsafe impl Sync for QueryCache {}

impl Drop for QueryCache {
    fn drop(&mut self) {
        // SAFETY: each pointer came from a `Box`, and no query outlives the world.
        self.states.drain(..).for_each(|state| drop(unsafe { Box::from_raw(state.as_ptr()) }));
    }
}

/// # Queries
///
/// Each of these is a new reader, for which [`Added`](crate::Added) and
/// [`Changed`](crate::Changed) match every row. To see only what is new, keep a
/// [`CachedQuery`](crate::CachedQuery).
impl World {
    /// A read-only query. With only `&World` it can cache nothing, so each call allocates and
    /// examines every table.
    pub fn query<D: ReadOnlyQueryData>(&self) -> Query<'_, D> {
        self.query_filtered()
    }

    /// As [`query`](Self::query), with a filter.
    pub fn query_filtered<D: ReadOnlyQueryData, F: QueryFilter>(&self) -> Query<'_, D, F> {
        // SAFETY: it only reads, and the world is borrowed.
        unsafe { Query::uncached(self, Ticks { since: NEVER, now: NEVER }) }
    }

    /// A query that may write. The world remembers its tables, so later calls allocate nothing.
    ///
    /// # Errors
    /// [`Error::AliasedQuery`] if `D` writes a component that it names twice.
    #[inline]
    pub fn query_mut<D: QueryData + 'static>(&mut self) -> Result<Query<'_, D>, Error> {
        self.query_filtered_mut()
    }

    /// As [`query_mut`](Self::query_mut), with a filter.
    ///
    /// # Errors
    /// [`Error::AliasedQuery`] if `D` writes a component that it names twice.
    #[inline]
    pub fn query_filtered_mut<D: QueryData + 'static, F: QueryFilter>(
        &mut self,
    ) -> Result<Query<'_, D, F>, Error> {
        let index = match self.query_cache.by_type.get(TypeId::of::<(D, F)>()) {
            Some(index) => index,
            None => self.cache_query::<D, F>()?,
        };
        let ticks = Ticks { since: NEVER, now: self.storage.clock.now() };
        // SAFETY: the state was made for this type of query in this world, which is borrowed
        // exclusively, and `install` refused aliasing.
        Ok(unsafe { Query::new(self, self.query_cache.states[index].cast().as_mut(), ticks) })
    }

    #[cold]
    fn cache_query<D: QueryData + 'static, F: QueryFilter>(&mut self) -> Result<usize, Error> {
        let terms = Terms::of::<D, F>();
        terms.install(&mut self.storage)?;
        let state: Box<StateOf<D, F>> = Box::new(QueryState::new(&terms));
        let cache = &mut self.query_cache;
        cache.by_type.insert(TypeId::of::<(D, F)>(), cache.states.len());
        cache.states.push(NonNull::from(Box::leak(state)));
        Ok(cache.states.len() - 1)
    }
}
