//! Every module's codecs at once.

use crate::ecs::{Codecs, SnapshotError};

/// Lets snapshots hold the types of every module that is built. A game that links few of them is
/// smaller with each one's own `add_codecs`.
///
/// # Errors
/// If one of those types or names has another codec.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    #[cfg(feature = "anim")]
    crate::anim::add_codecs(codecs)?;
    #[cfg(feature = "audio")]
    crate::audio::add_codecs(codecs)?;
    #[cfg(feature = "character")]
    crate::character::add_codecs(codecs)?;
    #[cfg(feature = "climate")]
    crate::climate::add_codecs(codecs)?;
    #[cfg(feature = "effects")]
    crate::effects::add_codecs(codecs)?;
    #[cfg(feature = "input")]
    crate::input::add_codecs(codecs)?;
    #[cfg(feature = "landscape")]
    crate::landscape::add_codecs(codecs)?;
    #[cfg(feature = "motion")]
    crate::motion::add_codecs(codecs)?;
    #[cfg(feature = "nav")]
    crate::nav::add_codecs(codecs)?;
    #[cfg(feature = "physics")]
    crate::physics::add_codecs(codecs)?;
    #[cfg(feature = "pixel")]
    crate::pixel::add_codecs(codecs)?;
    #[cfg(feature = "procgen")]
    crate::procgen::add_codecs(codecs)?;
    #[cfg(feature = "render3d")]
    crate::render3d::add_codecs(codecs)?;
    #[cfg(feature = "stage")]
    crate::stage::add_codecs(codecs)?;
    #[cfg(feature = "tilemap")]
    crate::tilemap::add_codecs(codecs)?;
    #[cfg(feature = "transform")]
    crate::transform::add_codecs(codecs)?;
    crate::runtime::add_codecs(codecs)
}
