//! Boxes, and the volumes that they are culled against.

use glam::{Affine3A, Mat4, Vec3, Vec4};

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

/// What a pass can see: six planes that face inwards. They are held in fours, a lane each, and a
/// column for each of x, y, z and the offset.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frustum([[Vec4; 4]; 2]);

impl Frustum {
    pub(crate) fn new(to_clip: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        let fours = [[w + x, w - x, w + y, w - y], [z, w - z, z, w - z]];
        Self(fours.map(|[a, b, c, d]| [0, 1, 2, 3].map(|at| Mat4::from_cols(a, b, c, d).row(at))))
    }

    /// It errs towards yes near a corner. A box that is not finite is never seen.
    #[inline]
    pub(crate) fn sees(&self, &Bounds { center, half_size }: &Bounds) -> bool {
        self.0.iter().all(|&[x, y, z, offset]| {
            let middle = (x * center.x + z * center.z) + (y * center.y + offset);
            let reach =
                middle + (x.abs() * half_size.x + y.abs() * half_size.y + z.abs() * half_size.z);
            (reach.cmpge(Vec4::ZERO) & reach.cmplt(Vec4::INFINITY)).all()
        })
    }
}
