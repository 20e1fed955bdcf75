//! Where a ray meets the ground.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::Ground;

const FURTHEST: f64 = 1e6;

/// Where a ray met the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroundHit {
    /// The point, to a millimetre along the ray.
    pub position: DVec3,
    /// How far along the ray it is.
    pub distance: f64,
    /// Which way the ground faces there.
    pub normal: Vec3,
}

impl Ground {
    /// Follows a ray for up to `reach` metres, and at most 1,000 km. One that starts underground hits at
    /// once. It asks the height function, so it does not depend on what is streamed.
    ///
    /// It steps by a quarter of its height above the ground, and by at least 0.25 m plus a thousandth of
    /// the way that it has come. It can miss a spike that is thinner than that.
    pub fn cast_ray(&self, from: DVec3, direction: DVec3, reach: f64) -> Option<GroundHit> {
        let direction = direction.try_normalize().filter(|_| from.is_finite() && reach >= 0.0)?;
        let reach = reach.min(FURTHEST);
        let gap = |distance: f64| {
            let at = from + direction * distance;
            at.y - f64::from(self.height(at.xz()))
        };
        let (mut above, mut below) = (0.0, 0.0);
        while let clearance = gap(below)
            && clearance > 0.0
        {
            if below >= reach {
                return None;
            }
            above = below;
            below = (below + (clearance / 4.0).max(0.25 + below / 1000.0)).min(reach);
        }
        while below - above > 1e-3 {
            let middle = above.midpoint(below);
            *if gap(middle) > 0.0 { &mut above } else { &mut below } = middle;
        }
        let position = from + direction * below;
        Some(GroundHit { position, distance: below, normal: self.normal(position.xz()) })
    }
}
