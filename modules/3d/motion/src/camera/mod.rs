//! Cameras. They work out where an eye is, and need no renderer.

mod follow;
mod free;

pub use follow::{FollowCamera, FollowCameraModule, FollowView, Orbit};
pub use free::{Flight, FreeCamera, FreeCameraModule};
