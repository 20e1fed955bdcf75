//! Making a recording fit to play.

use super::{Pcm, peak, rms};

/// Silence is what stays under this share of the peak: 50 dB down.
const SILENCE: f32 = 0.003;
/// The seconds that are kept on each side of a take, and faded.
const MARGIN: f32 = 0.002;
/// Loudness is that of the loudest stretch of this many seconds.
const WINDOW: f32 = 0.05;
const LOUDNESS: f32 = 0.2;
const HEADROOM: f32 = 0.95;

impl Pcm {
    /// Mixes a surround sound down to two channels, without its subwoofer.
    pub(crate) fn folded(self) -> Self {
        let count = self.channels as usize;
        if count <= 2 {
            return self;
        }
        let shares = |channel: usize| match (channel, count) {
            (0, _) => [1.0, 0.0],
            (1, _) => [0.0, 1.0],
            (3, 6..) => [0.0; 2],
            (2, 3 | 5..) | (4, 7) => [0.7; 2],
            _ if (count - channel).is_multiple_of(2) => [0.7, 0.0],
            _ => [0.0, 0.7],
        };
        let fold = |frame: &[f32]| {
            [0, 1].map(|side| (0..count).map(|at| frame[at] * shares(at)[side]).sum::<f32>())
        };
        let samples = self.samples.chunks_exact(count).flat_map(fold).collect();
        Self { channels: 2, samples, ..self }
    }

    /// Cuts the silence off both ends.
    pub(crate) fn trimmed(self) -> Self {
        let (channels, floor) = (self.channels as usize, self.peak() * SILENCE);
        let is_loud = |frame: &[f32]| peak(frame) > floor;
        let frames = || self.samples.chunks_exact(channels);
        let (Some(first), Some(last)) = (frames().position(is_loud), frames().rposition(is_loud))
        else {
            return self;
        };
        let margin = (MARGIN * self.rate as f32) as usize;
        let kept = frames().enumerate().take(last + 1 + margin).skip(first.saturating_sub(margin));
        let faded = kept.flat_map(|(at, frame)| {
            let outside = first.saturating_sub(at).max(at.saturating_sub(last));
            frame.iter().map(move |sample| sample * (1.0 - outside as f32 / (margin + 1) as f32))
        });
        Self { samples: faded.collect(), ..self }
    }

    /// Brings it to the loudness that all takes share, as far as its peak allows.
    pub(crate) fn levelled(self) -> Self {
        let window = ((WINDOW * self.rate as f32) as usize).max(1) * self.channels as usize;
        let windows = self.samples.windows(window.min(self.samples.len()));
        let loudness = windows.step_by(window.div_ceil(4)).map(rms).fold(0.0, f32::max);
        let factor = (LOUDNESS / loudness).min(HEADROOM / self.peak());
        if factor.is_finite() { self.scaled(factor) } else { self }
    }

    /// Brings it down to full scale, which a file of floats may pass.
    pub(crate) fn tamed(self) -> Self {
        match self.peak() {
            ..=1.0 => self,
            peak => self.scaled(1.0 / peak),
        }
    }

    fn scaled(self, factor: f32) -> Self {
        Self { samples: self.samples.iter().map(|sample| sample * factor).collect(), ..self }
    }
}

/// Turns a mix down as a whole if it would clip.
pub(crate) fn keep_under(samples: &mut [f32]) {
    let factor = (HEADROOM / peak(samples)).min(1.0);
    samples.iter_mut().for_each(|sample| *sample *= factor);
}
