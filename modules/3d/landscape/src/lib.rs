//! An unbounded open world: terrain, sky, plants and water.
//!
//! Each module here is installed separately.
//!
//! | Feature | Adds |
//! |---|---|
//! | `draw`, a default | drawing, through `warpweft-render3d`. Without it the ground, the regions and every generator remain |

#![forbid(unsafe_code)]

mod check;

#[cfg(feature = "draw")]
pub mod atmosphere;
pub mod kits;
pub mod streaming;
pub mod terrain;
pub mod vegetation;
#[cfg(feature = "draw")]
pub mod water;

pub use check::FieldError;
