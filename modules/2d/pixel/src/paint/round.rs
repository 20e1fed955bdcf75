//! Shapes about a centre. A squashed brush flattens all of them.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, vec2};
use warpweft_procgen::Random;
use warpweft_runtime::math::{atan2, sin, sin_cos};
use warpweft_stage::{Color, Rect};

use super::Brush;

impl Brush<'_> {
    /// A flat disc. [On the ground](Self::on_ground) it is a 2:1 ellipse.
    pub fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        self.dot(center, radius, &[color]);
    }

    /// A ball, with a highlight toward the light and a crescent of shadow away from it.
    pub fn dot(&mut self, center: Vec2, radius: f32, tones: &[Color]) {
        let light = self.style.light;
        self.around(center, radius, tones, |offset| ball(offset / radius, light));
    }

    /// A lumpy ball that stays within the radius, as a stone or a drop.
    pub fn blob(&mut self, center: Vec2, radius: f32, tones: &[Color], random: &mut Random) {
        let (light, phases) = (self.style.light, [(); 3].map(|()| random.within(0.0..TAU)));
        self.around(center, radius, tones, |offset| {
            let angle = atan2(offset.y, offset.x);
            let lumps = 0.05 * sin(2.0 * angle + phases[0])
                + 0.07 * sin(3.0 * angle + phases[1])
                + 0.04 * sin(5.0 * angle + phases[2]);
            ball(offset / (radius * (0.84 + lumps)), light)
        });
    }

    /// A heap of balls within the radius, as smoke or the crown of a tree. Each is lit by itself, and the
    /// heap as a whole.
    pub fn puff(&mut self, center: Vec2, radius: f32, tones: &[Color], random: &mut Random) {
        const LOBES: usize = 7;
        let (light, turn) = (self.style.light, random.within(0.0..TAU));
        let mut lobes: [(Vec2, f32); LOBES + 1] = std::array::from_fn(|lobe| {
            let size = random.within(0.36..0.48_f32);
            let (y, x) = sin_cos(turn + TAU * lobe as f32 / LOBES as f32);
            if lobe == LOBES { (light * 0.1, 0.52) } else { (vec2(x, y) * (1.0 - size), size) }
        });
        // What is nearer to the light lies in front, so that its shadow parts it from the next.
        lobes.sort_unstable_by(|a, b| b.0.dot(light).total_cmp(&a.0.dot(light)));
        self.around(center, radius, tones, |offset| {
            let point = offset / radius;
            let own = lobes.iter().find_map(|&(at, size)| ball((point - at) / size, light))?;
            Some(0.6 * own + 0.4 * ball(point, light)? + 0.04)
        });
    }

    /// A band inside a circle, lighter on the side of the light.
    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, tones: &[Color]) {
        let (light, squash) = (self.style.light, self.style.squash);
        // The hole is an ellipse of its own, so that a squashed ring has no gaps.
        let hole = vec2(radius - width, radius - width * squash);
        if width.is_finite() {
            self.around(center, radius, tones, |offset| {
                let is_in_hole = hole.min_element() > 0.0 && (offset / hole).length_squared() < 1.0;
                (!is_in_hole && offset.length() < radius)
                    .then(|| 0.55 + 0.35 * offset.normalize_or_zero().dot(light))
            });
        }
    }

    /// The crescent that a blade sweeps. It is thin and dark at the first angle, and widest and lightest
    /// near the second, which may be the lesser. Angles are radians, clockwise from the x axis.
    pub fn arc(
        &mut self,
        center: Vec2,
        radius: f32,
        width: f32,
        angles: Range<f32>,
        tones: &[Color],
    ) {
        const WIDEST_AT: f32 = 0.8;
        let sweep = angles.end - angles.start;
        if !(width.is_finite() && sweep.is_finite()) {
            return;
        }
        self.around(center, radius, tones, |offset| {
            let turned = (atan2(offset.y, offset.x) - angles.start) * sweep.signum();
            let along = turned.rem_euclid(TAU) / sweep.abs().min(TAU);
            let taper = (along / WIDEST_AT).min(((1.0 - along) / (1.0 - WIDEST_AT)).sqrt());
            let inward = (radius - offset.length()) / (width * taper).max(width.min(1.0));
            (along <= 1.0 && (0.0..1.0).contains(&inward))
                .then_some(0.35 + 0.75 * along - 0.45 * inward)
        });
    }

    /// `shade` gets each pixel's offset from the centre, as it would be with no squash.
    fn around(
        &mut self,
        center: Vec2,
        radius: f32,
        tones: &[Color],
        shade: impl Fn(Vec2) -> Option<f32>,
    ) {
        let stretch = vec2(1.0, self.style.squash);
        let bounds = Rect { min: center - radius / stretch, max: center + radius / stretch };
        self.fill(bounds, tones, |point| shade((point - center) * stretch));
    }
}

/// How light a ball of radius 1 is at a point, if that is on it.
fn ball(point: Vec2, light: Vec2) -> Option<f32> {
    let height_squared = 1.0 - point.length_squared();
    let sun = (light * 0.6).extend(0.8);
    (height_squared > 0.0).then(|| 1.0 - point.extend(height_squared.sqrt()).distance(sun) / 1.7)
}
