//! Moving through a 3D world. Metres, right-handed, with y up; a yaw of 0 faces -z.
//!
//! | Module | Moves each | As asked by its |
//! |---|---|---|
//! | [`LocomotionModule`] | [`Body`] | [`Intent`] |
//! | [`FollowCameraModule`] | [`FollowCamera`] | [`Orbit`] |
//! | [`FreeCameraModule`] | [`FreeCamera`] | [`Flight`] |
//!
//! They all meet the ground, the water and the meshes of the world's [`Collision`].

#![forbid(unsafe_code)]

mod angles;
mod camera;
mod collision;
mod locomotion;

pub use angles::{wrap_angle, yaw_of};
pub use camera::{
    Flight, FollowCamera, FollowCameraModule, FollowView, FreeCamera, FreeCameraModule, Orbit,
};
pub use collision::{
    Capsule, Collision, CollisionError, CollisionMesh, MeshPlacement, Surroundings, SweepHit,
};
pub use locomotion::{
    Body, BodyTuning, Contact, Cost, Gait, GaitChanged, Intent, LocomotionModule, Stamina,
    move_bodies,
};

use warpweft_ecs::{Codecs, SnapshotError};

/// Lets snapshots hold this crate's components and events, and the transforms that they require.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    warpweft_transform::add_codecs(codecs)?;
    codecs.component::<Body>("warpweft.body3d", 1)?;
    codecs.component::<Intent>("warpweft.intent", 1)?;
    codecs.component::<Stamina>("warpweft.stamina", 1)?;
    codecs.component::<BodyTuning>("warpweft.body_tuning", 1)?;
    codecs.event::<GaitChanged>("warpweft.gait_changed", 1)?;
    codecs.component::<FollowCamera>("warpweft.follow_camera", 1)?;
    codecs.component::<Orbit>("warpweft.orbit", 1)?;
    codecs.placeholder::<FollowView>("warpweft.follow_view")?;
    codecs.component::<FreeCamera>("warpweft.free_camera", 1)?;
    codecs.component::<Flight>("warpweft.flight", 1)?;
    Ok(())
}
