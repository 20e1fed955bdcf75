//! Which patches of cells are around the eye.

use warpweft_runtime::math::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use super::{GroundCapture, REACH};
use crate::terrain::Area;

/// A band of grass around the eye, on a grid that is fixed to the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ring {
    /// Metres from one tuft to the next.
    pub(super) spacing: f64,
    /// Its blades start to grow this many metres from the eye.
    pub(super) from: f64,
    /// They have shrunk to nothing at this distance.
    pub(super) to: f64,
}

/// A square of [`Ring::CELLS`] by as many cells, each with a tuft.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Patch {
    /// Its place in the ring's grid of patches. Tufts are hashed by this, never by the origin.
    pub(super) index: I64Vec2,
    /// The least corner of the box that holds its roots.
    pub(super) min: DVec3,
    /// The greatest.
    pub(super) max: DVec3,
}

impl Ring {
    /// Cells along a patch's side.
    pub(super) const CELLS: u32 = 16;
    /// Fine blades.
    pub(super) const NEAR: Self = Self { spacing: 0.3, from: 0.0, to: 38.0 };
    /// Broad ones, which take over as those thin out.
    pub(super) const MIDDLE: Self = Self { spacing: 0.8, from: 20.0, to: REACH };

    /// Its patches that have grass within its distances of the eye. It does not allocate.
    pub(super) fn patches(
        self,
        capture: &GroundCapture,
        eye: DVec3,
    ) -> impl Iterator<Item = Patch> {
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

#[cfg(test)]
mod tests {
    use glam::{dvec2, dvec3};

    use super::*;
    use crate::terrain::Ground;
    use crate::vegetation::Habitat;

    #[test]
    fn the_rings_cover_their_distances_and_no_more() {
        let rings = [Ring::NEAR, Ring::MIDDLE];
        assert_eq!(rings.map(|it| (it.spacing, it.to)), [(0.3, 38.0), (0.8, 76.0)]);
        // The capture is as old as it can be, and as far from its grid.
        let capture = GroundCapture::new(&Habitat::new(Ground::default()), dvec2(50_007.9, 0.0));
        let eye = dvec3(50_027.9, 1.0, 0.0);
        for ring in rings {
            let patches: Vec<_> = ring.patches(&capture, eye).collect();
            for turn in 0..100 {
                let out =
                    DVec2::from_angle(turn.into()) * (ring.to - 0.1 - f64::from(turn % 4) * 9.0);
                let holds = |it: &&Patch| {
                    Area { min: it.min.xz(), max: it.max.xz() }.contains(eye.xz() + out)
                };
                assert!(patches.iter().any(|it| holds(&it)), "nothing at {out}");
            }
            assert!(patches.iter().all(|it| it.min.distance(eye) < ring.to + ring.spacing * 23.0));
            assert_eq!(ring.patches(&capture, eye + DVec3::Y * ring.to).count(), 0);
        }
    }
}
