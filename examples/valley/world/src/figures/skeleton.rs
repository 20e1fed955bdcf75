//! The bones that every figure shares. As in glTF, a figure faces +z, and its left is +x.

use warpweft::math::{Vec3, vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// What x is multiplied by.
    pub(super) fn sign(self) -> f32 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bone {
    Hips,
    Chest,
    Head,
    Braid,
    Cape,
    Hem,
    Arm(Side),
    Forearm(Side),
    Thigh(Side),
    Shin(Side),
    Foot(Side),
    Sword,
}

use Bone::*;
use Side::*;

impl Bone {
    /// Parents come before their children.
    pub(super) const ALL: [Self; 17] = [
        Hips,
        Chest,
        Head,
        Braid,
        Cape,
        Hem,
        Arm(Left),
        Forearm(Left),
        Arm(Right),
        Forearm(Right),
        Thigh(Left),
        Shin(Left),
        Foot(Left),
        Thigh(Right),
        Shin(Right),
        Foot(Right),
        Sword,
    ];

    pub(super) fn index(self) -> usize {
        Self::ALL.iter().position(|&bone| bone == self).expect("all are listed")
    }

    pub(super) fn parent(self) -> Option<Self> {
        Some(match self {
            Hips => return None,
            Chest | Thigh(_) => Hips,
            Head | Cape | Arm(_) => Chest,
            Braid => Head,
            Hem => Cape,
            Forearm(side) => Arm(side),
            Shin(side) => Thigh(side),
            Foot(side) => Shin(side),
            Sword => Forearm(Right),
        })
    }

    /// Where its joint is at rest, when no bone is turned.
    pub(super) fn rest(self) -> Vec3 {
        match self {
            Hips => vec3(0.0, 0.84, 0.0),
            Chest => vec3(0.0, 0.98, 0.0),
            Head => vec3(0.0, 1.27, 0.0),
            Braid => vec3(0.0, 1.5, -0.16),
            Cape => vec3(0.0, 1.22, -0.09),
            Hem => vec3(0.0, 0.98, -0.135),
            Arm(side) => vec3(0.16 * side.sign(), 1.185, 0.0),
            Forearm(side) => vec3(0.195 * side.sign(), 0.97, 0.0),
            Thigh(side) => vec3(0.076 * side.sign(), 0.8, 0.0),
            Shin(side) => vec3(0.08 * side.sign(), 0.45, 0.0),
            Foot(side) => vec3(0.08 * side.sign(), 0.09, 0.0),
            Sword => vec3(-0.228, 0.73, 0.0),
        }
    }
}
