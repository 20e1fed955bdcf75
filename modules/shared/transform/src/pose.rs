//! What 2D and 3D have in common, so that each system is written once.

use std::ops::Mul;

use warpweft_ecs::{Component, InTable, Mutable, QueryFilter};

pub(crate) trait Column:
    Component<Storage = InTable, Mutability = Mutable> + Copy + PartialEq
{
}

impl<T: Component<Storage = InTable, Mutability = Mutable> + Copy + PartialEq> Column for T {}

/// A local transform.
pub(crate) trait Pose: Column {
    /// Its default is the identity.
    type Affine: Copy + Default + Mul<Output = Self::Affine> + Send + Sync;
    type History: History<Self>;

    fn affine(&self) -> Self::Affine;

    fn blend(&self, next: &Self, share: f32) -> Self;
}

/// The product of an entity's pose and those of its ancestors.
pub(crate) trait Placed: Column {
    type Pose: Pose;
    /// Passes those that may hold a default. Watching every write would cost the frame's results a
    /// tick a row, and a game inserts only the step's.
    type Unset: QueryFilter;

    fn new(affine: AffineOf<Self>) -> Self;
}

pub(crate) type AffineOf<P> = <<P as Placed>::Pose as Pose>::Affine;

/// The pose that an entity had when the latest step began.
pub(crate) trait History<P>: Column {
    fn new(previous: P) -> Self;

    fn previous(&self) -> Option<&P>;
}

/// Declares a component that only this crate writes.
macro_rules! placed {
    ($(#[$attribute:meta])* $Name:ident($Affine:ty) from $Pose:ty, unset if $Unset:ident) => {
        #[derive(warpweft_ecs::Component, Clone, Copy, Debug, Default, PartialEq)]
        $(#[$attribute])*
        pub struct $Name($Affine);

        impl $crate::pose::Placed for $Name {
            type Pose = $Pose;
            type Unset = warpweft_ecs::$Unset<Self>;

            #[inline]
            fn new(affine: $Affine) -> Self {
                Self(affine)
            }
        }
    };
}

macro_rules! history {
    ($(#[$attribute:meta])* $Name:ident($Pose:ty)) => {
        $(#[$attribute])*
        #[derive(warpweft_ecs::Component, Clone, Copy, Debug, Default, PartialEq)]
        #[component(cosmetic)]
        pub struct $Name(Option<$Pose>);

        impl $Name {
            /// Shows the entity where it is until the next step. Call it along with a jump, which
            /// would otherwise be drawn as a flight.
            pub fn teleport(&mut self) {
                self.0 = None;
            }
        }

        impl $crate::pose::History<$Pose> for $Name {
            #[inline]
            fn new(previous: $Pose) -> Self {
                Self(Some(previous))
            }

            #[inline]
            fn previous(&self) -> Option<&$Pose> {
                self.0.as_ref()
            }
        }
    };
}

pub(crate) use {history, placed};
