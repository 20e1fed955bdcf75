//! Round arches on columns, with a wall and a cornice over them.

use serde::{Deserialize, Serialize};
use warpweft_options::options;
use warpweft_runtime::math::{Affine3A, Vec2, Vec3, vec2};

use super::Stonework;
use super::masonry::{Mason, how_many};
use super::shape::{Shape, circle};

const VOUSSOIRS: u32 = 11;
const COURSES: u32 = 5;

/// A row of arches.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arcade {
    /// Picks one of all such arcades.
    #[default(0)]
    pub seed: u64,
    /// How many arches there are.
    #[default(4)]
    #[range(1..=32)]
    pub bays: u32,
    /// From one column's centre to the next, in metres.
    #[default(4.0)]
    #[range(1.0..=30.0)]
    pub span: f32,
    /// Of the columns, in metres. The arches add a little over half the span.
    #[default(4.2)]
    #[range(1.0..=40.0)]
    pub height: f32,
    /// Its thickness, in metres.
    #[default(1.0)]
    #[range(0.2..=8.0)]
    pub depth: f32,
    /// The share of the arches that have fallen, and how ragged the top is.
    #[default(0.0)]
    #[range(0.0..=1.0)]
    pub ruin: f32,
    /// Its colours.
    #[default(Stonework::default())]
    pub stone: Stonework,
}

impl Arcade {
    pub(super) fn length(&self) -> f32 {
        self.span * self.bays as f32 + self.depth
    }

    pub(super) fn build(&self) -> Shape {
        let mut mason = Mason::new(self.seed, self.stone);
        // Arches hold each other up, so a row falls from its ends.
        let fallen = (self.ruin * self.bays as f32).round() as u32;
        let from_left = mason.random.within(0..=fallen);
        let whole = from_left..self.bays - (fallen - from_left);
        let column_x = |index: u32| self.span * (index as f32 - self.bays as f32 / 2.0);
        for index in 0..=self.bays {
            let is_held = !whole.is_empty() && (whole.start..=whole.end).contains(&index);
            let ruin = if is_held { 0.0 } else { mason.random.within::<f32>(0.2..0.8) };
            mason.column(column_x(index), self.height, self.depth * 0.42, ruin);
        }
        for bay in 0..self.bays {
            let center = vec2(column_x(bay) + self.span / 2.0, self.height);
            if whole.contains(&bay) {
                self.voussoirs(&mut mason, center, 0..VOUSSOIRS);
                self.spandrels(&mut mason, center);
                continue;
            }
            if !whole.is_empty() && bay == whole.end {
                self.voussoirs(&mut mason, center, VOUSSOIRS - 3..VOUSSOIRS);
            } else if !whole.is_empty() && bay + 1 == whole.start {
                self.voussoirs(&mut mason, center, 0..3);
            }
            let spread = vec2(self.span / 2.0, self.depth + 1.2);
            mason.rubble(6, Vec3::X * center.x, spread, self.span * 0.22);
        }
        mason.shape
    }

    /// They count from the right.
    fn voussoirs(&self, mason: &mut Mason, center: Vec2, which: std::ops::Range<u32>) {
        for index in which {
            let key = if index == VOUSSOIRS / 2 { 1.0 } else { 0.0 };
            let (inner, outer) = (self.span * (0.385 - 0.01 * key), self.span * (0.5 + 0.04 * key));
            let [from, to] =
                [index, index + 1].map(|it| circle(it as f32 / VOUSSOIRS as f32 / 2.0));
            let outline = [from * inner, from * outer, to * outer, to * inner];
            let at = Affine3A::from_translation(center.extend(0.0));
            mason.slab(outline, self.depth * (1.0 + 0.14 * key), at);
        }
    }

    /// Courses that are cut to the back of the arch, and then the cornice.
    fn spandrels(&self, mason: &mut Mason, center: Vec2) {
        let (half, rise) = (self.span / 2.0, self.span * 0.6 / COURSES as f32);
        let arch_at = |y: f32| (half * half * 0.92 - y * y).max(0.0).sqrt();
        let at = Affine3A::from_translation(center.extend(0.0));
        for course in 0..=COURSES {
            let is_cornice = course == COURSES;
            let low = rise * course as f32;
            let high = low + rise * if is_cornice { 0.6 } else { 1.0 };
            let (depth, start) = (self.depth * if is_cornice { 1.25 } else { 0.84 }, arch_at(high));
            for side in [-1.0, 1.0] {
                let joints = mason.joints([start, half], how_many(half - start, rise * 2.0), 0);
                for (index, run) in joints.windows(2).enumerate() {
                    let x = center.x + side * (run[0] + run[1]) / 2.0;
                    if low > self.span * 0.85 * mason.skyline(x, self.ruin * 0.75) {
                        continue;
                    }
                    let foot = if index == 0 { arch_at(low).min(run[1] - 0.01) } else { run[0] };
                    let corners = [(foot, low), (run[1], low), (run[1], high), (run[0], high)];
                    let [a, b, c, d] = corners.map(|(x, y)| vec2(x * side, y));
                    mason.slab(if side > 0.0 { [a, b, c, d] } else { [b, a, d, c] }, depth, at);
                }
            }
        }
    }
}
