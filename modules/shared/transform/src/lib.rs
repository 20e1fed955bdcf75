//! 2D and 3D transforms over [`ChildOf`](warpweft_ecs::ChildOf), and their interpolation between
//! fixed steps.
//!
//! | Component | Written by | Holds |
//! |---|---|---|
//! | [`Transform2d`], [`Transform3d`] | the game | the place relative to the parent |
//! | [`WorldTransform2d`], [`WorldTransform3d`] | [`TransformModule`], once a frame | the place at which it is drawn |
//! | [`StepTransform2d`], [`StepTransform3d`] | [`TransformModule`], in each fixed step | the place in the simulation |
//! | [`Interpolated2d`], [`Interpolated3d`] | [`TransformModule`], in each fixed step | the place a step ago |

#![forbid(unsafe_code)]

mod interpolation;
mod module;
mod plane;
mod pose;
mod propagation;
mod removals;
mod space;

pub use glam;
pub use module::{TransformModule, add_codecs};
pub use plane::{Interpolated2d, StepTransform2d, Transform2d, WorldTransform2d};
pub use space::{Interpolated3d, StepTransform3d, Transform3d, WorldTransform3d};
