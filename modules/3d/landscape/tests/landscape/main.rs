//! The public API, a module a topic. Tests that need a GPU are ignored.

mod atmosphere;
mod kits;
#[allow(dead_code, reason = "the renderer's own tests use the rest")]
#[path = "../../../render3d/tests/render3d/rig.rs"]
mod rig;
mod streaming;
mod terrain;
mod vegetation;
mod water;
