use crate::{Component, Handling, Immutable, InTable, Or, With, Without};

/// Hides an entity from every query that does not name this component, and so from query-wide
/// changes too. [`World::get`](crate::World::get) and its like still reach it.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// # #[derive(Component)] struct Bullet;
/// # let mut world = World::new();
/// let pooled = world.spawn((Bullet, Disabled));
/// assert_eq!(world.query::<&Bullet>().count(), 0);
/// assert_eq!(world.query_filtered::<&Bullet, EvenDisabled>().count(), 1);
/// world.remove::<Disabled>(pooled)?;
/// assert_eq!(world.query::<&Bullet>().count(), 1);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Disabled;

/// It is kept in tables, so that a query settles the matter once for each.
impl Component for Disabled {
    type Storage = InTable;
    type Mutability = Immutable;

    fn handling() -> Handling<Self> {
        Handling::new().with_tag("Disabled").with_copy()
    }
}

/// A filter that passes every entity, [`Disabled`] or not.
pub type EvenDisabled = Or<(With<Disabled>, Without<Disabled>)>;
