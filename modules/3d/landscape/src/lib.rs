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

/// The programs in the manual, as tests.
#[cfg(all(doctest, feature = "draw"))]
#[doc = include_str!("../../../../docs/atmosphere.md")]
#[doc = include_str!("../../../../docs/kits.md")]
#[doc = include_str!("../../../../docs/streaming.md")]
#[doc = include_str!("../../../../docs/terrain.md")]
#[doc = include_str!("../../../../docs/vegetation.md")]
mod manual {}
