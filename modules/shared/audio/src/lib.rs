//! Sound for any backend: files, synthesis, placed voices and music.
//!
//! [`AudioModule`] gives an engine its [`Sounds`], where a game registers each [`Sound`] under a name. A
//! [`Cue`] plays one once, a [`SoundEmitter`] loops one at an entity, and a [`Listener`] hears them.
//! [`Pcm`], [`Recipe`] and [`Score`] also work with no engine.

#![forbid(unsafe_code)]

mod bank;
mod cue;
mod error;
mod footsteps;
mod mixer;
mod module;
mod pcm;
mod preparation;
mod score;
mod sound;
mod sounds;
mod space;
mod synth;

pub use cue::Cue;
pub use error::SoundError;
pub use footsteps::Footsteps;
pub use glam;
pub use mixer::Mixing;
pub use module::{AudioModule, add_codecs};
pub use pcm::Pcm;
pub use score::{Envelope, Instrument, Note, Part, Score, Zone};
pub use sound::{Priority, Sound};
pub use sounds::Sounds;
pub use space::{Listener, SoundEmitter};
pub use synth::{Band, Recipe, Tone, Wave};
pub use warpweft_backend_api::dsp::Passband;
pub use warpweft_runtime::Name;
