//! Columns: lathed mouldings at both ends of a stack of fluted drums.

use serde::{Deserialize, Serialize};
use warpweft_options::options;
use warpweft_runtime::math::{Affine3A, Vec3, vec2, vec3};

use super::Stonework;
use super::masonry::{FOOTING, Mason, how_many, rectangle};
use super::shape::{Shape, around, turned};

const SIDES: usize = 20;
/// Profiles, as a radius and a height in shaft radii.
const BASE: [(f32, f32); 6] =
    [(1.25, 0.0), (1.4, 0.14), (1.28, 0.32), (1.1, 0.4), (1.18, 0.54), (0.9, 0.68)];
const CAPITAL: [(f32, f32); 6] =
    [(0.75, 0.0), (1.0, 0.1), (0.86, 0.22), (0.95, 0.5), (1.3, 0.82), (1.2, 0.95)];

/// A fluted column.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Column {
    /// Picks one of all such columns.
    #[default(0)]
    pub seed: u64,
    /// When whole, in metres.
    #[default(5.0)]
    #[range(0.5..=60.0)]
    pub height: f32,
    /// The shaft's, in metres. At most an eighth of the height is used.
    #[default(0.42)]
    #[range(0.05..=6.0)]
    pub radius: f32,
    /// How much of it has broken off, and lies beside it.
    #[default(0.0)]
    #[range(0.0..=1.0)]
    pub ruin: f32,
    /// Its colours.
    #[default(Stonework::default())]
    pub stone: Stonework,
}

impl Column {
    pub(super) fn build(&self) -> Shape {
        let mut mason = Mason::new(self.seed, self.stone);
        mason.column(0.0, self.height, self.radius, self.ruin);
        mason.shape
    }
}

impl Mason {
    pub(super) fn column(&mut self, x: f32, height: f32, radius: f32, ruin: f32) {
        let radius = radius.min(height / 8.0);
        let at = |y: f32| Affine3A::from_translation(vec3(x, y, 0.0));
        let square =
            |low: f32, high: f32| rectangle(vec2(-1.45 * radius, low), vec2(1.45 * radius, high));
        self.slab(square(-FOOTING, radius * 0.8), radius * 2.9, at(0.0));
        self.moulding(&BASE, radius, at(radius * 0.8));

        let (foot, neck) = (radius * 1.4, height - radius * 1.35);
        let drums = how_many(neck - foot, radius * 2.6);
        let rise = (neck - foot) / drums as f32;
        let lost = (ruin * self.random.within::<f32>(0.75..1.0) * drums as f32).ceil() as u32;
        let standing = drums.saturating_sub(lost).max(1);
        for drum in 0..standing {
            let radii = [drum, drum + 1].map(|it| radius * (1.0 - 0.16 * it as f32 / drums as f32));
            let is_broken = ruin > 0.0 && drum + 1 == standing;
            self.drum(radii, rise, is_broken, at(foot + rise * drum as f32));
        }
        if ruin == 0.0 {
            self.moulding(&CAPITAL, radius, at(neck - radius * 0.05));
            return self.slab(square(-0.6 * radius, 0.0), radius * 2.9, at(height));
        }
        let fall =
            self.random.within::<f32>(0.15..0.35) + if self.random.chance(0.5) { 0.5 } else { 0.0 };
        for drum in 0..lost.min(2) {
            let out = around(fall) * (radius * 2.6 + rise * 1.25 * drum as f32);
            let heading = turned(Vec3::Y, fall + self.random.within::<f32>(-0.07..0.07));
            let place = vec3(x, radius * 0.55, 0.0) + out;
            let lying =
                Affine3A::from_rotation_translation(heading * turned(Vec3::Z, -0.25), place);
            self.drum([radius * 0.9; 2], rise, drum == 1, lying);
        }
        self.rubble(3, Vec3::X * x, vec2(4.0, 4.0) * radius, radius);
    }

    fn moulding(&mut self, profile: &[(f32, f32)], radius: f32, at: Affine3A) {
        let color = self.quarry();
        self.lathe(profile.len(), 12, at, |section, side| {
            let (out, up) = profile[section];
            let hollow = if out < 1.15 { 0.86 } else { 1.0 };
            ((around(side as f32 / 12.0) * out + Vec3::Y * up) * radius, color * hollow)
        });
    }

    fn drum(&mut self, [low, high]: [f32; 2], rise: f32, is_broken: bool, at: Affine3A) {
        let (color, slant) = (self.quarry(), around(self.random.fraction()));
        let chips: [f32; SIDES] = std::array::from_fn(|_| self.random.within::<f32>(0.0..0.18));
        let corner = |side: usize, is_top: bool| {
            let out = around((side % SIDES) as f32 / SIDES as f32);
            let (flute, light) = if side % 2 == 1 { (0.9, 0.88) } else { (1.0, 1.0) };
            let loss =
                if is_broken { 0.3 + 0.3 * out.dot(slant) + chips[side % SIDES] } else { 0.0 };
            let place = match is_top {
                true => out * high * flute + Vec3::Y * rise * (1.0 - loss),
                false => out * low * flute,
            };
            (at.transform_point3(place), color * light)
        };
        let middle = |y: f32| (at.transform_point3(Vec3::Y * y), color * 0.9);
        for side in 0..SIDES {
            let [a, b] = [side, side + 1].map(|it| corner(it, false));
            let [d, c] = [side, side + 1].map(|it| corner(it, true));
            self.facet(&[a, b, c, d]);
            // The ends show only where a column has come apart.
            if is_broken || at.y_axis.y < 0.5 {
                self.facet(&[d, c, middle(rise * if is_broken { 0.65 } else { 1.0 })]);
                self.facet(&[b, a, middle(0.0)]);
            }
        }
    }

    fn lathe(
        &mut self,
        sections: usize,
        sides: usize,
        at: Affine3A,
        point: impl Fn(usize, usize) -> (Vec3, Vec3),
    ) {
        let mut shape = std::mem::take(&mut self.shape);
        shape.loft(sections, sides, |section, side| {
            let (place, color) = point(section, side);
            self.weathered(at.transform_point3(place), 0.2, color)
        });
        self.shape = shape;
    }
}
