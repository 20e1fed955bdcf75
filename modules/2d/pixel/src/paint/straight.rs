//! Shapes between two points. Both ends' pixels are painted.

use glam::{Vec2, Vec2Swizzles};
use warpweft_stage::{Color, Rect};

use super::Brush;

impl Brush<'_> {
    /// A rod, lighter along the side that faces the light. At a width of 1 it has one pixel for each step
    /// of its longer side, and so no doubled corners.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, tones: &[Color]) {
        self.stroke([from, to], width, tones, |_| 1.0, |_, lit| 0.5 + 0.4 * lit);
    }

    /// The trail of something fast: thin and dark at the tail, and wide and light at the head.
    pub fn streak(&mut self, tail: Vec2, head: Vec2, width: f32, tones: &[Color]) {
        let taper = |along: f32| along.min(0.4 + 4.0 * (1.0 - along)) * 1.15;
        self.stroke([tail, head], width, tones, taper, |along, lit| 1.1 * along - 0.25 * lit.abs());
    }

    /// A pointed splinter with two facets, one lit and one in shadow.
    pub fn shard(&mut self, base: Vec2, tip: Vec2, width: f32, tones: &[Color]) {
        let taper = |along: f32| (0.3 + along / 0.4).min((1.0 - along) / 0.7);
        let facets = |along: f32, lit: f32| 0.2 + 0.3 * along + if lit >= 0.0 { 0.45 } else { 0.0 };
        self.stroke([base, tip], width, tones, taper, facets);
    }

    /// `taper` gives the share of the width at a share of the length. `shade` gets that share, and the
    /// place across the stroke, from -1 at the unlit edge to 1 at the lit one.
    fn stroke(
        &mut self,
        ends: [Vec2; 2],
        width: f32,
        tones: &[Color],
        taper: impl Fn(f32) -> f32,
        shade: impl Fn(f32, f32) -> f32,
    ) {
        if !(ends.iter().all(|end| end.is_finite()) && width.is_finite() && width > 0.0) {
            return;
        }
        let [from, to] = ends.map(|end| end.floor() + 0.5);
        let bounds =
            Rect { min: from.min(to) - width.max(1.0), max: from.max(to) + width.max(1.0) };

        // From here on x is the longer side, and the stroke is one run of pixels in each column.
        let is_steep = (to - from).y.abs() > (to - from).x.abs();
        let turned = |point: Vec2| if is_steep { point.yx() } else { point }.as_dvec2();
        let (start, span) = (turned(from), turned(to) - turned(from));
        let slope = if span.x == 0.0 { 0.0 } else { span.y / span.x };
        let slant = (1.0 + slope * slope).sqrt() as f32;
        let light = turned(self.style.light);
        let lit_side = (light.y - light.x * slope).signum() as f32;

        self.fill(bounds, tones, |point| {
            let offset = turned(point) - start;
            let along = if offset.x == span.x { 1.0 } else { (offset.x / span.x) as f32 };
            let run = (1.0 + (width * taper(along).min(1.0) - 1.0).max(0.0) * slant).round();
            let (half, beside) = (run / 2.0, (offset.y - (offset.x * slope).round()) as f32);
            // A run of an even length has its extra pixel on the far side.
            let across = beside - if run % 2.0 == 0.0 { 0.5 } else { 0.0 };
            ((0.0..=1.0).contains(&along) && across.abs() < half)
                .then(|| shade(along, lit_side * across / half))
        });
    }
}
