//! An oscillator with an envelope and filters.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::dsp::{Filter, Passband};
use warpweft_procgen::Random;
use warpweft_runtime::math;

use super::white;
use crate::error::{Checked, GAIN, HERTZ, SECONDS, check};

/// The shape of a [`Tone`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wave {
    /// No overtones.
    Sine,
    /// High for the [duty](Tone::with_duty)'s share of each cycle.
    Square,
    /// Soft odd overtones.
    Triangle,
    /// Every overtone.
    Saw,
    /// A random level, drawn twice a cycle. From half the sample rate up it is white.
    Noise,
}

/// A layer of a [`Recipe`](crate::Recipe). It rises over its attack, and then dies away over its decay.
/// Sweeps last for both, and move evenly in octaves. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tone {
    wave: Wave,
    hertz: [f32; 2],
    delay: f32,
    attack: f32,
    decay: f32,
    duty: f32,
    gain: f32,
    filters: Vec<(Passband, [f32; 2])>,
}

impl Tone {
    /// One at a steady pitch, with an attack of 0.005, a decay of 0.2 and a gain of 0.5.
    pub fn new(wave: Wave, hertz: f32) -> Self {
        let (hertz, filters) = ([hertz; 2], Vec::new());
        Self { wave, hertz, delay: 0.0, attack: 0.005, decay: 0.2, duty: 0.5, gain: 0.5, filters }
    }

    /// Sets the pitch at which it ends.
    #[must_use]
    pub fn with_sweep(self, hertz: f32) -> Self {
        Self { hertz: [self.hertz[0], hertz], ..self }
    }

    /// Sets when it starts.
    #[must_use]
    pub fn with_delay(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Sets how long it takes to rise.
    #[must_use]
    pub fn with_attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    /// Sets how long it takes to die away.
    #[must_use]
    pub fn with_decay(self, decay: f32) -> Self {
        Self { decay, ..self }
    }

    /// Sets the share of each cycle for which a square is high, from 0.01 to 0.99. The default is a half.
    #[must_use]
    pub fn with_duty(self, duty: f32) -> Self {
        Self { duty, ..self }
    }

    /// Sets its level at the end of its attack.
    #[must_use]
    pub fn with_gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// Adds a filter whose cut-off sweeps between two pitches.
    #[must_use]
    pub fn with_filter(mut self, passband: Passband, from: f32, to: f32) -> Self {
        self.filters.push((passband, [from, to]));
        self
    }

    pub(super) fn check(&self) -> Checked {
        self.hertz.iter().try_for_each(|&hertz| check("pitch", hertz, HERTZ))?;
        check("delay", self.delay, SECONDS)?;
        check("attack", self.attack, SECONDS)?;
        check("decay", self.decay, SECONDS)?;
        check("duty", self.duty, 0.01..=0.99)?;
        check("gain", self.gain, GAIN)?;
        self.filters.iter().flat_map(|it| it.1).try_for_each(|hertz| check("cut-off", hertz, HERTZ))
    }

    pub(super) fn end(&self) -> f32 {
        self.delay + self.attack + self.decay
    }

    pub(super) fn add_to(&self, mix: &mut [f32], rate: f32, mut noise: Random) {
        let (length, mut phase, mut held) = (self.attack + self.decay, 0.0, white(&mut noise));
        let mut filters = Vec::from_iter(self.filters.iter().map(|it| Filter::new(it.0, 0.0)));
        let samples = mix.iter_mut().skip((self.delay * rate) as usize);
        for (index, sample) in samples.take((length * rate) as usize).enumerate() {
            let time = index as f32 / rate;
            let swept = |[from, to]: [f32; 2]| from * math::powf(to / from, time / length) / rate;
            let step = swept(self.hertz).min(0.5);
            let mut value = self.value(phase, step, held);
            for (filter, &(_, cut_offs)) in filters.iter_mut().zip(&self.filters) {
                filter.tune(swept(cut_offs));
                value = filter.run(value);
            }
            *sample += value * self.level(time);

            let next = (phase + step).fract();
            if (next < 0.5) != (phase < 0.5) {
                held = white(&mut noise);
            }
            phase = next;
        }
    }

    fn level(&self, time: f32) -> f32 {
        match time - self.attack {
            ..0.0 => self.gain * time / self.attack,
            fallen => self.gain * (1.0 - fallen / self.decay).max(0.0).powi(2),
        }
    }

    fn value(&self, phase: f32, step: f32, held: f32) -> f32 {
        match self.wave {
            Wave::Sine => math::sin(TAU * phase),
            Wave::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
            Wave::Saw => saw(phase, step),
            // The difference of two saws has no offset, whatever the duty.
            Wave::Square => saw((phase + 1.0 - self.duty).fract(), step) - saw(phase, step),
            Wave::Noise => held,
        }
    }
}

/// Its fall is rounded over a sample each way, which removes most of what would alias.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + rounding(phase) - rounding(1.0 - phase)
}
