//! Rocks: a cube, with its corners struck off by planes.

use serde::{Deserialize, Serialize};
use warpweft_options::options;
use warpweft_procgen::Random;
use warpweft_runtime::math::{Vec3, atan2, smoothstep, vec3};

use super::shape::{Point, Shape, around, normal_of};
use crate::Tint;

/// A faceted boulder, with smaller ones against it.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rock {
    /// Picks one of all such rocks.
    #[default(0)]
    pub seed: u64,
    /// In metres.
    #[default(2.6)]
    #[range(0.05..=200.0)]
    pub width: f32,
    /// Above the ground, in metres.
    #[default(1.6)]
    #[range(0.05..=200.0)]
    pub height: f32,
    /// How many boulders there are.
    #[default(3)]
    #[range(1..=12)]
    pub lumps: u32,
    /// How far down the moss grows.
    #[default(0.4)]
    #[range(0.0..=1.0)]
    pub moss: f32,
    /// The stone's colour.
    #[default(Tint(0x9fa5ab))]
    pub color: Tint,
    /// The moss's colour.
    #[default(Tint(0x74a04e))]
    pub moss_color: Tint,
}

type Polygon = Vec<Vec3>;

/// The part of a polygon that is no further than `limit` along `normal`.
fn clip(polygon: &[Vec3], normal: Vec3, limit: f32, cuts: &mut Polygon) -> Polygon {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|it| it.dot(normal) - limit);
        kept.extend((start <= 0.0).then_some(from));
        if (start <= 0.0) != (end <= 0.0) {
            // Always from the inside, so that the two faces on an edge get the very same point.
            let cut = match start <= 0.0 {
                true => from.lerp(to, start / (start - end)),
                false => to.lerp(from, end / (end - start)),
            };
            kept.push(cut);
            cuts.extend((start <= 0.0).then_some(cut));
        }
    }
    kept
}

fn strike(faces: &mut Vec<Polygon>, normal: Vec3, limit: f32) {
    let mut scar = Vec::new();
    faces.iter_mut().for_each(|face| *face = clip(face, normal, limit, &mut scar));
    let middle = scar.iter().sum::<Vec3>() / scar.len().max(1) as f32;
    let right = normal.any_orthonormal_vector();
    let angle = |it: &Vec3| atan2((it - middle).dot(normal.cross(right)), (it - middle).dot(right));
    scar.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    faces.push(scar);
    faces.retain(|face| face.len() >= 3);
}

fn boulder(random: &mut Random) -> Vec<Polygon> {
    let face = |out: Vec3| {
        let right = vec3(out.y, out.z, out.x);
        let top = out.cross(right);
        vec![out - right - top, out + right - top, out + right + top, out - right + top]
    };
    let mut faces: Vec<_> = Vec3::AXES.into_iter().flat_map(|it| [face(it), face(-it)]).collect();
    let start = random.fraction();
    for index in 0..17_u8 {
        let up = 1.0 - f32::from(index) / 11.5;
        let out = around(start + f32::from(index) * 0.382) * (1.0 - up * up).sqrt() + Vec3::Y * up;
        let normal = (out + random.direction_3d() * 0.3).normalize();
        strike(&mut faces, normal, random.within::<f32>(0.7..0.98));
    }
    faces
}

impl Rock {
    pub(super) fn build(&self) -> Shape {
        let (mut shape, mut random) = (Shape::default(), Random::new(self.seed));
        let whole = vec3(self.width / 2.0, self.height * 0.85, self.width * 0.42);
        let start = random.fraction();
        for lump in 0..self.lumps {
            let (out, size) = match lump {
                0 => (Vec3::ZERO, whole),
                _ => (
                    around(start + lump as f32 * 0.29) * 0.9,
                    whole * random.within::<f32>(0.3..0.58),
                ),
            };
            let center = out * whole + Vec3::Y * size.y * 0.25;
            let slant = (Vec3::Y + around(random.fraction()) * 0.3).normalize();
            let moss_line = 1.1 - 1.5 * self.moss;
            for face in boulder(&mut random) {
                let stone = self.color.rgb() * random.within::<f32>(0.88..1.06);
                let is_mossy = self.moss > 0.0 && normal_of(face.iter().copied()).y > 0.3;
                let moss = self.moss_color.rgb() * random.within::<f32>(0.95..1.05);
                for (side, is_top) in [(1.0, false), (-1.0, true)] {
                    let part = clip(&face, slant * side, moss_line * side, &mut Vec::new());
                    let point = |it: &Vec3| {
                        let damp =
                            vec3(0.72, 0.76, 0.8).lerp(Vec3::ONE, smoothstep(-0.4, 0.6, it.y));
                        let color = if is_top && is_mossy { moss } else { stone };
                        Point(center + it * size, color * damp)
                    };
                    shape.facet(&part.iter().map(point).collect::<Vec<_>>());
                }
            }
        }
        shape
    }
}
