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
pub(super) fn angle_of(Rotation { re: cos, im: sin }: Rotation) -> f32 {
    let (low, high) = (sin.abs().min(cos.abs()), sin.abs().max(cos.abs()));
    // The tangent of half the angle to the nearest axis is small, so its series is short.
    let half = low / (1.0 + high);
    let terms = [15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0].map(|odd| 2.0 / odd);
    let from_axis = half * terms.into_iter().fold(0.0, |sum, term| term - half * half * sum);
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

    pub(crate) fn to_pose(self) -> Checked<Pose> {
        check_xy("position", self.position, COORDINATE)?;
        check("rotation", self.rotation, COORDINATE)?;
        Ok(pose_at(self.position, self.rotation))
    }
}

/// What some ancestors do to a place. Their scale moves it, as it does what is drawn there.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Frame {
    affine: Affine2,
    rotation: f32,
}

impl Frame {
    fn under(self, parent: &Transform2d) -> Self {
        Self { affine: parent.to_affine() * self.affine, rotation: parent.rotation + self.rotation }
    }

    pub(super) fn outward(&self, place: Place) -> Place {
        let position = self.affine.transform_point2(place.position);
        Place { position, rotation: place.rotation + self.rotation }
    }

    /// There is no answer under a parent that is scaled to nothing.
    pub(super) fn inward(&self, place: Place) -> Option<Place> {
        let position = self.affine.inverse().transform_point2(place.position);
        position.is_finite().then_some(Place { position, rotation: place.rotation - self.rotation })
    }
}

#[derive(SystemParam)]
pub(crate) struct Tree<'w> {
    nodes: Query<
        'w,
        (Option<&'static Transform2d>, Option<&'static ChildOf>, Has<Body>),
        EvenDisabled,
    >,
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

    /// From the space of `parent` to the world.
    pub(super) fn frame(&self, parent: &ChildOf) -> Frame {
        self.upward(Some(parent)).fold(Frame::default(), |frame, (_, above, _)| frame.under(&above))
    }

    /// The nearest body from `parent` up, and the frame that leads to it or else to the world.
    pub(super) fn carrier(&self, parent: Option<&ChildOf>) -> (Option<Entity>, Frame) {
        let mut frame = Frame::default();
        for (entity, above, has_body) in self.upward(parent) {
            if has_body {
                return (Some(entity), frame.under(&Transform2d::IDENTITY.with_scale(above.scale)));
            }
            frame = frame.under(&above);
        }
        (None, frame)
    }
}
