//! Components that point at another entity, and the way back from it.

use alloc::{borrow::ToOwned, vec::Vec};
use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;

use crate::hooks::Rules;
use crate::{Component, Entity, Handling, Immutable, InSparseSet, InTable, Inspect};

/// A component that points at another entity, which then lists it in a [`Linked`]. Derive it with
/// `#[component(link)]`, on a struct whose first field is the target. The world knows nothing of an
/// implementation that is written by hand.
///
/// The target must be alive when the link is inserted. Despawning the target removes the link.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// #[derive(Component, Clone, Copy)]
/// #[component(link)]
/// struct Hunts(Entity);
///
/// let mut world = World::new();
/// let hare = world.spawn(());
/// let fox = world.spawn(Hunts(hare));
/// assert_eq!(world.get::<Linked<Hunts>>(hare)?[..], [fox]);
/// world.despawn(hare)?;
/// assert!(!world.has::<Hunts>(fox));
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
pub trait Link: Component<Mutability = Immutable> {
    /// The entity that it points at.
    fn target(&self) -> Entity;
}

/// The [`Link`] from a child to its parent, which lists it among its [`Children`].
///
/// Despawning the parent despawns the child. An entity cannot become its own ancestor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ChildOf(pub Entity);

/// An entity's children, in the order in which they became so.
pub type Children = Linked<ChildOf>;

impl Component for ChildOf {
    type Storage = InTable;
    type Mutability = Immutable;
    const RULED: bool = true;

    fn handling() -> Handling<Self> {
        Handling::<Self>::new()
            .with_tag("ChildOf")
            .with_copy()
            .with_checksum_fn(|link, sum| link.0.checksum(sum))
            .with_entities_fn(|link, map| link.0.map_entities(map))
    }

    fn rules(rules: &mut Rules<'_, Self>) {
        rules.link();
    }
}

impl Link for ChildOf {
    fn target(&self) -> Entity {
        self.0
    }
}

/// The entities whose `L` points at this one, in the order in which they came to. It dereferences
/// to a slice of them.
///
/// The world keeps it: it comes with the first of them and goes with the last. It is a sparse
/// component, so it moves no row and makes no table.
#[repr(transparent)]
pub struct Linked<L>(pub(crate) Sources, PhantomData<fn() -> L>);

impl<L: Link> Component for Linked<L> {
    type Storage = InSparseSet;
    type Mutability = Immutable;
    const RULED: bool = true;

    fn handling() -> Handling<Self> {
        Handling::<Self>::new()
            .filed_with(&L::handling())
            .with_clone()
            .with_checksum_fn(|linked, sum| linked[..].checksum(sum))
            .with_entities_fn(|linked, map| linked.0.as_mut_slice().map_entities(map))
    }

    fn rules(rules: &mut Rules<'_, Self>) {
        rules.introduce::<L>();
    }
}

impl<L> Deref for Linked<L> {
    type Target = [Entity];

    #[inline]
    fn deref(&self) -> &[Entity] {
        self.0.as_slice()
    }
}

impl<'a, L> IntoIterator for &'a Linked<L> {
    type Item = Entity;
    type IntoIter = core::iter::Copied<core::slice::Iter<'a, Entity>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter().copied()
    }
}

impl<L> Clone for Linked<L> {
    fn clone(&self) -> Self {
        Self(Sources::from(self.to_vec()), PhantomData)
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.start = 0;
        source[..].clone_into(&mut self.0.list);
    }
}

impl<L> fmt::Debug for Linked<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(f)
    }
}

/// A list that is cheap to shorten near either end.
#[derive(Default)]
pub(crate) struct Sources {
    list: Vec<Entity>,
    /// How many at the front have been removed.
    start: usize,
}

impl From<Vec<Entity>> for Sources {
    fn from(list: Vec<Entity>) -> Self {
        Self { list, start: 0 }
    }
}

impl Sources {
    #[inline]
    pub(crate) fn as_slice(&self) -> &[Entity] {
        &self.list[self.start..]
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [Entity] {
        &mut self.list[self.start..]
    }

    #[inline]
    pub(crate) fn push(&mut self, source: Entity) {
        if self.start * 2 >= self.list.len() && self.list.len() == self.list.capacity() {
            self.list.drain(..core::mem::take(&mut self.start));
        }
        self.list.push(source);
    }

    /// It takes time in proportion to the distance from the nearer end.
    #[inline]
    pub(crate) fn remove(&mut self, source: Entity) {
        let (first, end) = (self.start, self.list.len());
        for distance in 0..(end - first).div_ceil(2) {
            if self.list[end - 1 - distance] == source {
                self.list.remove(end - 1 - distance);
                return;
            }
            if self.list[first + distance] == source {
                self.list.copy_within(first..first + distance, first + 1);
                self.start += 1;
                return;
            }
        }
    }
}
