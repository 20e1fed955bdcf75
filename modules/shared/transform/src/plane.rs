//! Transforms in two dimensions.

use std::f32::consts::{PI, TAU};

use glam::{Affine2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;
use warpweft_runtime::math;

use crate::pose::{Pose, history, placed};

/// Where an entity is, relative to its parent or else to the world. It scales, turns, then moves.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(WorldTransform2d))]
pub struct Transform2d {
    /// Pixels, with y down.
    pub position: Vec2,
    /// Radians from x toward y, which is clockwise on screen.
    pub rotation: f32,
    /// A negative factor mirrors.
    pub scale: Vec2,
}

impl Transform2d {
    /// It changes nothing.
    pub const IDENTITY: Self = Self::at(0.0, 0.0);

    /// At a position, neither turned nor scaled.
    pub const fn at(x: f32, y: f32) -> Self {
        Self { position: vec2(x, y), rotation: 0.0, scale: Vec2::ONE }
    }

    /// Sets the rotation, in radians.
    pub const fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the scale.
    pub const fn with_scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// The map from the entity's own space to its parent's.
    #[inline]
    pub fn to_affine(&self) -> Affine2 {
        let (sin, cos) =
            if self.rotation == 0.0 { (0.0, 1.0) } else { math::sin_cos(self.rotation) };
        let Vec2 { x, y } = self.scale;
        Affine2::from_cols(vec2(cos, sin) * x, vec2(-sin, cos) * y, self.position)
    }

    /// The transform `share` of the way to `other`, turning by the shortest arc.
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        let mut turn = other.rotation - self.rotation;
        if turn.abs() > PI {
            turn = (turn + PI).rem_euclid(TAU) - PI;
        }
        Self {
            position: self.position + (other.position - self.position) * share,
            rotation: self.rotation + turn * share,
            scale: self.scale + (other.scale - self.scale) * share,
        }
    }
}

impl Default for Transform2d {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Vec2> for Transform2d {
    fn from(position: Vec2) -> Self {
        Self { position, ..Self::IDENTITY }
    }
}

impl Pose for Transform2d {
    type Affine = Columns;
    type History = Interpolated2d;

    #[inline]
    fn affine(&self) -> Columns {
        self.to_affine().into()
    }

    #[inline]
    fn blend(&self, next: &Self, share: f32) -> Self {
        self.lerp(next, share)
    }
}

/// An [`Affine2`] in 24 bytes. That type is padded to 32, and walks are bound by memory.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, warpweft_ecs::Inspect)]
pub(crate) struct Columns([Vec2; 3]);

impl Columns {
    #[inline]
    fn affine(self) -> Affine2 {
        let [x_axis, y_axis, position] = self.0;
        Affine2::from_cols(x_axis, y_axis, position)
    }
}

impl From<Affine2> for Columns {
    #[inline]
    fn from(affine: Affine2) -> Self {
        Self([affine.matrix2.x_axis, affine.matrix2.y_axis, affine.translation])
    }
}

impl Default for Columns {
    fn default() -> Self {
        Affine2::IDENTITY.into()
    }
}

impl std::ops::Mul for Columns {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        (self.affine() * inner.affine()).into()
    }
}

placed! {
    /// Where an entity is drawn, with its ancestors and interpolation taken in. It comes with
    /// [`Transform2d`], and is brought up to date in `When::Transforms`.
    #[component(cosmetic)]
    WorldTransform2d(Columns) from Transform2d, unset if Added
}

placed! {
    /// Where an entity is in the simulation, with its ancestors taken in. Add it to those whose
    /// place a fixed system needs. It is brought up to date in `When::FixedStart` and again in
    /// `When::FixedLate`.
    #[derive(Serialize, Deserialize)]
    #[component(requires(Transform2d))]
    StepTransform2d(Columns) from Transform2d, unset if Changed
}

macro_rules! readers {
    ($($Name:ident),*) => {$(
        impl $Name {
            /// The map from the entity's own space to the world.
            #[inline]
            pub fn affine(&self) -> Affine2 {
                self.0.affine()
            }

            /// Where the entity's origin is.
            #[inline]
            pub fn position(&self) -> Vec2 {
                self.0.0[2]
            }

            /// The angle of the entity's x axis, in radians.
            pub fn rotation(&self) -> f32 {
                math::atan2(self.0.0[0].y, self.0.0[0].x)
            }
        }
    )*};
}
readers!(WorldTransform2d, StepTransform2d);

history! {
    /// Draws an entity that moves in fixed steps between its last two places. Children follow.
    Interpolated2d(Transform2d)
}
