//! Straight masonry: a block, a wall and a floor.

use serde::{Deserialize, Serialize};
use warpweft_options::options;
use warpweft_runtime::math::{Affine3A, Vec3, smoothstep, vec2, vec3};

use super::Stonework;
use super::masonry::{FOOTING, Mason, how_many, rectangle};
use super::shape::{Shape, turned};

/// One dressed stone: a step, a bench or a lintel. It has no foundation.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Block {
    /// Picks its tint and moss.
    #[default(0)]
    pub seed: u64,
    /// Along x, in metres.
    #[default(1.0)]
    #[range(0.02..=200.0)]
    pub width: f32,
    /// In metres.
    #[default(1.0)]
    #[range(0.02..=200.0)]
    pub height: f32,
    /// Along z, in metres.
    #[default(1.0)]
    #[range(0.02..=200.0)]
    pub depth: f32,
    /// How far it has tipped and sunk.
    #[default(0.0)]
    #[range(0.0..=1.0)]
    pub ruin: f32,
    /// Its colours.
    #[default(Stonework::default())]
    pub stone: Stonework,
}

impl Block {
    pub(super) fn build(&self) -> Shape {
        let mut mason = Mason::new(self.seed, self.stone);
        let tip = turned(mason.random.direction_3d(), self.ruin * 0.05);
        let at = Affine3A::from_rotation_translation(tip, Vec3::Y * self.height * self.ruin * -0.3);
        let outline = rectangle(vec2(-self.width / 2.0, 0.0), vec2(self.width / 2.0, self.height));
        mason.slab(outline, self.depth, at);
        mason.shape
    }
}

/// Staggered courses under a coping.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wall {
    /// Picks one of all such walls.
    #[default(0)]
    pub seed: u64,
    /// Along x, in metres.
    #[default(8.0)]
    #[range(0.2..=200.0)]
    pub length: f32,
    /// In metres.
    #[default(3.0)]
    #[range(0.2..=60.0)]
    pub height: f32,
    /// Its thickness, in metres.
    #[default(0.8)]
    #[range(0.05..=20.0)]
    pub depth: f32,
    /// A course's height, in metres. A block is twice as long.
    #[default(0.55)]
    #[range(0.1..=5.0)]
    pub course: f32,
    /// How much of the top has fallen.
    #[default(0.0)]
    #[range(0.0..=1.0)]
    pub ruin: f32,
    /// Its colours.
    #[default(Stonework::default())]
    pub stone: Stonework,
}

impl Wall {
    pub(super) fn build(&self) -> Shape {
        let mut mason = Mason::new(self.seed, self.stone);
        let courses = how_many(self.height, self.course);
        let (rise, half) = (self.height / courses as f32, self.length / 2.0);
        let mut gaps: Vec<[f32; 2]> = Vec::new();
        for course in 0..courses {
            let low = if course == 0 { -FOOTING } else { rise * course as f32 };
            let high = rise * (course + 1) as f32;
            let depth = self.depth * if course == 0 || course == courses - 1 { 1.14 } else { 1.0 };
            let below = std::mem::take(&mut gaps);
            let joints = mason.joints([-half, half], how_many(self.length, rise * 2.0), course);
            for run in joints.windows(2) {
                let middle = (run[0] + run[1]) / 2.0;
                let hangs = below.iter().any(|gap| (gap[0]..=gap[1]).contains(&middle));
                let top = self.height * mason.skyline(middle, self.ruin);
                if course > 0 && (hangs || high - rise / 2.0 > top) {
                    gaps.push([run[0] - rise * 0.3, run[1] + rise * 0.3]);
                } else {
                    mason.block(vec2(run[0], low), vec2(run[1], high), depth);
                }
            }
        }
        let fallen = (self.ruin * self.length * 1.5).min(60.0) as u32;
        mason.rubble(fallen, Vec3::ZERO, vec2(half + 0.8, self.depth + 1.6), rise * 1.6);
        mason.shape
    }
}

/// A level floor of flagstones, whose top is a hand above the origin.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Paving {
    /// Picks one of all such floors.
    #[default(0)]
    pub seed: u64,
    /// Along x, in metres.
    #[default(8.0)]
    #[range(0.2..=200.0)]
    pub length: f32,
    /// Along z, in metres.
    #[default(6.0)]
    #[range(0.2..=200.0)]
    pub depth: f32,
    /// A stone's width, in metres.
    #[default(1.1)]
    #[range(0.1..=10.0)]
    pub flag: f32,
    /// How many stones are tilted or gone, from the edges in.
    #[default(0.0)]
    #[range(0.0..=1.0)]
    pub ruin: f32,
    /// Its colours.
    #[default(Stonework::default())]
    pub stone: Stonework,
}

impl Paving {
    pub(super) fn build(&self) -> Shape {
        let mut mason = Mason::new(self.seed, self.stone);
        let (rows, half) = (how_many(self.depth, self.flag), vec2(self.length, self.depth) / 2.0);
        let width = self.depth / rows as f32;
        for row in 0..rows {
            let joints = mason.joints([-half.x, half.x], how_many(self.length, width * 1.3), row);
            for run in joints.windows(2) {
                let middle = vec2((run[0] + run[1]) / 2.0, width * (row as f32 + 0.5) - half.y);
                let outside = smoothstep(0.3, 1.2, (middle / half).length());
                if mason.random.chance(self.ruin * (0.08 + outside)) {
                    continue;
                }
                let tilt = turned(mason.random.direction_3d(), self.ruin * 0.012);
                let top = 0.1 + mason.random.within::<f32>(-0.012..0.012);
                let place = vec3(middle.x, top - FOOTING / 2.0, middle.y);
                let at = Affine3A::from_rotation_translation(tilt * turned(Vec3::X, -0.25), place);
                let size = vec2(run[1] - run[0], width) / 2.0;
                mason.slab(rectangle(-size, size), FOOTING, at);
            }
        }
        mason.shape
    }
}
