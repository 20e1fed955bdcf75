//! What holds two bodies together.

use glam::Vec2;
use rapier2d::dynamics::{
    GenericJoint, JointAxesMask, JointAxis, MotorModel, RopeJoint, SpringJoint,
};
use serde::{Deserialize, Serialize};
use warpweft_ecs::{Component, Entity, Inspect};

use crate::PhysicsError;
use crate::error::{COORDINATE, Checked, DISTANCE, RATE, SIZE, STRENGTH, check, check_xy};
use crate::simulation::pose_at;

/// Joins two bodies. Put it on an entity of its own, or on either of them.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Joint {
    /// The entities, each of which has a [`Body`](crate::Body).
    pub bodies: [Entity; 2],
    /// The points that are joined, each in its body's own space.
    pub anchors: [Vec2; 2],
    /// The motion that it allows.
    pub kind: JointKind,
    /// The second body's rotation less the first's that a weld or a slider holds, and from which a
    /// hinge's limits count.
    pub angle: f32,
    /// The least and the most of a hinge's angle, or of a slider's travel. A hinge is free if they are
    /// a whole turn apart.
    pub limits: Option<[f32; 2]>,
    /// What drives a hinge or a slider.
    pub motor: Option<Motor>,
    /// Whether the two bodies collide with each other. By default they do not.
    pub collides: bool,
}

/// The motion that a [`Joint`] allows.
#[derive(Inspect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum JointKind {
    /// None.
    Weld,
    /// Turning about the anchors.
    Hinge,
    /// Sliding in a line.
    Slider {
        /// The line's direction, in the first body's space.
        axis: Vec2,
    },
    /// Any that keeps the anchors near enough.
    Rope {
        /// The farthest apart that they can be.
        length: f32,
    },
    /// Any, against a force that brings the anchors back to a distance.
    Spring {
        /// That distance.
        length: f32,
        /// The force for each pixel away from it.
        stiffness: f32,
        /// The force against each pixel a second.
        damping: f32,
    },
}

/// Drives a hinge or a slider at a speed. With a speed of zero it is a brake.
#[derive(Inspect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Motor {
    /// Of the second body against the first, in radians or pixels a second.
    pub speed: f32,
    /// The most torque or force that it has.
    pub strength: f32,
}

impl Joint {
    /// Joins the origins of two bodies.
    pub const fn new(kind: JointKind, first: Entity, second: Entity) -> Self {
        Self {
            bodies: [first, second],
            anchors: [Vec2::ZERO; 2],
            kind,
            angle: 0.0,
            limits: None,
            motor: None,
            collides: false,
        }
    }

    /// Sets the points that are joined.
    pub const fn with_anchors(self, first: Vec2, second: Vec2) -> Self {
        Self { anchors: [first, second], ..self }
    }

    /// Sets the angle between the bodies.
    pub const fn with_angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Limits a hinge's angle or a slider's travel.
    pub const fn with_limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some([min, max]), ..self }
    }

    /// Drives a hinge or a slider.
    pub const fn with_motor(self, speed: f32, strength: f32) -> Self {
        Self { motor: Some(Motor { speed, strength }), ..self }
    }

    /// Sets whether the two bodies collide with each other.
    pub const fn with_collides(self, collides: bool) -> Self {
        Self { collides, ..self }
    }

    pub(crate) fn to_rapier(self) -> Checked<GenericJoint> {
        if self.bodies[0] == self.bodies[1] {
            return Err(PhysicsError::JoinedToItself(self.bodies[0]));
        }
        self.anchors.iter().try_for_each(|&anchor| check_xy("anchor", anchor, COORDINATE))?;
        check("angle", self.angle, COORDINATE)?;
        let mut frames = [pose_at(self.anchors[0], 0.0), pose_at(self.anchors[1], -self.angle)];
        let mut joint = match self.kind {
            JointKind::Weld => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
            JointKind::Hinge => {
                self.driven(JointAxesMask::LOCKED_REVOLUTE_AXES, JointAxis::AngX)?
            }
            JointKind::Slider { axis } => {
                check("axis's length", axis.length(), 1e-6..=1e7)?;
                let turn = GenericJoint::complete_ang_frame(axis.normalize());
                frames.iter_mut().for_each(|frame| frame.rotation *= turn);
                self.driven(JointAxesMask::LOCKED_PRISMATIC_AXES, JointAxis::LinX)?
            }
            JointKind::Rope { length } => {
                check("length", length, SIZE)?;
                RopeJoint::new(length).into()
            }
            JointKind::Spring { length, stiffness, damping } => {
                check("length", length, DISTANCE)?;
                check("stiffness", stiffness, STRENGTH)?;
                check("damping", damping, STRENGTH)?;
                SpringJoint::new(length, stiffness, damping).into()
            }
        };
        joint.set_local_frame1(frames[0]).set_local_frame2(frames[1]);
        Ok(*joint.set_contacts_enabled(self.collides))
    }

    /// A joint that is free on one axis, with its limits and its motor.
    fn driven(&self, locked: JointAxesMask, free: JointAxis) -> Checked<GenericJoint> {
        /// So high that the motor's strength alone sets how soon it is up to speed.
        const GAIN: f32 = 1e6;
        let mut joint = GenericJoint::new(locked);
        if let Some([min, max]) = self.limits {
            check("lower limit", min, COORDINATE)?;
            check("upper limit", max, min..=*COORDINATE.end())?;
            joint.set_limits(free, [min, max]);
        }
        if let Some(Motor { speed, strength }) = self.motor {
            check("motor's speed", speed, RATE)?;
            check("motor's strength", strength, STRENGTH)?;
            joint
                .set_motor_model(free, MotorModel::AccelerationBased)
                .set_motor_velocity(free, speed, GAIN)
                .set_motor_max_force(free, strength);
        }
        Ok(joint)
    }
}
