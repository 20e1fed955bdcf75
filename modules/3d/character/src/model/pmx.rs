//! What a PMX file holds for other programs to act on.
//!
//! Places, lengths and rotations are in the model's space. The rest is as the file has it.

use glam::{Quat, Vec3, Vec4};

/// A shape for a physics engine, such as a lock of hair.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigidBody {
    /// It may be empty.
    pub name: String,
    /// The bone that it follows or moves.
    pub bone: Option<usize>,
    /// Its collision group, from 0 to 15.
    pub group: u8,
    /// A bit for each group that it collides with.
    pub mask: u16,
    /// 0 for a sphere, 1 for a box and 2 for a capsule.
    pub shape: u8,
    /// A radius; half of each side; or a radius and a height.
    pub size: Vec3,
    /// Its middle, at rest.
    pub position: Vec3,
    /// Radians about each axis, applied in the order z, x, y.
    pub angles: Vec3,
    /// In the author's units.
    pub mass: f32,
    /// Of its movement, and of its spin.
    pub damping: [f32; 2],
    /// How well it bounces.
    pub restitution: f32,
    /// How well it grips.
    pub friction: f32,
    /// 0 follows its bone, 1 moves it, and 2 turns it.
    pub mode: u8,
}

/// A tie between two [`RigidBody`]s.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// It may be empty.
    pub name: String,
    /// 0 has six springs. The others are 6-DOF, point, cone, slider and hinge, from 1.
    pub kind: u8,
    /// What it ties.
    pub bodies: [Option<usize>; 2],
    /// Where it is, at rest.
    pub position: Vec3,
    /// Radians about each axis, applied in the order z, x, y.
    pub angles: Vec3,
    /// The least and the most that it slides.
    pub travel: [Vec3; 2],
    /// The least and the most that it turns.
    pub swing: [Vec3; 2],
    /// The stiffness against sliding, and against turning.
    pub springs: [Vec3; 2],
}

/// One entry of a morph that neither moves vertices nor groups others.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// A bone, how far it moves, and how it turns.
    Bone(Option<usize>, Vec3, Quat),
    /// A vertex, which of its sets of texture coordinates, and what is added to that.
    Uv(u32, u8, Vec4),
    /// A material or else all, 0 to multiply or 1 to add, and the file's 28 numbers.
    Material(Option<usize>, u8, Box<[f32; 28]>),
    /// A morph that may be chosen, and its weight.
    Flip(Option<usize>, f32),
    /// A rigid body, whether the axes are its own, a velocity and a torque.
    Impulse(Option<usize>, bool, Vec3, Vec3),
}
