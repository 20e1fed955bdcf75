//! Noise between two pitches, at a level that changes with time.

use serde::{Deserialize, Serialize};
use warpweft_backend_api::dsp::{Filter, Passband};
use warpweft_procgen::Random;

use super::white;
use crate::error::{Checked, GAIN, HERTZ, SECONDS, check, check_some};
use crate::pcm::rms;

/// The RMS of a band at a level of 1, at which its peaks are near full scale.
const FULL: f32 = 0.25;

/// A layer of a [`Recipe`](crate::Recipe): noise between two pitches. A few make a splash, a crunch or a
/// wind. One that lasts the whole recipe, and ends at the level at which it starts, loops with no seam.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    hertz: [f32; 2],
    levels: Vec<(f32, f32)>,
}

impl Band {
    /// Each of `levels` is a time in seconds and a level, in order of time. Straight lines join them,
    /// and outside them it is silent. A level of 1 has an RMS of 0.25, however wide the band.
    pub fn new(low: f32, high: f32, levels: impl Into<Vec<(f32, f32)>>) -> Self {
        Self { hertz: [low, high], levels: levels.into() }
    }

    pub(super) fn check(&self) -> Checked {
        let [low, high] = self.hertz;
        check("band's low edge", low, HERTZ)?;
        check("band's high edge", high, low..=*HERTZ.end())?;
        check_some("levels", &self.levels)?;
        let mut earliest = 0.0;
        self.levels.iter().try_for_each(|&(time, level)| {
            check("time of a level", time, earliest..=*SECONDS.end())?;
            earliest = time;
            check("level", level, GAIN)
        })
    }

    pub(super) fn end(&self) -> f32 {
        self.levels.last().map_or(0.0, |&(time, _)| time)
    }

    pub(super) fn add_to(&self, mix: &mut [f32], rate: f32, noise: Random) {
        let [low, high] = self.hertz.map(|hertz| hertz / rate);
        let mut filters = [[Filter::new(Passband::High, low), Filter::new(Passband::Low, high)]; 2];
        let mut filtered = vec![0.0; mix.len()];
        // The second lap starts with the filters as the first left them, so its ends meet.
        for mut noise in [noise.clone(), noise] {
            for sample in &mut filtered {
                let filters = filters.as_flattened_mut().iter_mut();
                *sample = filters.fold(white(&mut noise), |value, filter| filter.run(value));
            }
        }
        let scale = FULL / rms(&filtered).max(1e-9);
        let frame = |time: f32| ((time * rate).round() as usize).min(filtered.len());
        for &[(start, from), (end, to)] in self.levels.array_windows() {
            let (first, count) = (frame(start), frame(end) - frame(start));
            for index in 0..count {
                let level = from + (to - from) * index as f32 / count as f32;
                mix[first + index] += filtered[first + index] * scale * level;
            }
        }
    }
}
