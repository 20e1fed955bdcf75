//! The public API of `warpweft-motion`.

mod collision;
mod follow_camera;
mod free_camera;
mod gaits;
mod masonry;
mod mishaps;
mod random_walk;
mod rig;
mod simulation;
mod terrain;
