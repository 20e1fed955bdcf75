//! Effects that are made from numbers.

mod band;
mod tone;

use serde::{Deserialize, Serialize};
use warpweft_procgen::Random;

pub use band::Band;
pub use tone::{Tone, Wave};

use crate::error::{Checked, SECONDS, check};
use crate::pcm::{frames_in, keep_under};
use crate::{Pcm, SoundError};

/// A mono effect in layers: [`Tone`]s, and [`Band`]s of noise. It lasts until its last layer ends, and
/// is turned down as a whole if it would clip. The same recipe always gives the same samples.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    tones: Vec<Tone>,
    bands: Vec<Band>,
}

impl Recipe {
    /// One with no layers yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a tone.
    #[must_use]
    pub fn with_tone(mut self, tone: Tone) -> Self {
        self.tones.push(tone);
        self
    }

    /// Adds a band of noise.
    #[must_use]
    pub fn with_band(mut self, band: Band) -> Self {
        self.bands.push(band);
        self
    }

    /// Makes its samples, here and now.
    ///
    /// # Errors
    /// If it has no layers, or a number is out of range.
    pub fn render(&self, rate: u32) -> Checked<Pcm> {
        self.check()?;
        let mut mix = vec![0.0; frames_in(rate, 1, self.seconds().into())?];
        let mut noises = (0..).map(|layer| Random::new(0).stream(layer));
        for (tone, noise) in self.tones.iter().zip(&mut noises) {
            tone.add_to(&mut mix, rate as f32, noise);
        }
        for (band, noise) in self.bands.iter().zip(&mut noises) {
            band.add_to(&mut mix, rate as f32, noise);
        }
        keep_under(&mut mix);
        Pcm::new(rate, 1, mix)
    }

    pub(crate) fn check(&self) -> Checked {
        if self.tones.is_empty() && self.bands.is_empty() {
            return Err(SoundError::Empty("layers".into()));
        }
        self.tones.iter().try_for_each(Tone::check)?;
        self.bands.iter().try_for_each(Band::check)?;
        check("length in seconds", self.seconds(), SECONDS)
    }

    fn seconds(&self) -> f32 {
        self.tones.iter().map(Tone::end).chain(self.bands.iter().map(Band::end)).fold(0.0, f32::max)
    }
}

impl From<Tone> for Recipe {
    fn from(tone: Tone) -> Self {
        Self::new().with_tone(tone)
    }
}

impl From<Band> for Recipe {
    fn from(band: Band) -> Self {
        Self::new().with_band(band)
    }
}

fn white(noise: &mut Random) -> f32 {
    noise.fraction() * 2.0 - 1.0
}
