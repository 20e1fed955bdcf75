//! Noise over the whole map. procgen's takes `f32` points, which move in steps of 4 mm at 50 km, so
//! this finds the cell in `f64` and takes only its hash from there.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;
use warpweft_options::options;
use warpweft_procgen::PositionHash;
use warpweft_runtime::math::smoothstep;

use crate::check::{self, Checked, within};
use crate::terrain::area::{Area, distance_to_line};

/// Rolling ground or, when it is ridged, mountains.
#[options]
#[derive(Inspect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GroundNoise {
    /// Which of its kind it is.
    pub seed: u64,
    /// About how many metres lie between its largest hills.
    pub wavelength: f32,
    /// Plain noise keeps within this many metres of 0. Ridged noise goes from 0 to this.
    pub height: f32,
    /// How many ever finer copies are summed, from 1 to 16.
    pub octaves: u8,
    /// The strength of each copy over the last's, from 0 to 1.
    pub roughness: f32,
    /// Whether it has sharp crests and smooth hollows.
    pub ridged: bool,
    /// Where it is. With none it is everywhere.
    pub mask: Option<Mask>,
}

impl Default for GroundNoise {
    fn default() -> Self {
        Self::new(0, 200.0, 10.0)
    }
}

impl GroundNoise {
    /// Four octaves of plain noise.
    pub fn new(seed: u64, wavelength: f32, height: f32) -> Self {
        Self { seed, wavelength, height, octaves: 4, roughness: 0.5, ridged: false, mask: None }
    }

    /// Seven octaves of ridged noise.
    pub fn ridged(seed: u64, wavelength: f32, height: f32) -> Self {
        Self { ridged: true, octaves: 7, ..Self::new(seed, wavelength, height) }
    }

    pub(super) fn at(&self, at: DVec2) -> f32 {
        let strength = self.mask.as_ref().map_or(1.0, |mask| mask.at(at));
        if strength == 0.0 {
            return 0.0;
        }
        let hash = PositionHash::new(self.seed);
        let mut at = at / f64::from(self.wavelength);
        let (mut sum, mut total, mut weight, mut crest) = (0.0, 0.0, 1.0, 1.0);
        for _ in 0..self.octaves.clamp(1, 16) {
            // Turned and moved, so that no two lattices line up with each other or with the map.
            at = DVec2::new(0.8 * at.x - 0.6 * at.y + 17.31, 0.6 * at.x + 0.8 * at.y + 5.59);
            let mut value = gradient_noise(&hash, at);
            if self.ridged {
                // Detail gathers on what is high already, as if the hollows had silted up.
                value = (1.0 - value.abs()) * (1.0 - value.abs()) * crest;
                crest = (value * 1.6).min(1.0);
            }
            (sum, total) = (sum + value * weight, total + weight);
            (at, weight) = (at * 2.0, weight * self.roughness);
        }
        sum / total * self.height * strength
    }

    pub(super) fn area(&self) -> Area {
        match &self.mask {
            Some(Mask { line, fall: Some([_, end]), .. }) => {
                Area::of(line.iter().copied()).grown(f64::from(*end))
            }
            _ => Area::EVERYWHERE,
        }
    }

    pub(super) fn check(&self) -> Checked {
        check::length("wavelength", self.wavelength)?;
        check::height("height", self.height)?;
        within("octaves", self.octaves, 1..=16)?;
        within("roughness", self.roughness, 0.0..=1.0)?;
        self.mask.iter().try_for_each(Mask::check).map_err(|error| error.under("mask"))
    }
}

/// A strength from 0 to 1, by the distance from a point or a line. One that rises and then falls
/// is a ring.
#[derive(Inspect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mask {
    /// One point, or a line through several.
    pub line: Vec<DVec2>,
    /// The distances between which it rises from 0 to 1.
    pub rise: Option<[f32; 2]>,
    /// The distances between which it falls to 0.
    pub fall: Option<[f32; 2]>,
}

impl Mask {
    /// One that is 1 everywhere, until it is told to rise or fall.
    pub fn around(line: impl IntoIterator<Item = DVec2>) -> Self {
        Self { line: line.into_iter().collect(), rise: None, fall: None }
    }

    /// Sets [`rise`](Self::rise).
    #[must_use]
    pub fn with_rise(self, from: f32, to: f32) -> Self {
        Self { rise: Some([from, to]), ..self }
    }

    /// Sets [`fall`](Self::fall).
    #[must_use]
    pub fn with_fall(self, from: f32, to: f32) -> Self {
        Self { fall: Some([from, to]), ..self }
    }

    fn at(&self, at: DVec2) -> f32 {
        let distance = distance_to_line(at, &self.line) as f32;
        let passed = |[from, to]: [f32; 2]| smoothstep(from, to, distance);
        self.rise.map_or(1.0, passed) * (1.0 - self.fall.map_or(0.0, passed))
    }

    fn check(&self) -> Checked {
        check::points("line", &self.line, 1)?;
        for (name, span) in [("rise", self.rise), ("fall", self.fall)] {
            let Some([from, to]) = span else { continue };
            within(format_args!("{name}[0]"), from, 0.0..=1e6)?;
            within(format_args!("{name}[1]"), to, from..=1e6)?;
        }
        Ok(())
    }
}

/// From -1 to 1, with features about 1 across.
#[inline]
pub(super) fn gradient_noise(hash: &PositionHash, at: DVec2) -> f32 {
    // A length of the square root of 2 makes the greatest value 1.
    const LONG: f32 = 1.306_562;
    const SHORT: f32 = 0.541_196;
    #[rustfmt::skip]
    const SLOPES: [[f32; 2]; 8] = [
        [LONG, SHORT], [SHORT, LONG], [-LONG, SHORT], [-SHORT, LONG],
        [LONG, -SHORT], [SHORT, -LONG], [-LONG, -SHORT], [-SHORT, -LONG],
    ];
    let ((column, x), (row, y)) = (split(at.x), split(at.y));
    let corner = |right: i32, down: i32| {
        let bits = hash.bits_2d(IVec2::new(column.wrapping_add(right), row.wrapping_add(down)));
        let [along_x, along_y] = SLOPES[bits as usize % 8];
        along_x * (x - right as f32) + along_y * (y - down as f32)
    };
    let fade = |share: f32| share * share * share * (share * (share * 6.0 - 15.0) + 10.0);
    let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
    let across = fade(x);
    mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), fade(y))
}

/// The cell, wrapped, and the place within it. `floor` would be a call on SSE2.
#[inline]
fn split(coordinate: f64) -> (i32, f32) {
    let towards_zero = coordinate as i64;
    let cell = towards_zero.wrapping_sub((towards_zero as f64 > coordinate).into());
    (cell as i32, (coordinate - cell as f64) as f32)
}
