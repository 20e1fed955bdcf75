//! Music that is written as notes.

mod instrument;
mod sampler;
mod wavetable;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::VoiceParams;

pub use instrument::{Envelope, Instrument};
pub use sampler::Zone;

use crate::Pcm;
use crate::error::{Checked, GAIN, SECONDS, SHARE, check};
use crate::pcm::{frames_in, keep_under};

/// A key that is held for a while.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The beat on which it starts, from 0.
    pub start: f32,
    /// The beats for which it is held. Its release follows.
    pub length: f32,
    /// In semitones, as MIDI numbers them: 60 is middle C, and 69 is 440 Hz.
    pub pitch: u8,
    /// How hard it is played, from 0 to 1. It scales the amplitude.
    pub velocity: f32,
}

impl Note {
    /// A note with these fields.
    pub const fn new(start: f32, length: f32, pitch: u8, velocity: f32) -> Self {
        Self { start, length, pitch, velocity }
    }
}

/// What one instrument plays in a [`Score`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    instrument: Instrument,
    notes: Vec<Note>,
    gain: f32,
    pan: f32,
}

impl Part {
    /// A part in the middle, at a gain of 0.25. Its notes may overlap, and be in any order.
    pub fn new(instrument: Instrument, notes: impl IntoIterator<Item = Note>) -> Self {
        Self { instrument, notes: Vec::from_iter(notes), gain: 0.25, pan: 0.0 }
    }

    /// Sets its gain.
    #[must_use]
    pub fn with_gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// Sets its place, from -1, left, to 1, right.
    #[must_use]
    pub fn with_pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }
}

/// A segment of music. It renders to stereo, and is turned down as a whole if it would clip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    tempo: f32,
    beats: f32,
    parts: Vec<Part>,
    is_loop: bool,
}

impl Score {
    /// A rest of `beats` beats, at `tempo` beats a minute. A segment that is
    /// [queued](crate::Sounds::queue_music) after it starts on the next beat, while its last notes ring on.
    pub fn new(tempo: f32, beats: f32) -> Self {
        Self { tempo, beats, parts: Vec::new(), is_loop: false }
    }

    /// Adds a part.
    #[must_use]
    pub fn with_part(mut self, part: Part) -> Self {
        self.parts.push(part);
        self
    }

    /// Sets whether it ends on its last beat, with what rings on mixed into its start, so that it can repeat.
    #[must_use]
    pub fn with_looping(self, looping: bool) -> Self {
        Self { is_loop: looping, ..self }
    }

    /// How long its beats last.
    pub fn seconds(&self) -> f64 {
        self.time_of(self.beats)
    }

    /// Makes its samples, here and now.
    ///
    /// # Errors
    /// If a number is out of range, or an instrument is empty.
    pub fn render(&self, rate: u32) -> Checked<Pcm> {
        self.check()?;
        let length = if self.is_loop { self.seconds() } else { self.last_sound() };
        let frames = frames_in(rate, 2, length)?;
        let mut mix = vec![[0.0; 2]; frames];
        for Part { instrument, notes, gain, pan } in &self.parts {
            let (mut player, sides) = (instrument.player(rate), VoiceParams::sides(*pan));
            for note in notes {
                let first = (self.time_of(note.start) * f64::from(rate)).round() as usize;
                player.play(note, self.time_of(note.length), |index, [left, right]| {
                    let at = if self.is_loop { (first + index) % frames } else { first + index };
                    if let Some(frame) = mix.get_mut(at) {
                        frame[0] += left * gain * sides[0];
                        frame[1] += right * gain * sides[1];
                    }
                })?;
            }
        }
        keep_under(mix.as_flattened_mut());
        Pcm::new(rate, 2, mix.into_flattened())
    }

    pub(crate) fn check(&self) -> Checked {
        check("tempo", self.tempo, 1.0..=10_000.0)?;
        check("number of beats", self.beats, 0.001..=1e6)?;
        for part in &self.parts {
            part.instrument.check()?;
            check("gain", part.gain, GAIN)?;
            check("pan", part.pan, -1.0..=1.0)?;
            for note in &part.notes {
                check("start of a note", note.start, 0.0..=self.beats)?;
                check("length of a note", note.length, 0.0..=1e6)?;
                check("pitch of a note", note.pitch, 0..=127)?;
                check("velocity of a note", note.velocity, SHARE)?;
            }
        }
        check("length in seconds", self.last_sound() as f32, SECONDS)
    }

    fn last_sound(&self) -> f64 {
        let ends = self.parts.iter().flat_map(|Part { instrument, notes, .. }| {
            notes.iter().map(|note| self.time_of(note.start + note.length) + instrument.release())
        });
        ends.fold(self.seconds(), f64::max)
    }

    fn time_of(&self, beats: f32) -> f64 {
        f64::from(beats) * 60.0 / f64::from(self.tempo)
    }
}
