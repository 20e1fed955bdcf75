use serde::{Deserialize, Serialize};

/// The player's choices, which modules obey. They can be changed at any time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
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

/// Gains from 0 to 1. The default of each is 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Volumes {
    /// Everything.
    pub master: f32,
    /// Music.
    pub music: f32,
    /// Sound effects.
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, effects: 1.0 }
    }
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
