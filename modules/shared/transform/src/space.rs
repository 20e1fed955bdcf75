//! Transforms in three dimensions. Positions are `f64`, so that they stay exact far from the origin.

use glam::{Affine3A, DAffine3, DVec3, Quat, Vec3, dvec3};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;

use crate::pose::{Pose, history, placed};

/// Where an entity is, relative to its parent or else to the world. It scales, turns, then moves.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(WorldTransform3d))]
pub struct Transform3d {
    /// Metres, right-handed, with y up.
    pub position: DVec3,
    /// A unit quaternion. The identity faces -z.
    pub rotation: Quat,
    /// A negative factor mirrors.
    pub scale: Vec3,
}

impl Transform3d {
    /// It changes nothing.
    pub const IDENTITY: Self = Self::at(0.0, 0.0, 0.0);

    /// At a position, neither turned nor scaled.
    pub const fn at(x: f64, y: f64, z: f64) -> Self {
        Self { position: dvec3(x, y, z), rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// Sets the rotation.
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the scale.
    pub const fn with_scale(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// The map from the entity's own space to its parent's.
    #[inline]
    pub fn to_affine(&self) -> DAffine3 {
        let (scale, rotation) = (self.scale.as_dvec3(), self.rotation.as_dquat());
        DAffine3::from_scale_rotation_translation(scale, rotation, self.position)
    }

    /// The transform `share` of the way to `other`, turning by the shortest arc. The pace of the
    /// turn is not quite even, which spares the trigonometry.
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position + (other.position - self.position) * f64::from(share),
            rotation: self.rotation.lerp(other.rotation, share),
            scale: self.scale + (other.scale - self.scale) * share,
        }
    }
}

impl Default for Transform3d {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<DVec3> for Transform3d {
    fn from(position: DVec3) -> Self {
        Self { position, ..Self::IDENTITY }
    }
}

impl Pose for Transform3d {
    type Affine = DAffine3;
    type History = Interpolated3d;

    #[inline]
    fn affine(&self) -> DAffine3 {
        self.to_affine()
    }

    #[inline]
    fn blend(&self, next: &Self, share: f32) -> Self {
        self.lerp(next, share)
    }
}

placed! {
    /// Where an entity is drawn, with its ancestors and interpolation taken in. It comes with
    /// [`Transform3d`], and is brought up to date in `When::Transforms`.
    #[component(cosmetic)]
    WorldTransform3d(DAffine3) from Transform3d, unset if Added
}

placed! {
    /// Where an entity is in the simulation, with its ancestors taken in. Add it to those whose
    /// place a fixed system needs. It is brought up to date in `When::FixedStart` and again in
    /// `When::FixedLate`.
    #[derive(Serialize, Deserialize)]
    #[component(requires(Transform3d))]
    StepTransform3d(DAffine3) from Transform3d, unset if Changed
}

macro_rules! readers {
    ($($Name:ident),*) => {$(
        impl $Name {
            /// The map from the entity's own space to the world.
            #[inline]
            pub fn affine(&self) -> DAffine3 {
                self.0
            }

            /// Where the entity's origin is.
            #[inline]
            pub fn position(&self) -> DVec3 {
                self.0.translation
            }

            /// The map to a world whose origin is at `origin`, in the precision that a GPU takes.
            #[inline]
            pub fn relative_to(&self, origin: DVec3) -> Affine3A {
                let offset = self.0.translation - origin;
                Affine3A::from_mat3_translation(self.0.matrix3.as_mat3(), offset.as_vec3())
            }
        }
    )*};
}
readers!(WorldTransform3d, StepTransform3d);

history! {
    /// Draws an entity that moves in fixed steps between its last two places. Children follow.
    Interpolated3d(Transform3d)
}
