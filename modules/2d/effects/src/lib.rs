//! 2D light, hit effects, particles, parallax, ambient life and transitions.
//!
//! Each module is installed by itself, and draws on the stage's canvas, so `Stage::batches` has the
//! result as plain data. Under a camera that snaps, they keep to the world's whole pixels.
//!
//! | Module | Start at |
//! |---|---|
//! | [`FxModule`] | [`Hit`], [`FloatingText`], [`Cull`] |
//! | [`LightModule`] | [`Lighting`], [`Light`] |
//! | [`ParallaxModule`] | [`Parallax`] |
//! | [`ParticlesModule`] | [`ParticleStyle`], [`ParticleEmitter`], [`Burst`] |
//! | [`AmbientModule`] | [`Ambient`] |
//! | [`TransitionsModule`] | [`Transitions`], [`Letterbox`] |

#![forbid(unsafe_code)]

mod ambient;
mod codecs;
mod dither;
mod error;
mod fx;
mod lateness;
mod light;
mod parallax;
mod particles;
mod scene_time;
mod transitions;

pub use ambient::{
    Ambient, AmbientModule, Birds, Butterflies, Chimney, Drift, DriftKind, Fireflies, Flower, Fog,
    Grade, Rain, Smoke, Snow,
};
pub use codecs::add_codecs;
pub use error::EffectsError;
pub use fx::{
    Cull, FloatingStyle, FloatingText, FloatingTexts, FxModule, Hit, HitStop, HitStyle, Hittable,
    StopScope,
};
pub use glam;
pub use light::{Light, LightModule, Lighting, Walls};
pub use parallax::{Parallax, ParallaxModule};
pub use particles::{
    Burst, Particle, ParticleEmitter, ParticleStyle, Particles, ParticlesModule, SpawnArea,
};
pub use transitions::{
    Cover, Covered, Letterbox, Toward, Transition, Transitions, TransitionsModule,
};
