//! A tune for each place, over broken chords.

use warpweft::audio::{Envelope, Instrument, Note, Part, Score};
use warpweft::prelude::*;

use crate::Place;

struct Piece {
    tempo: f32,
    /// The steps of a bar's chord that are played in turn, half a beat each: 0 is its root, 1 its third,
    /// 2 its fifth, 3 its octave and so on.
    figure: &'static [u8],
    /// Each bar's root, and the semitones up to its third.
    chords: &'static [(u8, u8)],
    /// A pitch and a length for each note. A pitch of 0 is a rest.
    tune: &'static [(u8, f32)],
    /// The strengths of the harmonics of the tune's instrument.
    voice: &'static [f32],
}

#[rustfmt::skip]
const PIECES: [Piece; 3] = [
    Piece {
        tempo: 108.0,
        figure: &[0, 2, 3, 4, 3, 2, 3, 2],
        chords: &[(43, 4), (48, 4), (43, 4), (50, 4), (52, 3), (48, 4), (50, 4), (43, 4)],
        tune: &[
            (71, 1.5), (74, 0.5), (79, 1.0), (78, 0.5), (74, 0.5),   (76, 1.5), (72, 0.5), (67, 2.0),
            (71, 0.5), (72, 0.5), (74, 1.0), (71, 1.0), (67, 1.0),   (69, 3.0), (0, 1.0),
            (71, 1.5), (76, 0.5), (79, 1.0), (83, 1.0),              (81, 1.0), (79, 0.5), (76, 0.5), (72, 2.0),
            (74, 1.0), (78, 0.5), (81, 0.5), (78, 1.0), (69, 1.0),   (67, 3.0), (0, 1.0),
        ],
        voice: &[1.0, 0.2, 0.15, 0.02],
    },
    Piece {
        tempo: 84.0,
        figure: &[0, 2, 4, 2, 4, 2],
        chords: &[(53, 4), (50, 3), (46, 4), (48, 4), (45, 3), (48, 4)],
        tune: &[
            (81, 2.0), (84, 1.0),   (86, 1.0), (81, 1.0), (77, 1.0),   (82, 1.5), (81, 0.5), (77, 1.0),
            (79, 3.0),              (76, 1.0), (81, 1.0), (84, 1.0),   (79, 2.0), (76, 1.0),
        ],
        voice: &[1.0, 0.0, 0.0, 0.18],
    },
    Piece {
        tempo: 76.0,
        figure: &[0, 0, 2, 0, 3, 0, 2, 1],
        chords: &[(38, 3), (39, 4), (38, 3), (36, 3)],
        tune: &[
            (0, 1.0), (69, 2.0), (65, 1.0),   (70, 1.5), (67, 0.5), (63, 2.0),
            (0, 1.0), (74, 1.0), (72, 0.5), (69, 1.5),   (67, 2.0), (63, 1.0), (0, 1.0),
        ],
        voice: &[1.0, 0.0, 0.3, 0.0, 0.12],
    },
];

impl Piece {
    fn score(&self) -> Score {
        let lead =
            Instrument::harmonics(self.voice).with_envelope(Envelope::new(0.03, 0.4, 0.55, 0.3));
        let harp = Instrument::harmonics(&[1.0, 0.5, 0.25, 0.1])
            .with_envelope(Envelope::new(0.004, 0.45, 0.1, 0.2));
        let tune = self.tune.iter().scan(0.0, |beat, &(pitch, length)| {
            *beat += length;
            Some((pitch > 0).then(|| Note::new(*beat - length, length * 0.9, pitch, 0.8)))
        });
        let pitches = self.chords.iter().flat_map(|&(root, third)| {
            self.figure
                .iter()
                .map(move |&step| root + step / 3 * 12 + [0, third, 7][usize::from(step % 3)])
        });
        let chords = pitches.zip(0_u8..).map(|(pitch, half)| {
            let is_downbeat = usize::from(half) % self.figure.len() == 0;
            Note::new(f32::from(half) / 2.0, 0.6, pitch, if is_downbeat { 1.0 } else { 0.6 })
        });
        Score::new(self.tempo, (self.chords.len() * self.figure.len()) as f32 / 2.0)
            .with_part(Part::new(harp, chords).with_gain(0.3).with_pan(-0.3))
            .with_part(Part::new(lead, tune.flatten()).with_gain(0.2).with_pan(0.25))
            .with_looping(true)
    }
}

/// Each is named for its place.
pub(super) fn register(sounds: &mut Sounds) -> SystemResult {
    let mut pieces = Place::ALL.into_iter().zip(PIECES);
    Ok(pieces
        .try_for_each(|(place, piece)| sounds.add(place.name(), Sound::score(piece.score())))?)
}
