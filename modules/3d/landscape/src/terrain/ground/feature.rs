//! The shapes that are summed into a height.

use glam::{DVec2, FloatExt};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;
use warpweft_runtime::math::smoothstep;

use super::{GroundNoise, Heightmap, Mask};
use crate::check::{Checked, height, length, point, points, within};
use crate::terrain::area::{Area, distance_to_line, distance_to_segment};

/// A shape in the ground, in metres. Each adds to those before it, and a negative height digs.
#[derive(Inspect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum Feature {
    /// A round mound that is `height` high `at` its middle, and ends at `radius`.
    Hill { at: DVec2, radius: f32, height: f32 },
    /// A step up of `height`, on the right of one who walks `from` a point `to` another. Its face is
    /// `width` across, and the ground behind sinks back over `depth`.
    Cliff { from: DVec2, to: DVec2, height: f32, width: f32, depth: f32 },
    /// A crest of `height` along a `line`, which ends at `radius` to each side.
    Ridge { line: Vec<DVec2>, radius: f32, height: f32 },
    /// A table that adds `height` out to `radius`, and then falls away over `edge`.
    Plateau { at: DVec2, radius: f32, edge: f32, height: f32 },
    /// A place to build on. It replaces what came before with `height` out to `radius`, and blends
    /// back over `edge`.
    Level { at: DVec2, radius: f32, edge: f32, height: f32 },
    /// Rolling ground, or mountains.
    Noise(GroundNoise),
    /// Heights from a picture.
    Heightmap(Heightmap),
}

impl From<GroundNoise> for Feature {
    fn from(noise: GroundNoise) -> Self {
        Self::Noise(noise)
    }
}

impl From<Heightmap> for Feature {
    fn from(heightmap: Heightmap) -> Self {
        Self::Heightmap(heightmap)
    }
}

impl Feature {
    /// Outside this it changes nothing.
    pub fn area(&self) -> Area {
        match *self {
            Self::Hill { at, radius, .. } => Area::of([at]).grown(radius.into()),
            Self::Cliff { from, to, depth, .. } => Area::of([from, to]).grown(depth.into()),
            Self::Ridge { ref line, radius, .. } => {
                Area::of(line.iter().copied()).grown(radius.into())
            }
            Self::Plateau { at, radius, edge, .. } | Self::Level { at, radius, edge, .. } => {
                Area::of([at]).grown((radius + edge).into())
            }
            Self::Noise(ref noise) => noise.area(),
            Self::Heightmap(ref heightmap) => heightmap.area,
        }
    }

    /// The same, moved in x and z. Noise keeps its pattern, and only its mask moves.
    #[must_use]
    pub fn moved_by(mut self, offset: DVec2) -> Self {
        let shift = |point: &mut DVec2| *point += offset;
        match &mut self {
            Self::Hill { at, .. } | Self::Plateau { at, .. } | Self::Level { at, .. } => shift(at),
            Self::Cliff { from, to, .. } => [from, to].into_iter().for_each(shift),
            Self::Ridge { line, .. } => line.iter_mut().for_each(shift),
            Self::Noise(noise) => noise.mask.iter_mut().flat_map(|it| &mut it.line).for_each(shift),
            Self::Heightmap(Heightmap { area, .. }) => {
                [&mut area.min, &mut area.max].into_iter().for_each(shift)
            }
        }
        self
    }

    /// The height at a `place` in its area, given what the features before it made.
    pub(super) fn apply(&self, place: DVec2, below: f32) -> f32 {
        let table = |at: DVec2, radius: f32, edge: f32| {
            1.0 - smoothstep(radius, radius + edge, place.distance(at) as f32)
        };
        match *self {
            Self::Hill { at, radius, height } => below + height * table(at, 0.0, radius),
            Self::Cliff { from, to, height, width, depth } => {
                let to_the_right = (to - from).normalize_or_zero().perp_dot(place - from) as f32;
                let left =
                    1.0 - smoothstep(0.0, depth, distance_to_segment(place, from, to) as f32);
                below + height * left * smoothstep(-width / 2.0, width / 2.0, to_the_right)
            }
            Self::Ridge { ref line, radius, height } => {
                below
                    + height * (1.0 - smoothstep(0.0, radius, distance_to_line(place, line) as f32))
            }
            Self::Plateau { at, radius, edge, height } => below + height * table(at, radius, edge),
            Self::Level { at, radius, edge, height } => {
                height.lerp(below, 1.0 - table(at, radius, edge))
            }
            Self::Noise(ref noise) => below + noise.at(place),
            Self::Heightmap(ref heightmap) => below + heightmap.at(place),
        }
    }

    /// How many points of lines a sample of it looks at.
    pub(crate) fn points(&self) -> usize {
        match self {
            Self::Ridge { line, .. }
            | Self::Noise(GroundNoise { mask: Some(Mask { line, .. }), .. }) => line.len(),
            _ => 1,
        }
    }

    pub(crate) fn check(&self) -> Checked {
        let table = |at, radius, edge, rise| {
            let reach = within("radius", radius, 0.0..=1e6).and(length("edge", edge));
            point("at", at).and(reach).and(height("height", rise))
        };
        let (name, checked) = match *self {
            Self::Hill { at, radius, height: rise } => {
                ("hill", point("at", at).and(length("radius", radius)).and(height("height", rise)))
            }
            Self::Cliff { from, to, height: rise, width, depth } => {
                let ends = point("from", from).and(point("to", to));
                let sizes = length("width", width).and(length("depth", depth));
                ("cliff", ends.and(height("height", rise)).and(sizes))
            }
            Self::Ridge { ref line, radius, height: rise } => {
                let sizes = length("radius", radius).and(height("height", rise));
                ("ridge", points("line", line, 1).and(sizes))
            }
            Self::Plateau { at, radius, edge, height } => {
                ("plateau", table(at, radius, edge, height))
            }
            Self::Level { at, radius, edge, height } => ("level", table(at, radius, edge, height)),
            Self::Noise(ref noise) => ("noise", noise.check()),
            Self::Heightmap(ref heightmap) => ("heightmap", heightmap.check()),
        };
        checked.map_err(|error| error.under(name))
    }
}
