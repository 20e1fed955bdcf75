//! What is drawn as a game runs. Each part has a module of its own.

mod darkness;
mod evaporation;
mod hole;
mod paint_layer;
mod picture;
mod pixel_layer;
mod playing;
mod scene_time;
mod surface;
mod sway;
mod veil;
mod vignette;

pub use darkness::{Darkness, DarknessModule};
pub use evaporation::{Evaporation, EvaporationModule, Evaporations};
pub use hole::{Hole, PassingLights};
pub use paint_layer::{Moment, PaintLayer, PaintLayerModule, PaintLayers};
pub use pixel_layer::{PixelLayer, PixelLayerModule};
pub use sway::{SwayModule, SwayProp};
pub use vignette::{Vignette, VignetteModule};

use warpweft_ecs::{Codecs, IntoSystem, SnapshotError, SystemResult};
use warpweft_runtime::{Module, Setup, When};
use warpweft_stage::StageModule;

/// The phase that follows `When::Draw`, so that what any system asks for shows in the same frame.
const PAINT: &str = "pixel: paint";

/// Brings in the stage, the phase that the parts draw in, and the time that they go by.
#[derive(Default)]
struct Easel;

impl Module for Easel {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<StageModule>()?.add_phases(When::Draw, &[PAINT])?;
        setup.world().insert_resource(scene_time::SceneTime::default());
        setup.add_system(When::Timers, scene_time::count);
        Ok(())
    }
}

fn add_drawing<M>(setup: &mut Setup<'_>, draw: impl IntoSystem<M>) -> SystemResult {
    setup.require::<Easel>()?.add_system(When::Named(PAINT), draw);
    Ok(())
}

/// Lets snapshots hold each [`Hole`] and [`SwayProp`] with its transform, the [`Darkness`] and the
/// [`Vignette`].
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    warpweft_transform::add_codecs(codecs)?;
    codecs.component::<Hole>("warpweft.hole", 1)?;
    codecs.component::<SwayProp>("warpweft.sway_prop", 1)?;
    codecs.resource::<Darkness>("warpweft.darkness", 1)?;
    codecs.resource::<Vignette>("warpweft.vignette", 1)?;
    Ok(())
}
