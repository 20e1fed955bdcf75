//! How a figure moves: a pose for each moment of each clip.

use std::f32::consts::TAU;

use warpweft::math::{EulerRot, Quat, Vec3, cos, sin, smoothstep, vec3};

use super::skeleton::Bone::{self, *};
use super::skeleton::Side::{self, *};

#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    /// Radians about x, y and z. About x, the trunk leans forwards and a hanging limb swings back.
    angles: [Vec3; Bone::ALL.len()],
    /// How far the hips are from their rest.
    pub(super) shift: Vec3,
    pub(super) has_sword: bool,
}

impl Pose {
    pub(super) fn rotation(&self, bone: Bone) -> Quat {
        let Vec3 { x, y, z } = self.angles[bone.index()];
        Quat::from_euler(EulerRot::YXZ, y, x, z)
    }

    fn turn(mut self, bone: Bone, x: f32, y: f32, z: f32) -> Self {
        self.angles[bone.index()] = vec3(x, y, z);
        self
    }

    /// The head looks up by most of the lean.
    fn trunk(mut self, lift: f32, lean: f32, twist: f32) -> Self {
        self.shift.y = lift;
        self.turn(Hips, lean * 0.8, -twist * 0.5, 0.0)
            .turn(Chest, lean * 0.2, twist * 1.5, 0.0)
            .turn(Head, -lean * 0.7, -twist, 0.0)
    }

    fn arm(self, side: Side, forward: f32, outward: f32, elbow: f32) -> Self {
        self.turn(Arm(side), -forward, 0.0, outward * side.sign()).turn(
            Forearm(side),
            -elbow,
            0.0,
            0.0,
        )
    }

    fn leg(self, side: Side, forward: f32, outward: f32, knee: f32) -> Self {
        let toe = (forward - knee).clamp(-0.3, 0.3) + 0.3 * knee.min(1.0);
        self.turn(Thigh(side), -forward, 0.0, outward * side.sign())
            .turn(Shin(side), knee, 0.0, 0.0)
            .turn(Foot(side), toe, 0.0, 0.0)
    }

    /// The cape and the braid stream out, and ripple.
    fn breeze(self, strength: f32, angle: f32) -> Self {
        let ripple = |lag: f32| (0.05 + 0.14 * strength) * sin(angle - lag);
        self.turn(Cape, 0.06 + 0.6 * strength + 0.5 * ripple(0.0), 0.0, 0.0)
            .turn(Hem, 0.3 * strength + 1.6 * ripple(1.3), 0.0, 0.5 * ripple(2.4))
            .turn(Braid, 0.8 * strength + ripple(0.6), 0.0, ripple(2.0))
    }

    /// `limbs` gets each side with its angle in the cycle. The right is half a cycle behind.
    fn each(self, angle: f32, limbs: impl Fn(Self, Side, f32) -> Self) -> Self {
        limbs(limbs(self, Left, angle), Right, angle + TAU / 2.0)
    }

    fn armed(self) -> Self {
        Self { has_sword: true, ..self }
    }
}

pub(super) struct Clip {
    pub(super) name: &'static str,
    pub(super) seconds: f32,
    pub(super) loops: bool,
    /// Of an angle that goes once round in the clip.
    pose: fn(f32) -> Pose,
}

impl Clip {
    /// At a share of its length.
    pub(super) fn at(&self, share: f32) -> Pose {
        (self.pose)(share * TAU)
    }
}

const fn cycle(name: &'static str, seconds: f32, pose: fn(f32) -> Pose) -> Clip {
    Clip { name, seconds, loops: true, pose }
}

const fn once(name: &'static str, seconds: f32, pose: fn(f32) -> Pose) -> Clip {
    Clip { loops: false, ..cycle(name, seconds, pose) }
}

pub(super) const CLIPS: [Clip; 17] = [
    cycle("idle", 3.0, idle),
    cycle("walk", 0.85, |angle| stride(angle, 0.45, 0.04)),
    cycle("run", 0.6, |angle| stride(angle, 0.9, 0.24)),
    cycle("sprint", 0.48, |angle| stride(angle, 1.15, 0.45)),
    cycle("dash", 0.3, |angle| leap(angle, 0.8)),
    cycle("jump", 0.5, |angle| leap(angle, 0.08)),
    cycle("fall", 0.6, fall),
    cycle("glide", 1.6, glide),
    cycle("plunge", 0.2, plunge),
    cycle("climb", 0.9, climb),
    once("climb_jump", 0.6, |angle| {
        climb(angle * 0.25).each(0.0, |pose, side, _| pose.arm(side, 2.9 - angle * 0.25, 0.3, 0.3))
    }),
    once("mantle", 0.4, |angle| crouch(angle).arm(Left, 0.7, 0.3, 0.2).arm(Right, 0.7, 0.3, 0.2)),
    cycle("tread", 1.6, |angle| tread(angle, 0.7)),
    cycle("swim", 1.2, |angle| crawl(angle, 0.25)),
    cycle("swim_dash", 0.75, |angle| crawl(angle, 0.45)),
    cycle("drown", 0.5, |angle| tread(angle, 2.5).turn(Head, -0.6, 0.0, 0.0)),
    once("strike", 0.36, strike),
];

fn idle(angle: f32) -> Pose {
    let breath = sin(angle);
    let pose = Pose::default().trunk(0.005 * breath - 0.008, 0.0, 0.04).breeze(0.14, angle * 2.0);
    pose.each(0.0, |pose, side, _| {
        pose.arm(side, -0.04, 0.12 + 0.025 * breath, 0.25).leg(
            side,
            0.06 + 0.07 * side.sign(),
            0.07,
            0.1,
        )
    })
}

fn stride(angle: f32, reach: f32, lean: f32) -> Pose {
    let bob = reach * (0.035 * cos(2.0 * angle - 2.4) - 0.06);
    let pose = Pose::default()
        .trunk(bob, lean, 0.16 * reach * sin(angle))
        .breeze(reach * reach * 0.8, 2.0 * angle);
    pose.each(angle, |pose, side, angle| {
        let knee = 0.15 + reach * 1.7 * smoothstep(-0.5, 1.0, cos(angle + 0.5));
        pose.leg(side, reach * (0.85 * sin(angle) + 0.15) + lean * 0.6, 0.02, knee).arm(
            side,
            -reach * sin(angle),
            0.2,
            reach * (1.3 - 0.3 * sin(angle)),
        )
    })
}

fn leap(angle: f32, lean: f32) -> Pose {
    let pose = Pose::default().trunk(-0.15 * lean, lean, 0.12).breeze(0.5 + 0.5 * lean, angle);
    pose.leg(Left, 1.1 + lean * 0.6, 0.05, 1.5)
        .leg(Right, -0.3, 0.05, 0.6)
        .arm(Left, -0.7, 0.5, 0.4)
        .arm(Right, 0.6 - 1.6 * lean, 0.5, 0.8)
}

fn fall(angle: f32) -> Pose {
    let pose = Pose::default().trunk(0.0, 0.15, 0.0).breeze(1.8, 2.0 * angle);
    pose.each(angle, |pose, side, angle| {
        pose.arm(side, 0.2 * sin(angle), 1.2, 0.5).leg(side, 0.35 + 0.25 * sin(angle), 0.12, 0.7)
    })
}

fn glide(angle: f32) -> Pose {
    let pose = Pose::default().trunk(0.0, 0.3, 0.0).breeze(1.0, 4.0 * angle);
    pose.each(angle, |pose, side, angle| {
        pose.arm(side, 3.2, 0.42, 0.15).leg(
            side,
            0.16 * sin(angle) - 0.05,
            0.06,
            0.55 + 0.25 * side.sign(),
        )
    })
}

fn plunge(angle: f32) -> Pose {
    let pose = Pose::default().trunk(0.0, 0.35, 0.0).breeze(2.6, angle).armed();
    pose.leg(Left, 1.5, 0.2, 2.0)
        .leg(Right, 0.8, 0.2, 1.7)
        .arm(Right, 0.6, -0.15, 0.0)
        .arm(Left, -0.4, 1.7, 0.3)
}

fn crouch(angle: f32) -> Pose {
    let crouch = smoothstep(TAU, 1.0, angle);
    let pose = Pose::default().trunk(-0.33 * crouch, 0.6 * crouch, 0.0).breeze(0.5 * crouch, angle);
    pose.each(0.0, |pose, side, _| {
        pose.leg(side, 1.55 * crouch, 0.2 * crouch, 1.95 * crouch).arm(
            side,
            0.2,
            0.15 + 0.6 * crouch,
            0.4,
        )
    })
}

fn climb(angle: f32) -> Pose {
    let mut pose = Pose::default()
        .trunk(0.0, 0.05, 0.08 * sin(angle))
        .breeze(0.1, angle)
        .turn(Head, -0.4, 0.0, 0.0);
    pose.shift.z = 0.06;
    pose.each(angle, |pose, side, angle| {
        let reach = 0.5 + 0.5 * sin(angle);
        pose.arm(side, 1.3 + 1.35 * reach, 0.5, 1.4 - 1.15 * reach).leg(
            side,
            1.25 - 0.95 * reach,
            0.33,
            1.7 - 1.35 * reach,
        )
    })
}

fn tread(angle: f32, arms: f32) -> Pose {
    let pose = Pose::default().trunk(0.025 * sin(2.0 * angle), 0.2, 0.0).breeze(1.2, angle);
    pose.each(angle, |pose, side, angle| {
        pose.arm(side, arms + 0.4 * sin(angle), 0.9, 0.6).leg(
            side,
            0.5 + 0.35 * sin(angle),
            0.15,
            0.9,
        )
    })
}

/// The hips rise to the surface, from where a body that treads water has them.
fn crawl(angle: f32, kick: f32) -> Pose {
    let pose = Pose::default().trunk(0.17, 1.42, 0.14 * sin(angle)).breeze(0.1, 2.0 * angle);
    pose.each(angle, |pose, side, angle| {
        pose.arm(side, -angle, 0.3, 0.45 + 0.35 * sin(angle)).leg(
            side,
            kick * sin(3.0 * angle) - 0.2,
            0.05,
            0.3,
        )
    })
}

fn strike(angle: f32) -> Pose {
    let swing = smoothstep(0.4, 3.0, angle);
    let pose = Pose::default().trunk(-0.09, 0.22, 1.1 * swing - 0.55).breeze(0.7, angle).armed();
    pose.leg(Right, 0.85, 0.12, 0.8).leg(Left, -0.25, 0.12, 0.35).arm(Left, -0.5, 0.6, 0.7).turn(
        Arm(Right),
        -1.6,
        2.1 * swing - 1.3,
        0.0,
    )
}
