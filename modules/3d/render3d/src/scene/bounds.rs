//! Boxes, and the volumes that they are culled against.

use glam::{Affine3A, Mat4, Vec3, Vec3A, Vec4};

/// A box along the axes, relative to the [origin](crate::View3d::origin).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its middle.
    pub center: Vec3,
    /// How far it reaches from there.
    pub half_size: Vec3,
}

impl Bounds {
    /// It is never culled.
    pub const EVERYWHERE: Self = Self::around(Vec3::ZERO, 1e12);

    /// The box from its least corner to its greatest.
    #[inline]
    pub fn between(min: Vec3, max: Vec3) -> Self {
        Self { center: min.midpoint(max), half_size: (max - min) / 2.0 }
    }

    /// The cube around a sphere.
    #[inline]
    pub const fn around(center: Vec3, radius: f32) -> Self {
        Self { center, half_size: Vec3::splat(radius) }
    }

    /// The box around this one, once it is moved.
    #[inline]
    pub(crate) fn moved(self, by: &Affine3A) -> Self {
        let half_size = by.matrix3.abs() * self.half_size;
        Self { center: by.transform_point3(self.center), half_size }
    }
}

/// What a pass can see: six planes that face inwards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frustum([Vec4; 6]);

impl Frustum {
    pub(crate) fn new(to_clip: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// It errs towards yes near a corner. A box that is not finite is never seen.
    #[inline]
    pub(crate) fn sees(&self, bounds: &Bounds) -> bool {
        let (center, half_size) = (bounds.center.extend(1.0), Vec3A::from(bounds.half_size));
        let reach = |plane: Vec4| plane.dot(center) + Vec3A::from_vec4(plane.abs()).dot(half_size);
        self.0.iter().all(|&plane| (0.0..f32::INFINITY).contains(&reach(plane)))
    }
}
