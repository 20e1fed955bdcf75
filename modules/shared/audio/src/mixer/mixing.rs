//! The numbers by which sounds are chosen, placed and faded.

use std::time::Duration;

use crate::error::{Checked, SECONDS, SHARE, check};

macro_rules! options {
    ($($(#[$doc:meta])* $field:ident, $with:ident: $type:ty = $default:expr;)*) => {
        /// How sounds are chosen, placed and faded. Times are in real seconds.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Mixing {$(
            $(#[$doc])*
            #[doc = concat!("The default is `", stringify!($default), "`.")]
            pub $field: $type,
        )*}

        impl Default for Mixing {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl Mixing {$(
            #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $with(self, $field: $type) -> Self {
                Self { $field, ..self }
            }
        )*}
    };
}

options! {
    /// How many cues and emitters can sound at once. Music is apart.
    voices, with_voices: u8 = 10;
    /// A minor sound starts only while fewer than this many do.
    minor_voices, with_minor_voices: u8 = 6;
    /// The least time between two starts of one sound.
    repeat_gap, with_repeat_gap: f32 = 0.06;
    /// The share by which a cue's pitch may stray either way.
    jitter, with_jitter: f32 = 0.05;
    /// The fade of a voice that is taken or stopped, and of an emitter that starts.
    fade, with_fade: f32 = 0.08;
    /// The power to which `1 - distance / range` is raised, to give a gain.
    falloff, with_falloff: f32 = 1.5;
    /// The pan of a sound that is straight to one side.
    widest_pan, with_widest_pan: f32 = 0.7;
    /// The low-pass cut-offs in hertz, at the listener and at the range. It falls evenly in octaves.
    cut_offs, with_cut_offs: [f32; 2] = [18_000.0, 1_800.0];
    /// The time in which one piece of music gives way to another.
    crossfade, with_crossfade: f32 = 1.2;
}

impl Mixing {
    pub(crate) fn check(&self) -> Checked {
        check("repeat gap", self.repeat_gap, SECONDS)?;
        check("jitter", self.jitter, 0.0..=0.5)?;
        check("fade", self.fade, SECONDS)?;
        check("falloff", self.falloff, 0.01..=100.0)?;
        check("widest pan", self.widest_pan, SHARE)?;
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
