//! Bursts of specks. With one random source and a rising `progress`, they are the frames of one burst.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use warpweft_procgen::Random;
use warpweft_runtime::math::sin_cos;
use warpweft_stage::Color;

use super::Brush;

impl Brush<'_> {
    /// Small clouds that roll out along the ground to the radius, rise and shrink, as `progress` goes
    /// from 0 to 1.
    pub fn dust(
        &mut self,
        center: Vec2,
        radius: f32,
        progress: f32,
        tones: &[Color],
        random: &mut Random,
    ) {
        let travel = 0.35 + 0.65 * slowing(progress);
        let swell = 0.7 + 1.3 * progress - 2.0 * progress * progress;
        let start = Random::new(random.bits());
        // A tone at a time over all the clouds, so that they run together and do not look like pebbles.
        for (coat, &tone) in tones.iter().enumerate() {
            let (inset, mut random) = (0.6 * coat as f32 / tones.len() as f32, start.clone());
            for way in self.ways(radius, progress, &mut random) {
                let (far, size) = (random.within(0.45..0.85_f32), random.within(0.15..0.28_f32));
                let ground = way * far * travel / vec2(1.0, super::GROUND);
                let middle =
                    ground - vec2(0.0, size * progress) + self.style.light * size * swell * inset;
                self.disc(center + middle * radius, size * swell * (1.0 - inset) * radius, tone);
            }
        }
    }

    /// Streaks that fly out to the radius, shorten and cool, as `progress` goes from 0 to 1.
    pub fn sparks(
        &mut self,
        center: Vec2,
        radius: f32,
        progress: f32,
        tones: &[Color],
        random: &mut Random,
    ) {
        let hot = ((1.0 - 0.6 * progress) * tones.len() as f32).ceil() as usize;
        let tones = &tones[..hot.min(tones.len())];
        for way in self.ways(radius, progress, random) {
            let flight = way * radius * random.within(0.6..1.0_f32) / vec2(1.0, self.style.squash);
            let head = 0.35 + 0.65 * slowing(progress);
            let tail = head - 0.35 * (1.0 - progress);
            self.streak(center + flight * tail, center + flight * head, 1.0, tones);
        }
    }

    /// Directions that are spread round the circle, with more for a larger burst.
    fn ways(
        &self,
        radius: f32,
        progress: f32,
        random: &mut Random,
    ) -> impl Iterator<Item = Vec2> + use<> {
        let is_seen = radius > 0.0 && (0.0..1.0).contains(&progress);
        let count = if is_seen {
            ((radius * 0.6).clamp(4.0, 24.0) * self.style.density).round()
        } else {
            0.0
        };
        let mut random = Random::new(random.bits());
        let turn = random.fraction();
        (0..count as u32).map(move |index| {
            let (y, x) =
                sin_cos(TAU * (turn + (index as f32 + random.within(0.0..0.6_f32)) / count));
            vec2(x, y)
        })
    }
}

fn slowing(progress: f32) -> f32 {
    progress * (2.0 - progress)
}
