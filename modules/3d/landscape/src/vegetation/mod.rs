//! Grass, and scattered trees and rocks. [`GrassModule`] and [`ScatterModule`] are installed separately.

mod grass;
mod habitat;
mod scatter;

use warpweft_ecs::{Codecs, SnapshotError};

pub use grass::{CaptureGround, Grass, GrassModule, GroundCapture, Meadow, Patch, Ring, Trample};
pub use habitat::{Clearing, Habitat, Site};
pub use scatter::{BakeImpostor, Impostor, Scatter, ScatterModule, Scattered, Sow, Species};

/// Lets snapshots hold clearings, what tramples, the habitat and the grass's look.
///
/// # Errors
/// If one of the types has a codec already.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    codecs.component::<Clearing>("warpweft.clearing", 1)?;
    codecs.component::<Trample>("warpweft.trample", 1)?;
    codecs.resource::<Habitat>("warpweft.habitat", 1)?;
    codecs.resource::<Grass>("warpweft.grass", 1)?;
    Ok(())
}
