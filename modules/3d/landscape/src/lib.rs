//! An unbounded open world: terrain, sky, plants and water.
//!
//! Each module here is installed separately.
//!
//! | Feature | Adds |
//! |---|---|
//! | `draw`, a default | drawing, through `warpweft-render3d`. Without it the ground, the water, the regions and every generator remain |

#![forbid(unsafe_code)]

mod check;
#[cfg(test)]
mod testing;
mod tint;

#[cfg(feature = "draw")]
pub mod atmosphere;
pub mod kits;
pub mod streaming;
pub mod terrain;
pub mod vegetation;
pub mod water;

pub use check::FieldError;
pub use tint::Tint;

use warpweft_ecs::{Codecs, SnapshotError};

/// Lets snapshots hold clearings, what tramples and its transform, the grass's look and the water.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    codecs.component::<vegetation::Clearing>("warpweft.clearing", 1)?;
    codecs.component::<vegetation::Trample>("warpweft.trample", 1)?;
    codecs.resource::<vegetation::Grass>("warpweft.grass", 1)?;
    codecs.resource::<water::Water>("warpweft.water", 1)?;
    warpweft_transform::add_codecs(codecs)
}
