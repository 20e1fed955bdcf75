//! The public API, a module a topic. Tests that need a GPU are ignored.

mod atmosphere;
mod kits;
#[allow(dead_code, reason = "the renderer's own tests use the rest")]
#[path = "../../../render3d/tests/render3d/rig.rs"]
mod rig;
mod streaming;
mod terrain;
#[path = "../../src/testing.rs"]
mod testing;
mod vegetation;
mod water;
