//! Flocks that cross the sky. The world is cut into lanes, and an endless line of them flies along each.

use glam::{Vec2, vec2};
use warpweft_climate::DAY_MINUTES;
use warpweft_options::options;
use warpweft_procgen::Random;
use warpweft_stage::{Canvas, Color};

use super::air::{Air, length, pen, speed, time, wave};
use super::brush::{Picture, frame};

/// Birds in a V, with their shadows. A flock that has come into view flies on, though night falls.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Birds {
    /// The most in a flock, up to 32.
    #[default(6)]
    pub limit: u8,
    /// The time from flock to flock, in each lane of 160 pixels.
    #[default(16.0)]
    pub seconds: f32,
    /// How fast they fly.
    #[default(38.0)]
    pub speed: f32,
    /// How far above their shadows.
    #[default(44.0)]
    pub height: f32,
    /// The feathers, their shade, the tips of the wings, and the beak.
    #[default([0xf7f4ea, 0xccd3e0, 0x98a2bc, 0xf0a845].map(Color::hex))]
    pub colors: [Color; 4],
    /// The colour of a shadow.
    #[default(Color::rgba(20, 24, 52, 60))]
    pub shadow: Color,
    /// Where they come in the world layer.
    #[default(30.0)]
    pub depth: f32,
    /// Where their shadows do.
    #[default(0.5)]
    pub shadow_depth: f32,
}

#[rustfmt::skip]
const UP: &Picture = &[
    ".2.......2.",
    ".10.....01.",
    "..100.001..",
    "....0003...",
    "...111.....",
    "...........",
];
#[rustfmt::skip]
const ARCHED: &Picture = &[
    "...........",
    ".100...001.",
    "21.00.00.12",
    "....0003...",
    "...111.....",
    "...........",
];
#[rustfmt::skip]
const DOWN: &Picture = &[
    "...........",
    "...........",
    "...00.0....",
    "..000003...",
    ".10111.01..",
    ".2......2..",
];
/// Two beats, and a glide.
const FLIGHT: [&Picture; 12] =
    [UP, ARCHED, DOWN, ARCHED, UP, ARCHED, DOWN, ARCHED, ARCHED, ARCHED, ARCHED, ARCHED];
const FRAMES_A_SECOND: f32 = 8.0;

const LANE: f32 = 160.0;
const MOST_LANES: usize = 64;
/// From a bird to the next along its arm of the V.
const RANK: Vec2 = vec2(-13.0, 7.0);

struct Flock {
    leader: Vec2,
    /// 1 to the right, and -1 to the left.
    heading: f32,
    random: Random,
}

impl Birds {
    pub(super) fn draw(&self, air: &Air, canvas: &mut Canvas) {
        let shadow = (self.shadow_depth, vec2(0.25, 1.0) * length(self.height), [self.shadow; 4]);
        for (depth, offset, colors) in [shadow, (self.depth, Vec2::ZERO, self.colors)] {
            let mut pen = pen(canvas, depth);
            let mut brush = air.brush(pen.quads(None));
            for Flock { leader, heading, mut random } in self.flocks(air) {
                let most = self.limit.min(32);
                let count = f32::from(random.within(most.div_ceil(2)..=most)) * air.kept;
                // The flock keeps to the grid as one, so that its birds do not jostle.
                let leader = if air.snaps { leader.floor() } else { leader };
                for number in 0..count.ceil() as u8 {
                    let side = if number % 2 == 0 { 1.0 } else { -1.0 };
                    let place = RANK * vec2(heading, side) * f32::from(number.div_ceil(2));
                    let (_, beat) =
                        air.round(FLIGHT.len() as f32 / FRAMES_A_SECOND, random.fraction());
                    let picture = frame(&FLIGHT, beat * FRAMES_A_SECOND);
                    brush.stamp(leader + place + offset.round(), picture, &colors, heading < 0.0);
                }
            }
        }
    }

    fn flocks(&self, air: &Air) -> impl Iterator<Item = Flock> {
        let speed = speed(self.speed).max(1.0);
        let gap = f64::from((speed * time(self.seconds)).max(LANE));
        let near = air.near(length(self.height) + f32::from(self.limit.min(32)) * 7.0 + 12.0);
        let flown = air.now * f64::from(speed);
        let lanes = (near.min.y / LANE).floor() as i32..=(near.max.y / LANE).floor() as i32;
        lanes.take(MOST_LANES).flat_map(move |lane| {
            let heading = if lane % 2 == 0 { 1.0 } else { -1.0 };
            // Along the heading, from the edge at which they come in.
            let [entry, exit] =
                if heading > 0.0 { [near.min.x, near.max.x] } else { [-near.max.x, -near.min.x] };
            let [first, last] =
                [entry, exit].map(|edge| ((f64::from(edge) - flown) / gap).floor() as i64);
            (first..=last).take(MOST_LANES).filter_map(move |number| {
                let mut random =
                    air.random.named("birds").stream(lane as u64).stream(number as u64);
                let along = (flown + (number as f64 + f64::from(random.fraction())) * gap) as f32;
                let y = (lane as f32 + random.fraction()) * LANE + 6.0 * wave(along / 400.0);
                let flies =
                    (entry..exit).contains(&along) && was_fair(air, (along - entry) / speed);
                flies.then_some(Flock { leader: vec2(along * heading, y), heading, random })
            })
        })
    }
}

/// Whether it was day, with a clear sky, some seconds ago.
fn was_fair(air: &Air, ago: f32) -> bool {
    let (mut day, local) = (air.climate.day.clone(), &air.climate.local);
    let minutes = day.elapsed() - f64::from(ago * day.rate());
    let weather = local.forced.unwrap_or_else(|| air.climate.forecast.at(&local.place, minutes));
    day.set(0, minutes.rem_euclid(DAY_MINUTES.into()) as f32).is_ok()
        && day.night() < 0.25
        && weather.intensity() < 0.25
}
