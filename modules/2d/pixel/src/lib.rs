//! A pixel-art toolkit: painting, ramps, outlines, darkness, evaporation and sway.
//!
//! A [`Brush`] paints on any image, with the tones of a [`Ramp`] or a [`Material`]. That, an [`Outline`], a
//! [`GroundShadow`] and [`frame_from_corner`] need no engine. The effects are each installed by a module:
//! [`PixelLayerModule`], [`PaintLayerModule`], [`DarknessModule`], [`EvaporationModule`], [`SwayModule`] and
//! [`VignetteModule`].
//!
//! An option that is outside its stated range is clamped to it, and NaN counts as the least.

#![forbid(unsafe_code)]

mod effects;
mod error;
mod paint;

pub use effects::{
    Darkness, DarknessModule, Evaporation, EvaporationModule, Evaporations, Hole, Moment,
    PaintLayer, PaintLayerModule, PaintLayers, PassingLights, PixelLayer, PixelLayerModule,
    SwayModule, SwayProp, Vignette, VignetteModule, add_codecs,
};
pub use error::PixelError;
pub use glam;
pub use paint::{
    Bayer, Brush, GroundShadow, Material, Materials, Outline, Ramp, Shading, frame_from_corner,
};
