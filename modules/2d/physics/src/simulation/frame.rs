//! Between transforms, which are relative to a parent, and rapier's poses.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine2, Vec2};
use rapier2d::math::{Pose, Rotation};
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_runtime::math;
use warpweft_transform::Transform2d;

use crate::Body;
use crate::error::{COORDINATE, Checked, check, check_xy};

pub(crate) fn pose_at(position: Vec2, rotation: f32) -> Pose {
    let (sin, cos) = if rotation == 0.0 { (0.0, 1.0) } else { math::sin_cos(rotation) };
    Pose::from_parts(position, Rotation::from_cos_sin_unchecked(cos, sin))
}

/// The angle of a rotation, from -pi to pi. Each turning body needs it in each step, and knowing that
/// the sine and the cosine are such makes it several times faster than `atan2`.
#[inline]
fn angle_of(Rotation { re: cos, im: sin }: Rotation) -> f32 {
    let (low, high) = (sin.abs().min(cos.abs()), sin.abs().max(cos.abs()));
    // The tangent of half the angle to the nearest axis is small, so its series is short.
    let half = low / (1.0 + high);
    // Its terms are summed in pairs, which need not wait for each other.
    let square = half * half;
    let (fourth, pair) = (square * square, |odd: f32| 2.0 / odd - square * (2.0 / (odd + 2.0)));
    let rest = (pair(9.0) + fourth * pair(13.0)) * (fourth * fourth);
    let from_axis = half * (pair(1.0) + fourth * pair(5.0) + rest);
    let from_level = if sin.abs() > cos.abs() { FRAC_PI_2 - from_axis } else { from_axis };
    if cos < 0.0 { PI - from_level } else { from_level }.copysign(sin)
}

/// The part of a transform that a rigid thing has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) position: Vec2,
    pub(crate) rotation: f32,
}

impl Place {
    pub(crate) fn of(transform: &Transform2d) -> Self {
        Self { position: transform.position, rotation: transform.rotation }
    }

    #[inline]
    pub(super) fn of_pose(pose: &Pose) -> Self {
        Self { position: pose.translation, rotation: angle_of(pose.rotation) }
    }

    pub(super) fn write_to(self, transform: &mut Transform2d) {
        (transform.position, transform.rotation) = (self.position, self.rotation);
    }

    pub(crate) fn to_pose(self) -> Checked<Pose> {
        check_xy("position", self.position, COORDINATE)?;
        check("rotation", self.rotation, COORDINATE)?;
        Ok(pose_at(self.position, self.rotation))
    }
}

/// What some ancestors do to a place. Their scale moves it and a mirroring reverses its turn, as
/// happens to what is drawn there.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Frame {
    /// An `Affine2`, whose alignment would make each body's record half as large again.
    columns: [f32; 6],
    rotation: f32,
}

impl Default for Frame {
    fn default() -> Self {
        Self { columns: Affine2::IDENTITY.to_cols_array(), rotation: 0.0 }
    }
}

impl Frame {
    fn affine(&self) -> Affine2 {
        Affine2::from_cols_array(&self.columns)
    }

    fn under(self, parent: &Transform2d) -> Self {
        let rotation = parent.rotation + self.rotation * parent.scale.element_product().signum();
        Self { columns: (parent.to_affine() * self.affine()).to_cols_array(), rotation }
    }

    /// -1 if it mirrors, and otherwise 1.
    fn handedness(&self) -> f32 {
        self.affine().matrix2.determinant().signum()
    }

    pub(super) fn outward(&self, place: Place) -> Place {
        let position = self.affine().transform_point2(place.position);
        Place { position, rotation: self.rotation + place.rotation * self.handedness() }
    }

    /// There is no answer under a parent that is scaled to nothing.
    pub(super) fn inward(&self, place: Place) -> Option<Place> {
        let position = self.affine().inverse().transform_point2(place.position);
        let rotation = (place.rotation - self.rotation) * self.handedness();
        position.is_finite().then_some(Place { position, rotation })
    }
}

pub(super) type Nodes<'w> =
    Query<'w, (Option<&'static Transform2d>, Option<&'static ChildOf>, Has<Body>), EvenDisabled>;

#[derive(SystemParam)]
pub(crate) struct Tree<'w> {
    pub(super) nodes: Nodes<'w>,
}

impl Tree<'_> {
    pub(super) fn has_body(&self, entity: Entity) -> bool {
        self.nodes.get(entity).is_ok_and(|(_, _, has_body)| has_body)
    }

    /// `parent` and those above it, each with its transform and whether it has a body.
    fn upward(
        &self,
        parent: Option<&ChildOf>,
    ) -> impl Iterator<Item = (Entity, Transform2d, bool)> {
        let mut next = parent.map(|parent| parent.0);
        std::iter::from_fn(move || {
            let entity = next?;
            let (transform, parent, has_body) = self.nodes.get(entity).ok()?;
            next = parent.map(|parent| parent.0);
            Some((entity, transform.copied().unwrap_or_default(), has_body))
        })
    }

    /// How many of `parent` and those above it have bodies.
    pub(super) fn bodies_from(&self, parent: &ChildOf) -> usize {
        self.upward(Some(parent)).filter(|&(_, _, has_body)| has_body).count()
    }

    /// From the space of `parent` to the world.
    pub(super) fn frame(&self, parent: &ChildOf) -> Frame {
        self.upward(Some(parent)).fold(Frame::default(), |frame, (_, above, _)| frame.under(&above))
    }

    /// The nearest body from `parent` up, and the frame that leads to it or else to the world.
    pub(super) fn carrier(&self, parent: Option<&ChildOf>) -> (Option<Entity>, Frame) {
        let (mut frame, mut upward) = (Frame::default(), self.upward(parent));
        while let Some((entity, above, has_body)) = upward.next() {
            if has_body {
                // A pose has no scale, so the body's own and its ancestors' are taken in here.
                let scale = upward.fold(above.scale, |scale, (_, higher, _)| scale * higher.scale);
                return (Some(entity), frame.under(&Transform2d::IDENTITY.with_scale(scale)));
            }
            frame = frame.under(&above);
        }
        (None, frame)
    }
}
