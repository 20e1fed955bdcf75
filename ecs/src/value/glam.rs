//! [`Inspect`] for glam's types, by their numbers: the padding of a SIMD form is left out.

use glam::*;

use super::{Checksum, Inspect};

macro_rules! by_array {
    ($to_array:ident: $($ty:ty),*) => {$(
        impl Inspect for $ty {
            #[inline]
            fn checksum(&self, sum: &mut Checksum) {
                self.$to_array().checksum(sum);
            }
        }
    )*};
}
by_array!(to_array: Vec2, Vec3, Vec3A, Vec4, Quat, DVec2, DVec3, DVec4, DQuat);
by_array!(to_array: I8Vec2, I8Vec3, I8Vec4, U8Vec2, U8Vec3, U8Vec4);
by_array!(to_array: I16Vec2, I16Vec3, I16Vec4, U16Vec2, U16Vec3, U16Vec4);
by_array!(to_array: IVec2, IVec3, IVec4, UVec2, UVec3, UVec4);
by_array!(to_array: I64Vec2, I64Vec3, I64Vec4, U64Vec2, U64Vec3, U64Vec4);
by_array!(to_cols_array: Mat2, Mat3, Mat3A, Mat4, Affine2, Affine3, Affine3A);
by_array!(to_cols_array: DMat2, DMat3, DMat4, DAffine2, DAffine3);
by_array!(bitmask: BVec2, BVec3, BVec4);
