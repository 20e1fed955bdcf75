//! Rain and snow, seen from above: each drop falls to a place on the ground.

use glam::{Vec2, vec2};
use warpweft_climate::WeatherKind;
use warpweft_options::options;
use warpweft_runtime::math::clamp;
use warpweft_stage::{Canvas, Color};

use super::air::{Air, FURTHEST, Scatter, Speck, length, pen, speed, time, wave};
use super::brush::{Picture, frame, stepped};

/// Streaks that slant with the wind, and splash.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rain {
    /// Drops and splashes, at full intensity.
    #[default(48.0)]
    pub density: f32,
    /// How fast they fall.
    #[default(220.0)]
    pub speed: f32,
    /// How far.
    #[default(72.0)]
    pub fall: f32,
    /// The length of a streak.
    #[default(6.0)]
    pub streak: f32,
    /// How far a drop goes to the right for each pixel down, with no wind. The sum is kept within 1.
    #[default(0.2)]
    pub slant: f32,
    /// The colour of a streak's head, and of a splash.
    #[default(Color::rgba(214, 234, 252, 210))]
    pub color: Color,
    /// Where the streaks come in the world layer.
    #[default(40.0)]
    pub depth: f32,
    /// Where the splashes do.
    #[default(-0.5)]
    pub ground_depth: f32,
}

/// How long a splash lasts.
const SPLASH_SECONDS: f32 = 0.24;

const SPLASH: [&Picture; 3] = [
    &["0.0", ".0.", "..."],
    &["0...0", ".....", ".1.1.", "..1..", "....."],
    &[".111.", "1...1", ".111."],
];

impl Rain {
    pub(super) fn draw(&self, air: &Air, canvas: &mut Canvas) {
        let (speed, streak) = (speed(self.speed).max(1.0), length(self.streak));
        let falling = length(self.fall) / speed;
        let drops = |reach| {
            let density = self.density * air.weather(WeatherKind::Rain);
            air.scatter(
                air.random.named("rain"),
                Scatter { density, seconds: falling + SPLASH_SECONDS, reach },
            )
        };
        let tones = [self.color, self.color.faded(0.5)];

        let mut ground = pen(canvas, self.ground_depth);
        let mut brush = air.brush(ground.quads(None));
        for Speck { home, age, .. } in drops(4.0).filter(|drop| drop.age >= falling) {
            let number = ((age - falling) / SPLASH_SECONDS * 3.0).min(2.0);
            brush.stamp(home, frame(&SPLASH, number), &tones, false);
        }

        let mut sky = pen(canvas, self.depth);
        let mut brush = air.brush(sky.quads(None));
        let near = air.near(streak);
        for Speck { home, age, .. } in
            drops(length(self.fall) + streak).filter(|drop| drop.age < falling)
        {
            let slant = clamp(self.slant + air.wind(home, age).x / speed, -1.0, 1.0);
            let head = home - vec2(slant, 1.0) * speed * (falling - age);
            let head = if air.snaps { head.floor() } else { head };
            if !near.contains(head) {
                continue;
            }
            for back in (0..streak as u16).map(f32::from) {
                let tone = tones[usize::from(back * 2.0 >= streak)];
                brush.dot(head - vec2((slant * (back + 0.5)).trunc(), back), tone);
            }
        }
    }
}

/// Flakes that sway down with the wind, and melt where they land.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snow {
    /// Flakes, at full intensity.
    #[default(36.0)]
    pub density: f32,
    /// How fast they fall.
    #[default(18.0)]
    pub speed: f32,
    /// How far.
    #[default(64.0)]
    pub fall: f32,
    /// How far they sway.
    #[default(3.0)]
    pub sway: f32,
    /// Their colour.
    #[default(Color::hex(0xf4f8ff))]
    pub color: Color,
    /// Where they come in the world layer.
    #[default(40.0)]
    pub depth: f32,
}

const FLAKES: [&Picture; 6] =
    [&["0"], &["1"], &["0"], &["00", "01"], &["0"], &[".1.", "101", ".1."]];
/// How long a flake takes to appear, and to melt.
const MELT: f32 = 0.6;

impl Snow {
    pub(super) fn draw(&self, air: &Air, canvas: &mut Canvas) {
        let (fall, sway) = (length(self.fall), length(self.sway));
        let falling = time(fall / speed(self.speed));
        let density = self.density * air.weather(WeatherKind::Snow);
        let scatter = Scatter { density, seconds: falling + MELT, reach: FURTHEST + fall + sway };
        let mut pen = pen(canvas, self.depth);
        let mut brush = air.brush(pen.quads(None));
        for Speck { home, age, mut random } in air.scatter(air.random.named("snow"), scatter) {
            let (flown, picture) = (age.min(falling), frame(&FLAKES, random.fraction() * 6.0));
            let path =
                (air.wind(home, age) * falling * 0.6).clamp_length_max(FURTHEST) + Vec2::Y * fall;
            let swayed = sway * wave(flown * random.within(0.25_f32..0.5) + random.fraction());
            let at = home - path * (1.0 - flown / falling) + Vec2::X * swayed;
            let color = self.color.faded(stepped(age.min(scatter.seconds - age) / MELT));
            brush.stamp(at, picture, &[color, color.faded(0.6)], false);
        }
    }
}
