//! The numbers by which sounds are chosen, placed and faded.

use std::time::Duration;

use warpweft_options::options;

use crate::error::{Checked, SECONDS, SHARE, check};

/// How sounds are chosen, placed and faded. Times are in real seconds.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mixing {
    /// How many cues and emitters can sound at once. Music is apart.
    #[default(10)]
    pub max_voices: u8,
    /// A minor sound starts only while fewer than this many do.
    #[default(6)]
    pub max_minor_voices: u8,
    /// The least time between two starts of one sound.
    #[default(0.06)]
    pub repeat_gap: f32,
    /// The share by which a cue's pitch may stray either way.
    #[default(0.05)]
    pub jitter: f32,
    /// The fade of a voice that is taken or stopped, and of an emitter that starts.
    #[default(0.08)]
    pub fade: f32,
    /// The power to which `1 - distance / range` is raised, to give a gain.
    #[default(1.5)]
    pub falloff: f32,
    /// The pan of a sound that is straight to one side.
    #[default(0.7)]
    pub max_pan: f32,
    /// The low-pass cut-offs in hertz, at the listener and at the range. It falls evenly in octaves.
    #[default([18_000.0, 1_800.0])]
    pub cut_offs: [f32; 2],
    /// The time in which one piece of music gives way to another.
    #[default(1.2)]
    pub crossfade: f32,
}

impl Mixing {
    pub(crate) fn check(&self) -> Checked {
        check("repeat gap", self.repeat_gap, SECONDS)?;
        check("jitter", self.jitter, 0.0..=0.5)?;
        check("fade", self.fade, SECONDS)?;
        check("falloff", self.falloff, 0.01..=100.0)?;
        check("widest pan", self.max_pan, SHARE)?;
        self.cut_offs.iter().try_for_each(|&hertz| check("cut-off", hertz, 20.0..=96_000.0))?;
        check("crossfade", self.crossfade, SECONDS)
    }

    pub(super) fn fade_time(&self) -> Duration {
        Duration::from_secs_f32(self.fade)
    }

    pub(super) fn crossfade_time(&self) -> Duration {
        Duration::from_secs_f32(self.crossfade)
    }
}
