//! Drawing maps on the stage's canvas.
//!
//! A layer is cut into chunks. One that comes into view is built once, into quads, and again only
//! when it is painted. A frame sorts the runs of quads that are in view, and copies them out.

mod backdrop;
mod chunk;
mod draw;
mod fit;
mod frame;
mod gallery;
mod marks;
mod objects;
mod options;
mod painter;
mod shelf;
mod tiles;

use warpweft_ecs::SystemResult;
use warpweft_runtime::{Setup, When};
use warpweft_stage::StageModule;

pub use options::{MapStats, MapView, ObjectView, ShownObjects};

pub(crate) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.require::<StageModule>()?;
    setup.world().insert_resource(MapStats::default());
    setup.add_system(When::Draw, draw::draw_maps);
    Ok(())
}
