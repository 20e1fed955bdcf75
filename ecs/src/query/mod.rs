//! Queries: which entities match, and the ways to visit them.
//!
//! A [`state::QueryState`] caches pointers into every matching table. A [`view::View`] borrows it
//! for one run, and every walk and look-up is written against that.

mod cached;
mod data;
mod filter;
mod iter;
mod join;
mod lookup;
mod many;
mod owner;
mod pairs;
mod parallel;
mod sorted;
mod source;
mod state;
mod terms;
mod view;
mod walk;
mod wide;
mod wrapper;

use alloc::boxed::Box;
use core::ptr::NonNull;

pub use cached::CachedQuery;
pub use data::{Has, QueryData, ReadOnlyQueryData, SliceData};
pub use filter::{Added, Changed, Or, PresenceFilter, QueryFilter, With, Without};
pub use iter::QueryIter;
pub use parallel::{Output, Parallel};
pub use source::{Row, Source};
pub(crate) use state::{QueryState, StateOf};
pub use terms::Terms;
pub(crate) use walk::Selected;
pub use wrapper::Field;

use crate::World;
use crate::change::Ticks;
use owner::{Borrowed, Owner};
use parallel::Workspace;
use view::View;

/// The entities that have the components in `D` and pass the filter `F`.
///
/// Take one as a system parameter, or get one from [`World::query`], [`World::query_mut`] or a
/// [`CachedQuery`]. Every walk visits tables in the order in which they got their first row, and
/// rows in order.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// # #[derive(Component)] struct Health(u32);
/// # #[derive(Component)] struct Poisoned;
/// fn poison(mut victims: Query<&mut Health, With<Poisoned>>) {
///     victims.for_each(|health| health.0 -= 1);
/// }
/// # let mut world = World::new();
/// # let victim = world.spawn((Health(3), Poisoned));
/// # world.add_system(poison);
/// # world.update(0.1)?;
/// # assert_eq!(world.get::<Health>(victim)?.0, 2);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
pub struct Query<'w, D: QueryData, F: QueryFilter = ()> {
    view: Borrowed<View<'w, D, F>>,
    workspace: Borrowed<&'w mut Workspace>,
    /// The state that the fields above point into, when nothing else keeps it.
    _owner: Option<Owner>,
}

// SAFETY: a query is a set of references to components, which are `Send + Sync`.
unsafe impl<D: QueryData, F: QueryFilter> Send for Query<'_, D, F> {}
// SAFETY: as above, and `&Query` gives only shared access.
unsafe impl<D: QueryData, F: QueryFilter> Sync for Query<'_, D, F> {}

impl<'w, D: QueryData, F: QueryFilter> Query<'w, D, F> {
    /// # Safety
    /// `state` must have served only `D`, `F` and `world`. For `'w`, nothing else may write what
    /// the query reads, or touch what it writes. `D` must not alias itself.
    #[inline(always)]
    pub(crate) unsafe fn new(world: &'w World, state: &'w mut StateOf<D, F>, ticks: Ticks) -> Self {
        state.refresh::<D, F>(&world.storage);
        let QueryState { cache, workspace } = state;
        Self::from_parts(View::new(world, cache, ticks), workspace)
    }

    #[inline(always)]
    fn from_parts(view: View<'w, D, F>, workspace: &'w mut Workspace) -> Self {
        Self { view: Borrowed::new(view), workspace: Borrowed::new(workspace), _owner: None }
    }

    /// A query that owns its state.
    ///
    /// # Safety
    /// As for `new`.
    pub(crate) unsafe fn uncached(world: &'w World, ticks: Ticks) -> Self {
        let state = NonNull::from(Box::leak(Box::new(QueryState::new(&Terms::of::<D, F>()))));
        let owner = Owner(state);
        // SAFETY: the caller's promise. The state lives as long as the query, and no item points
        // into it.
        Self { _owner: Some(owner), ..unsafe { Self::new(world, &mut *state.as_ptr(), ticks) } }
    }

    /// The same query for a shorter time.
    #[inline]
    pub(crate) fn reborrow(&mut self) -> Query<'_, D, F> {
        Query::from_parts(*self.view, *self.workspace)
    }
}
