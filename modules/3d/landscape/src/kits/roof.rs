//! A gable of overlapping tiles.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};
use warpweft_options::options;
use warpweft_runtime::math::{Affine3A, Vec3, atan2, vec2, vec3};

use super::Stonework;
use super::masonry::{Mason, how_many, rectangle};
use super::shape::{Shape, turned};
use crate::Tint;

/// Two tiled slopes on rafters, with the ridge along x and the eaves at y = 0.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Roof {
    /// Picks one of all such roofs.
    #[default(0)]
    pub seed: u64,
    /// Along the ridge, in metres.
    #[default(7.0)]
    #[range(0.5..=100.0)]
    pub length: f32,
    /// From eave to eave, in metres.
    #[default(5.0)]
    #[range(0.5..=100.0)]
    pub depth: f32,
    /// Of the ridge, in metres.
    #[default(1.8)]
    #[range(0.05..=50.0)]
    pub height: f32,
    /// A tile's width, in metres.
    #[default(0.7)]
    #[range(0.1..=5.0)]
    pub tile: f32,
    /// How many tiles are gone.
    #[default(0.0)]
    #[range(0.0..=1.0)]
    pub ruin: f32,
    /// Its colours.
    #[default(Stonework::default().with_color(Tint(0xb06c55)))]
    pub stone: Stonework,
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
