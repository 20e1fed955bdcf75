//! Which patches of cells are around the eye.

use warpweft_runtime::math::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use super::GroundCapture;
use crate::terrain::Area;

/// A band of grass around the eye, on a grid that is fixed to the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ring {
    /// Metres from one tuft to the next.
    pub spacing: f64,
    /// Its blades start to grow this many metres from the eye.
    pub from: f64,
    /// They have shrunk to nothing at this distance.
    pub to: f64,
}

/// A square of [`Ring::CELLS`] by as many cells, each with a tuft.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// Its place in the ring's grid of patches. Tufts are hashed by this, never by the origin.
    pub index: I64Vec2,
    /// The least corner of the box that holds its roots.
    pub min: DVec3,
    /// The greatest.
    pub max: DVec3,
}

impl Ring {
    /// Cells along a patch's side.
    pub const CELLS: u32 = 16;
    /// Fine blades.
    pub const NEAR: Self = Self { spacing: 0.3, from: 0.0, to: 38.0 };
    /// Broad ones, which take over as those thin out.
    pub const MIDDLE: Self = Self { spacing: 0.8, from: 20.0, to: 76.0 };

    /// Its patches that have grass within its distances of the eye. It does not allocate.
    pub fn patches(self, capture: &GroundCapture, eye: DVec3) -> impl Iterator<Item = Patch> {
        let side = self.spacing * f64::from(Self::CELLS);
        // Keeping to the capture bounds the count, whatever the eye is.
        let held = [capture.corner(), capture.corner() + GroundCapture::SIDE as f64];
        let index = |at: DVec2| (at.max(held[0]).min(held[1]) / side).floor().as_i64vec2();
        let (low, high) = (index(eye.xz() - self.to), index(eye.xz() + self.to));
        let grid = (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| [x, y].into()));
        grid.filter_map(move |index: I64Vec2| {
            let area = Area { min: index.as_dvec2() * side, max: (index + 1).as_dvec2() * side };
            let [low, high] = capture.span(area)?.map(f64::from);
            let (min, max) = (area.min.extend(low).xzy(), area.max.extend(high).xzy());
            let nearest = (min - eye).max(eye - max).max(DVec3::ZERO).length();
            let furthest = (eye - min).max(max - eye).length();
            (nearest < self.to && furthest > self.from).then_some(Patch { index, min, max })
        })
    }
}
