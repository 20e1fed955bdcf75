use super::{Call, Installer, SystemParam};
use crate::{Error, Query, QueryData, QueryFilter};

/// A system parameter that holds two to six queries that may overlap, and lends one at a time.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// # #[derive(Component)] struct Position(f32);
/// # #[derive(Component)] struct Leader;
/// fn follow(mut set: QuerySet<(Query<&Position, With<Leader>>, Query<&mut Position>)>) -> SystemResult {
///     let goal = set.q0().single()?.0;
///     set.q1().for_each(|position| position.0 += (goal - position.0) * 0.5);
///     Ok(())
/// }
/// # let mut world = World::new();
/// # world.spawn((Position(4.0), Leader));
/// # let follower = world.spawn(Position(0.0));
/// # world.run_once(follow)?;
/// # assert_eq!(world.get::<Position>(follower)?.0, 2.0);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
pub struct QuerySet<T>(T);

macro_rules! query_set {
    ($($method:ident $i:tt $D:ident $F:ident),*) => {
        // SAFETY: claims every query against the system's other parameters. A query holds only
        // pointers until it is used, and the methods below lend one at a time.
        unsafe impl<$($D: QueryData, $F: QueryFilter),*> SystemParam for QuerySet<($(Query<'_, $D, $F>,)*)> {
            type State = <($(Query<'static, $D, $F>,)*) as SystemParam>::State;
            type Item<'w> = QuerySet<($(Query<'w, $D, $F>,)*)>;

            fn install(installer: &mut Installer<'_>) -> Result<Self::State, Error> {
                installer.overlapping(<($(Query<'_, $D, $F>,)*)>::install)
            }

            #[inline(always)]
            unsafe fn get<'w>(state: &'w mut Self::State, call: Call<'w>) -> Result<Self::Item<'w>, Error> {
                // SAFETY: the caller's promise.
                unsafe { <($(Query<'_, $D, $F>,)*)>::get(state, call).map(QuerySet) }
            }
        }

        impl<$($D: QueryData, $F: QueryFilter),*> QuerySet<($(Query<'_, $D, $F>,)*)> {
            $(
                #[doc = concat!("The query at index ", $i, ".")]
                #[inline]
                pub fn $method(&mut self) -> Query<'_, $D, $F> {
                    (self.0).$i.reborrow()
                }
            )*
        }
    };
}
query_set!(q0 0 D0 F0, q1 1 D1 F1);
query_set!(q0 0 D0 F0, q1 1 D1 F1, q2 2 D2 F2);
query_set!(q0 0 D0 F0, q1 1 D1 F1, q2 2 D2 F2, q3 3 D3 F3);
query_set!(q0 0 D0 F0, q1 1 D1 F1, q2 2 D2 F2, q3 3 D3 F3, q4 4 D4 F4);
query_set!(q0 0 D0 F0, q1 1 D1 F1, q2 2 D2 F2, q3 3 D3 F3, q4 4 D4 F4, q5 5 D5 F5);
