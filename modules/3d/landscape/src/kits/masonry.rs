//! Dressed stones, which all architecture is made of.

use serde::{Deserialize, Serialize};
use warpweft_options::options;
use warpweft_procgen::{Noise, Random, Simplex};
use warpweft_runtime::math::{Affine3A, Vec2, Vec3, smoothstep, vec2, vec3};

use super::shape::{Point, Shape, normal_of, turned};
use crate::Tint;

/// How far foundations reach into the ground, in metres.
pub(super) const FOOTING: f32 = 0.8;

/// How masonry looks.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stonework {
    /// The mean colour of its blocks.
    #[default(Tint(0xc2c1b8))]
    pub color: Tint,
    /// How much they differ.
    #[default(0.65)]
    #[range(0.0..=1.0)]
    pub variety: f32,
    /// How much of it is overgrown.
    #[default(0.4)]
    #[range(0.0..=1.0)]
    pub moss: f32,
    /// The moss's colour.
    #[default(Tint(0x6f9a50))]
    pub moss_color: Tint,
}

pub(super) struct Mason {
    pub shape: Shape,
    pub random: Random,
    stone: Stonework,
    patches: Simplex,
}

impl Mason {
    pub(super) fn new(seed: u64, stone: Stonework) -> Self {
        let (random, patches) = (Random::new(seed), Simplex::new(seed));
        Self { shape: Shape::default(), random, stone, patches }
    }

    /// The colour of one more block: lighter or darker, and warmer or cooler.
    pub(super) fn quarry(&mut self) -> Vec3 {
        let warmth = vec3(0.04, 0.0, -0.06) * self.random.within::<f32>(-1.0..1.0);
        let change = warmth + self.random.within::<f32>(-0.2..0.1);
        self.stone.color.rgb() * (1.0 + change * self.stone.variety)
    }

    /// Moss grows in patches, near the ground and on what faces up.
    pub(super) fn weathered(&self, place: Vec3, up: f32, color: Vec3) -> Point {
        let damp = 0.45 * smoothstep(1.4, 0.0, place.y) * (1.0 - up.max(0.0)) + 0.3 * up.max(0.0);
        let growth = self.patches.at(place * 0.55) * 0.55 + damp + self.stone.moss;
        let moss = smoothstep(0.62, 1.02, growth) * smoothstep(0.0, 0.1, self.stone.moss);
        Point(place, color.lerp(self.stone.moss_color.rgb(), moss * 0.85))
    }

    pub(super) fn facet(&mut self, corners: &[(Vec3, Vec3)]) {
        let up = normal_of(corners.iter().map(|it| it.0)).y;
        let points: Vec<_> = corners.iter().map(|it| self.weathered(it.0, up, it.1)).collect();
        self.shape.facet(&points);
    }

    /// A stone with a convex, counter-clockwise outline in x and y. Its two faces are bevelled, and the
    /// bevels darken towards the joint, which is what shows the courses in flat light.
    pub(super) fn slab(&mut self, outline: [Vec2; 4], depth: f32, at: Affine3A) {
        let (color, middle) = (self.quarry(), outline.iter().sum::<Vec2>() / 4.0);
        let least = outline[0].distance(outline[1]).min(outline[1].distance(outline[2]));
        let bevel = (least.min(depth) * 0.13).min(0.06);
        let inset =
            outline.map(|it| it.move_towards(middle, bevel * self.random.within::<f32>(1.1..2.0)));
        let (face, joint) = (depth / 2.0, depth / 2.0 - bevel);
        let layers = [(inset, -face, 1.0), (outline, -joint, 0.74), (outline, joint, 0.74)];
        let [back, behind, before, front] = [layers[0], layers[1], layers[2], (inset, face, 1.0)]
            .map(|(ring, z, light)| {
                ring.map(|it| (at.transform_point3(it.extend(z)), color * light))
            });
        self.facet(&front);
        self.facet(&[back[3], back[2], back[1], back[0]]);
        for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            self.facet(&[back[from], back[to], behind[to], behind[from]]);
            self.facet(&[before[from], before[to], front[to], front[from]]);
            let side = [behind[from], behind[to], before[to], before[from]];
            self.facet(&side.map(|(place, _)| (place, color * 0.96)));
        }
    }

    /// An upright block from `low` to `high`, set a little in or out.
    pub(super) fn block(&mut self, low: Vec2, high: Vec2, depth: f32) {
        let proud = Vec3::Z * self.random.within::<f32>(-0.02..0.02) * depth.min(1.0);
        self.slab(rectangle(low, high), depth, Affine3A::from_translation(proud));
    }

    /// Stones that lie half sunk about a place, within `spread` of it.
    pub(super) fn rubble(&mut self, count: u32, center: Vec3, spread: Vec2, size: f32) {
        for _ in 0..count {
            let (offset, random) = (self.random.in_disc() * spread, &mut self.random);
            let half =
                vec2(random.within::<f32>(0.35..0.6), random.within::<f32>(0.22..0.32)) * size;
            let lie = turned(Vec3::Y, random.fraction())
                * turned(random.direction_3d(), random.within::<f32>(0.0..0.07));
            let place = center + vec3(offset.x, half.y * 0.45, offset.y);
            let at = Affine3A::from_rotation_translation(lie, place);
            self.slab(rectangle(-half, half), size * 0.65, at);
        }
    }

    /// The share of its height that is left of a ruin, `x` metres along it.
    pub(super) fn skyline(&self, x: f32, ruin: f32) -> f32 {
        let loss = 0.6 + 0.75 * self.patches.at(vec2(x * 0.17, 40.0));
        1.0 - (ruin * loss * 1.3).clamp(0.0, 0.9)
    }

    /// Cuts a run into about `count` lengths. Odd courses start with a half, so that joints stagger.
    pub(super) fn joints(&mut self, [from, to]: [f32; 2], count: u32, course: u32) -> Vec<f32> {
        let step = (to - from) / count as f32;
        let stagger = (course % 2) as f32 / 2.0;
        let inner = (1..count + course % 2).map(|index| {
            from + step * (index as f32 - stagger + self.random.within::<f32>(-0.16..0.16))
        });
        [from].into_iter().chain(inner).chain([to]).collect()
    }
}

pub(super) fn rectangle(low: Vec2, high: Vec2) -> [Vec2; 4] {
    [low, vec2(high.x, low.y), high, vec2(low.x, high.y)]
}

/// How many things of about `size` fill a length. A long run gets larger ones, and so has a bounded cost.
pub(super) fn how_many(length: f32, size: f32) -> u32 {
    (length / size).round().clamp(1.0, 48.0) as u32
}
