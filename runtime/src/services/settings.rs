use serde::{Deserialize, Serialize};
use warpweft_options::options;

/// The player's choices, which modules obey. They can be changed at any time.
#[options]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// How loud each kind of sound is.
    pub volumes: Volumes,
    /// No flashes, and fewer particles.
    pub reduced_effects: bool,
    /// No shaking. An engine starts with the platform's preference.
    pub reduced_motion: bool,
    /// At most 30 frames a second, when the engine owns the loop.
    pub battery_saver: bool,
    /// How much the picture may cost.
    pub quality: Quality,
}

/// Gains from 0 to 1.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    /// Everything.
    #[default(1.0)]
    pub master: f32,
    /// Music.
    #[default(1.0)]
    pub music: f32,
    /// Sound effects.
    #[default(1.0)]
    pub effects: f32,
}

/// How much the picture may cost.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Quality {
    /// For phones.
    Low,
    /// For integrated graphics.
    #[default]
    Medium,
    /// For a graphics card.
    High,
}
