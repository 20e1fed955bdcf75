use core::fmt;
use core::marker::PhantomData;

use super::{Query, QueryData, QueryFilter, QueryState, ReadOnlyQueryData, StateOf, Terms};
use crate::change::{NEVER, Tick, Ticks};
use crate::world::WorldId;
use crate::{Error, World};

/// A query kept between runs by code outside a system.
///
/// It remembers its tables, so that a run allocates nothing, and when it last ran, so that
/// [`Added`](crate::Added) and [`Changed`](crate::Changed) see each change once. After a
/// [`World::restore`] they see every row, once.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// # #[derive(Component)] struct Score(u32);
/// # let mut world = World::new();
/// let player = world.spawn(Score(0));
/// let mut changed = CachedQuery::<&Score, Changed<Score>>::new(&mut world)?;
/// assert_eq!(changed.query(&world)?.count(), 1);
/// assert_eq!(changed.query(&world)?.count(), 0);
/// world.get_mut::<Score>(player)?.0 += 10;
/// assert_eq!(changed.query(&world)?.count(), 1);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
pub struct CachedQuery<D: QueryData, F: QueryFilter = ()> {
    state: StateOf<D, F>,
    world: WorldId,
    /// The world's era at the last run. In another, every row is new to it.
    era: WorldId,
    last_run: Tick,
    terms: PhantomData<fn() -> (D, F)>,
}

impl<D: QueryData, F: QueryFilter> fmt::Debug for CachedQuery<D, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CachedQuery").finish_non_exhaustive()
    }
}

impl<D: QueryData, F: QueryFilter> CachedQuery<D, F> {
    /// Makes a query for `world`, and turns on any change tracking that `F` names.
    ///
    /// # Errors
    /// [`Error::AliasedQuery`] if `D` writes a component that it names twice.
    pub fn new(world: &mut World) -> Result<Self, Error> {
        let terms = Terms::of::<D, F>();
        terms.install(&mut world.storage)?;
        Ok(Self {
            state: QueryState::new(&terms),
            world: world.id,
            era: world.era,
            last_run: NEVER,
            terms: PhantomData,
        })
    }

    /// Starts a read-only run.
    ///
    /// # Errors
    /// [`Error::WrongWorld`] if it was made for another world.
    #[inline]
    pub fn query<'w>(&'w mut self, world: &'w World) -> Result<Query<'w, D, F>, Error>
    where
        D: ReadOnlyQueryData,
    {
        world.id.expect(self.world, "cached query")?;
        // SAFETY: it only reads, and the world is borrowed.
        Ok(unsafe { self.run(world, world.storage.clock.observe()) })
    }

    /// Starts a run that may write.
    ///
    /// # Errors
    /// [`Error::WrongWorld`] if it was made for another world.
    #[inline]
    pub fn query_mut<'w>(&'w mut self, world: &'w mut World) -> Result<Query<'w, D, F>, Error> {
        world.id.expect(self.world, "cached query")?;
        let now = world.storage.clock.advance(1);
        // SAFETY: the world is borrowed exclusively.
        Ok(unsafe { self.run(world, now) })
    }

    /// # Safety
    /// The world must be this query's, and the caller must have its access for `'w`.
    #[inline(always)]
    unsafe fn run<'w>(&'w mut self, world: &'w World, now: Tick) -> Query<'w, D, F> {
        if core::mem::replace(&mut self.era, world.era) != world.era {
            self.last_run = NEVER;
        }
        let ticks = Ticks { since: core::mem::replace(&mut self.last_run, now), now };
        // SAFETY: the caller's promise, and `new` refused aliasing.
        unsafe { Query::new(world, &mut self.state, ticks) }
    }
}
