//! The component trait, and the marker types that choose its storage and mutability.

use crate::Handling;
use crate::hooks::Rules;

/// Data that can be attached to an entity. Derive it for any `Send + Sync + 'static` type.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// #[derive(Component)]
/// struct Position([f32; 2]);
///
/// // Comes and goes often, so it is kept out of the tables.
/// #[derive(Component)]
/// #[component(sparse)]
/// struct Stunned;
///
/// // Can be replaced by `insert`, but never borrowed mutably.
/// #[derive(Component)]
/// #[component(immutable)]
/// struct Team(u8);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    note = "add `#[derive(Component)]` to it"
)]
pub trait Component: Send + Sync + Sized + 'static {
    /// [`InTable`] or [`InSparseSet`].
    type Storage: StorageKind;
    /// [`Mutable`] or [`Immutable`].
    type Mutability: Mutability;
    /// Whether `rules` adds any.
    #[doc(hidden)]
    const RULED: bool = false;

    /// How a world copies and hashes it.
    fn handling() -> Handling<Self> {
        Handling::new()
    }

    #[doc(hidden)]
    fn rules(_rules: &mut Rules<'_, Self>) {}
}

/// Where a component's values are kept.
pub trait StorageKind: sealed::Sealed + 'static {
    #[doc(hidden)]
    const SPARSE: bool;
}

/// In a column of the table for the entity's set of components: the fastest to walk.
pub enum InTable {}

/// In a set of its own: adding or removing one moves no other component.
pub enum InSparseSet {}

impl StorageKind for InTable {
    const SPARSE: bool = false;
}

impl StorageKind for InSparseSet {
    const SPARSE: bool = true;
}

/// Whether a component can be changed in place.
pub trait Mutability: sealed::Sealed {}

/// The component can be borrowed mutably.
pub enum Mutable {}

/// The component changes only by being inserted again.
pub enum Immutable {}

impl Mutability for Mutable {}
impl Mutability for Immutable {}

/// One field of a struct that derives `Fields`.
///
/// # Safety
/// The type must be `#[repr(transparent)]` over `Value`, and accept every value of it.
#[doc(hidden)]
pub unsafe trait FieldComponent: Component<Storage = InTable, Mutability = Mutable> {
    type Value: Copy + Send + Sync + 'static;
}

#[inline(always)]
pub(crate) const fn is_sparse<T: Component>() -> bool {
    <T::Storage as StorageKind>::SPARSE
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::InTable {}
    impl Sealed for super::InSparseSet {}
    impl Sealed for super::Mutable {}
    impl Sealed for super::Immutable {}
}
