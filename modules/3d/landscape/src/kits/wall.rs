//! Straight masonry: a block, a wall and a floor.

use warpweft_runtime::math::{Affine3A, Vec3, smoothstep, vec2, vec3};

use super::Stonework;
use super::masonry::{FOOTING, Mason, how_many, rectangle};
use super::parameters::parameters;
use super::shape::{Shape, turned};

parameters! {
    /// One dressed stone: a step, a bench or a lintel. It has no foundation.
    Block {
        /// Picks its tint and moss.
        seed, with_seed: u64 = 0;
        /// Along x, in metres.
        width, with_width: f32 = 1.0, 0.02..=200.0;
        /// In metres.
        height, with_height: f32 = 1.0, 0.02..=200.0;
        /// Along z, in metres.
        depth, with_depth: f32 = 1.0, 0.02..=200.0;
        /// How far it has tipped and sunk.
        ruin, with_ruin: f32 = 0.0, 0.0..=1.0;
        /// Its colours.
        stone, with_stone: Stonework = Stonework::default();
    }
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

parameters! {
    /// Staggered courses under a coping.
    Wall {
        /// Picks one of all such walls.
        seed, with_seed: u64 = 0;
        /// Along x, in metres.
        length, with_length: f32 = 8.0, 0.2..=200.0;
        /// In metres.
        height, with_height: f32 = 3.0, 0.2..=60.0;
        /// Its thickness, in metres.
        depth, with_depth: f32 = 0.8, 0.05..=20.0;
        /// A course's height, in metres. A block is twice as long.
        course, with_course: f32 = 0.55, 0.1..=5.0;
        /// How much of the top has fallen.
        ruin, with_ruin: f32 = 0.0, 0.0..=1.0;
        /// Its colours.
        stone, with_stone: Stonework = Stonework::default();
    }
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

parameters! {
    /// A level floor of flagstones, whose top is a hand above the origin.
    Paving {
        /// Picks one of all such floors.
        seed, with_seed: u64 = 0;
        /// Along x, in metres.
        length, with_length: f32 = 8.0, 0.2..=200.0;
        /// Along z, in metres.
        depth, with_depth: f32 = 6.0, 0.2..=200.0;
        /// A stone's width, in metres.
        flag, with_flag: f32 = 1.1, 0.1..=10.0;
        /// How many stones are tilted or gone, from the edges in.
        ruin, with_ruin: f32 = 0.0, 0.0..=1.0;
        /// Its colours.
        stone, with_stone: Stonework = Stonework::default();
    }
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
