//! Small things on the wind.

use glam::{Vec2, vec2};
use warpweft_options::options;
use warpweft_runtime::math::{clamp, saturate};
use warpweft_stage::{Canvas, Color};

use super::air::{Air, FURTHEST, Scatter, Speck, length, pen, time, wave};
use super::brush::{Picture, frame, stepped};

/// How a [`Drift`] looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DriftKind {
    /// They tumble down, and lie.
    Leaves,
    /// Tufts that sail far.
    Seeds,
    /// Sparks that rise, and cool from the first colour to the second.
    Embers,
    /// Dust that hangs, and glints.
    Motes,
    /// Flakes that sink.
    Ash,
}

/// One kind of thing that the wind carries. The defaults are those of leaves, and [`new`](Self::new) has
/// others.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drift {
    /// Its pictures.
    #[default(DriftKind::Leaves)]
    pub kind: DriftKind,
    /// How many there are.
    #[default(2.5)]
    pub density: f32,
    /// A light tone and a dark one.
    #[default([Color::hex(0xf0a845), Color::hex(0xb5552f)])]
    pub colors: [Color; 2],
    /// How long each is in the air.
    #[default(5.0)]
    pub seconds: f32,
    /// How long it then lies, which may be 0.
    #[default(3.0)]
    pub lying_seconds: f32,
    /// How far it comes down. One that is negative rises.
    #[default(56.0)]
    pub fall: f32,
    /// How far it swings from side to side.
    #[default(6.0)]
    pub sway: f32,
    /// The share of the wind's speed that it takes.
    #[default(0.7)]
    pub blown: f32,
    /// Where it comes in the world layer.
    #[default(10.0)]
    pub depth: f32,
    /// The same, while it lies.
    #[default(-0.5)]
    pub ground_depth: f32,
}

const LEAF: [&Picture; 4] = [
    &["000.", ".001", "...."],
    &["..0.", ".00.", ".01.", ".1.."],
    &["..00", "1111", "...."],
    &["00..", "001.", ".11."],
];
const SEED: [&Picture; 2] = [&["0.0", ".0.", ".1."], &[".00", ".00", "1.."]];
const MOTE: [&Picture; 4] = [&["1"], &["0"], &["0"], &["1"]];
const ASH: [&Picture; 4] = [&["01"], &["0"], &["0", "1"], &["1"]];
/// How long one takes to appear, and to go.
const FADE: f32 = 0.6;

impl Drift {
    /// One with the numbers and colours that suit its kind.
    pub fn new(kind: DriftKind) -> Self {
        let (density, colors, [seconds, fall, sway, blown]) = match kind {
            DriftKind::Leaves => return Self::default(),
            DriftKind::Seeds => (1.2, [0xfffbea, 0xc2b48a], [8.0, -8.0, 4.0, 1.0]),
            DriftKind::Embers => (6.0, [0xffe08a, 0xe0482c], [3.0, -52.0, 3.0, 0.5]),
            DriftKind::Motes => (6.0, [0xfff3cf, 0xb5a88f], [7.0, 6.0, 4.0, 0.1]),
            DriftKind::Ash => (10.0, [0xbdb7b5, 0x7d7679], [6.0, 48.0, 4.0, 0.5]),
        };
        let colors = colors.map(Color::hex);
        Self {
            kind,
            density,
            colors,
            seconds,
            lying_seconds: 0.0,
            fall,
            sway,
            blown,
            ..Self::default()
        }
    }

    /// `number` tells it from the world's other drifts.
    pub(super) fn draw(&self, number: u64, air: &Air, canvas: &mut Canvas) {
        let (flying, sway) = (time(self.seconds), length(self.sway));
        let fall = length(self.fall.abs()).copysign(self.fall);
        let seconds = flying + clamp(self.lying_seconds, 0.0, 600.0);
        for (lies, depth, reach) in
            [(true, self.ground_depth, 4.0), (false, self.depth, FURTHEST + fall.abs())]
        {
            let scatter = Scatter { density: self.density, seconds, reach: reach + sway };
            let specks = air.scatter(air.random.named("drift").stream(number), scatter);
            let mut pen = pen(canvas, depth);
            let mut brush = air.brush(pen.quads(None));
            for Speck { home, age, mut random } in specks.filter(|it| (it.age >= flying) == lies) {
                let (flown, head_start) = (age.min(flying), random.fraction());
                let swings = flown * random.within(0.3_f32..0.55) + head_start;
                let blown = (air.wind(home, age) * flying * saturate(self.blown))
                    .clamp_length_max(FURTHEST);
                let path = (blown + Vec2::Y * fall) * (1.0 - flown / flying);
                // It is highest at each end of a swing, as a pendulum is.
                let swing = wave(swings);
                let at = home - path + vec2(swing, -0.3 * swing * swing) * sway;

                let picture = match self.kind {
                    DriftKind::Leaves => frame(&LEAF, if lies { 0.0 } else { swings * 12.0 }),
                    DriftKind::Seeds => frame(&SEED, swings * 2.0),
                    DriftKind::Embers => {
                        frame(&[&["0", "1"], &["0"], &["1"]], flown / flying * 2.99)
                    }
                    DriftKind::Motes if air.settings.reduced_effects => MOTE[0],
                    DriftKind::Motes => frame(&MOTE, swings * 4.0),
                    DriftKind::Ash => frame(&ASH, swings * 8.0),
                };
                let opacity = stepped(age.min(seconds - age) / FADE);
                brush.stamp(
                    at,
                    picture,
                    &self.colors.map(|it| it.faded(opacity)),
                    random.chance(0.5),
                );
            }
        }
    }
}
