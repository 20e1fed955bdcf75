//! How far each bone is turned.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;

/// How a [`Skeleton`](crate::Skeleton) differs from its rest. The default is any skeleton's rest.
#[derive(Debug, Default, PartialEq, Inspect, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pose {
    /// Moves the whole figure.
    pub offset: Vec2,
    /// How far each bone is turned from its rest, in radians clockwise. Those left off are at rest.
    pub angles: Vec<f32>,
}

impl Pose {
    /// From each bone's angle, in the skeleton's order.
    pub fn new(angles: impl IntoIterator<Item = f32>) -> Self {
        Self { offset: Vec2::ZERO, angles: Vec::from_iter(angles) }
    }

    /// Sets [`offset`](field@Self::offset).
    #[must_use]
    pub fn with_offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// How far a bone is turned from its rest.
    #[inline]
    pub fn angle(&self, bone: usize) -> f32 {
        self.angles.get(bone).copied().unwrap_or(0.0)
    }

    /// Goes a share of the way to another pose, turning each bone by the shortest arc.
    pub fn blend(&mut self, other: &Self, share: f32) {
        self.offset += (other.offset - self.offset) * share;
        self.blend_bones(other, share, |_| true);
    }

    pub(super) fn blend_bones(&mut self, other: &Self, share: f32, picks: impl Fn(usize) -> bool) {
        self.widen(other.angles.len());
        for (bone, angle) in self.angles.iter_mut().enumerate().filter(|&(bone, _)| picks(bone)) {
            *angle += shortest(other.angle(bone) - *angle) * share;
        }
    }

    pub(super) fn widen(&mut self, bones: usize) {
        self.angles.resize(self.angles.len().max(bones), 0.0);
    }
}

/// The same turn, by at most half a circle.
pub(super) fn shortest(turn: f32) -> f32 {
    if turn.abs() > PI { (turn + PI).rem_euclid(TAU) - PI } else { turn }
}

impl Clone for Pose {
    fn clone(&self) -> Self {
        Self { offset: self.offset, angles: self.angles.clone() }
    }

    /// The derived one would allocate.
    fn clone_from(&mut self, source: &Self) {
        self.offset = source.offset;
        self.angles.clone_from(&source.angles);
    }
}
