//! What turns a note into samples.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::wavetable::{Cycle, Wavetable};
use super::{Note, Zone, sampler};
use crate::error::{Checked, SECONDS, SHARE, check, check_some};

/// How a note's level moves. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Envelope {
    /// The rise from silence to 1.
    pub attack: f32,
    /// The fall from there to the sustain.
    pub decay: f32,
    /// The level that it keeps while it is held.
    pub sustain: f32,
    /// The fall to silence from wherever it is when it is let go.
    pub release: f32,
}

impl Envelope {
    /// An envelope with these fields.
    pub const fn new(attack: f32, decay: f32, sustain: f32, release: f32) -> Self {
        Self { attack, decay, sustain, release }
    }

    fn level(&self, time: f32, held: f32) -> f32 {
        // Falls are curved, since the ear hears a straight one as sudden at its end.
        let left = |time: f32, of: f32| if time < of { (1.0 - time / of).powi(2) } else { 0.0 };
        let pressed = match time.min(held) {
            time if time < self.attack => time / self.attack,
            time => self.sustain + (1.0 - self.sustain) * left(time - self.attack, self.decay),
        };
        if time < held { pressed } else { pressed * left(time - held, self.release) }
    }
}

/// A synthesiser or a sampler. A clone shares its data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Instrument {
    source: Source,
    envelope: Envelope,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Source {
    Synthesiser(Wavetable),
    Sampler(Arc<[Zone]>),
}

impl Instrument {
    /// A synthesiser that repeats one cycle of a wave, of any length. It keeps 128 harmonics, less those
    /// that a note would take past half the sample rate.
    pub fn wavetable(cycle: &[f32]) -> Self {
        Self::new(Source::Synthesiser(Wavetable::of_cycle(cycle)))
    }

    /// The same, for a wave that is given as the strength of each harmonic, from the fundamental up.
    pub fn harmonics(strengths: &[f32]) -> Self {
        Self::new(Source::Synthesiser(Wavetable::of_harmonics(strengths)))
    }

    /// A sampler. A note takes the zone whose keys are nearest its pitch, and among those the one
    /// whose velocity is nearest its own. The recording is resampled to the pitch, and plays once.
    pub fn sampler(zones: impl IntoIterator<Item = Zone>) -> Self {
        Self::new(Source::Sampler(zones.into_iter().collect()))
    }

    fn new(source: Source) -> Self {
        Self { source, envelope: Envelope::new(0.002, 0.0, 1.0, 0.1) }
    }

    /// Sets the envelope. By default a note rises in 2 ms, holds, and falls in 100 ms.
    #[must_use]
    pub fn with_envelope(self, envelope: Envelope) -> Self {
        Self { envelope, ..self }
    }

    pub(super) fn check(&self) -> Checked {
        let Envelope { attack, decay, sustain, release } = self.envelope;
        check("attack", attack, SECONDS)?;
        check("decay", decay, SECONDS)?;
        check("sustain", sustain, SHARE)?;
        check("release", release, SECONDS)?;
        match &self.source {
            Source::Synthesiser(table) => table.check(),
            Source::Sampler(zones) => {
                check_some("zones", zones)?;
                zones.iter().try_for_each(Zone::check)
            }
        }
    }

    pub(super) fn release(&self) -> f64 {
        self.envelope.release.into()
    }

    pub(super) fn player(&self, rate: u32) -> Player<'_> {
        Player { instrument: self, rate, cycles: BTreeMap::new(), tuned: BTreeMap::new() }
    }
}

/// An instrument at one rate, with what it has worked out for each pitch so far.
pub(super) struct Player<'a> {
    instrument: &'a Instrument,
    rate: u32,
    cycles: BTreeMap<u8, Cycle>,
    /// By zone and pitch.
    tuned: BTreeMap<(usize, u8), Vec<[f32; 2]>>,
}

impl Player<'_> {
    /// Gives `put` each frame of a note that is held for `held` seconds, with its index.
    pub(super) fn play(
        &mut self,
        note: &Note,
        held: f64,
        mut put: impl FnMut(usize, [f32; 2]),
    ) -> Checked {
        let (Instrument { source, envelope }, rate) = (self.instrument, self.rate);
        let frames = ((held + self.instrument.release()) * f64::from(rate)) as usize;
        let shape = |(index, frame): (usize, [f32; 2])| {
            let level = note.velocity * envelope.level(index as f32 / rate as f32, held as f32);
            put(index, frame.map(|sample| sample * level));
        };
        match source {
            Source::Synthesiser(table) => {
                let cycle =
                    self.cycles.entry(note.pitch).or_insert_with(|| table.cycle(note.pitch, rate));
                (0..frames).map(|index| (index, [cycle.at(index); 2])).for_each(shape);
            }
            Source::Sampler(zones) => {
                let zone = sampler::nearest(zones, note);
                let tuned = match self.tuned.entry((zone, note.pitch)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(zones[zone].tuned(note.pitch, rate)?),
                };
                tuned.iter().copied().take(frames).enumerate().for_each(shape);
            }
        }
        Ok(())
    }
}
