//! A gable of overlapping tiles.

use std::f32::consts::TAU;

use warpweft_runtime::math::{Affine3A, Vec3, atan2, vec2, vec3};

use super::masonry::{Mason, how_many, rectangle};
use super::parameters::parameters;
use super::shape::{Shape, turned};
use super::{Stonework, Tint};

parameters! {
    /// Two tiled slopes on rafters, with the ridge along x and the eaves at y = 0.
    Roof {
        /// Picks one of all such roofs.
        seed, with_seed: u64 = 0;
        /// Along the ridge, in metres.
        length, with_length: f32 = 7.0, 0.5..=100.0;
        /// From eave to eave, in metres.
        depth, with_depth: f32 = 5.0, 0.5..=100.0;
        /// Of the ridge, in metres.
        height, with_height: f32 = 1.8, 0.05..=50.0;
        /// A tile's width, in metres.
        tile, with_tile: f32 = 0.7, 0.1..=5.0;
        /// How many tiles are gone.
        ruin, with_ruin: f32 = 0.0, 0.0..=1.0;
        /// Its colours.
        stone, with_stone: Stonework = Stonework::default().with_color(Tint(0xb06c55));
    }
}

impl Roof {
    pub(super) fn build(&self) -> Shape {
        let mut mason = Mason::new(self.seed, self.stone);
        let (half, run) = (self.length / 2.0, self.depth / 2.0);
        let (slope, pitch) = (vec2(run, self.height).length(), atan2(run, self.height) / TAU);
        let (rows, across) = (how_many(slope, self.tile), how_many(self.length, self.tile));
        let (step, thickness) = (slope / rows as f32, self.tile * 0.13);
        for side in [0.0, 0.5] {
            // In this frame x runs along the eave, y up the slope, and z out of it.
            let eave = Affine3A::from_quat(turned(Vec3::Y, side))
                * Affine3A::from_rotation_translation(turned(Vec3::X, -pitch), Vec3::Z * run);
            let rafters = how_many(self.length, 1.4);
            for rafter in 0..=rafters {
                let x = (self.length - 0.3) * (rafter as f32 / rafters as f32 - 0.5);
                let under = eave * Affine3A::from_translation(Vec3::Z * (-0.1 - thickness));
                mason.slab(rectangle(vec2(x - 0.08, 0.0), vec2(x + 0.08, slope)), 0.2, under);
            }
            for row in 0..rows {
                let foot = vec3(0.0, step * row as f32, thickness);
                let lap = turned(Vec3::X, -atan2(thickness, step) / TAU);
                let at = eave * Affine3A::from_rotation_translation(lap, foot);
                for ends in mason.joints([-half, half], across, row).windows(2) {
                    let left = mason.skyline(ends[0] + side * 50.0, self.ruin);
                    if (row as f32 + mason.random.fraction()) / rows as f32 <= left {
                        let outline = rectangle(vec2(ends[0], -0.15 * step), vec2(ends[1], step));
                        mason.slab(outline, thickness, at);
                    }
                }
            }
        }
        for ends in mason.joints([-half, half], across, 0).windows(2) {
            let (low, high) = (self.height - thickness * 2.0, self.height + thickness * 2.0);
            mason.block(vec2(ends[0], low), vec2(ends[1], high), thickness * 4.0);
        }
        mason.shape
    }
}
