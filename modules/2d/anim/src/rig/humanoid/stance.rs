//! A pose in an animator's terms: where the feet are, and which way things point.
//!
//! Clips are written and interpolated in these terms, and only then turned into bones' angles. That
//! is what keeps a planted foot still. Lengths are pixels, with heights upwards, and angles are degrees.

use glam::{Vec2, vec2};
use warpweft_runtime::math::sin_cos;

use super::{FOOT, HIP_HEIGHT, Humanoid, SHIN, SOLE, THIGH};
use crate::{AnimError, Bend, Pose, Skeleton};

const HIPS: usize = 0;
const BACK: usize = 1;
const ARMS: [usize; 2] = [2, 3];
const FEET: [usize; 2] = [4, 5];

/// Three numbers each for the hips, the back, the near and far arms, and the near and far feet.
#[derive(Clone, Copy)]
pub(super) struct Stance(pub(super) [[f32; 3]; 6]);

/// At ease.
pub(super) const STAND: Stance = Stance([[0.0; 3]; 6])
    .hips(0.0, 29.85)
    .back(1, 2, 0)
    .arms([-7, 14], [7, 16])
    .feet([-4, 0, 0], [3, 0, 0]);

/// Ready to fight, with the far side leading.
pub(super) const GUARD: Stance =
    STAND.hips(0.0, 27.5).back(6, 10, 2).arms([12, 125], [48, 95]).feet([-11, 0, 0], [8, 0, 0]);

impl Stance {
    /// The hips go no higher than lets both feet reach their places.
    pub(super) const fn hips(mut self, x: f32, height: f32) -> Self {
        (self.0[HIPS][0], self.0[HIPS][1]) = (x, height);
        self
    }

    /// Turns the finished figure forwards, about where its knees meet its chest in a tuck.
    pub(super) const fn spin(mut self, degrees: i16) -> Self {
        self.0[HIPS][2] = degrees as f32;
        self
    }

    /// How far the spine, the chest and the head each lean forwards from upright.
    pub(super) const fn back(mut self, spine: i16, chest: i16, head: i16) -> Self {
        self.0[BACK] = [spine as f32, chest as f32, head as f32];
        self
    }

    /// For each, how far the upper arm is raised forwards from hanging, and how far the elbow bends.
    pub(super) const fn arms(mut self, near: [i16; 2], far: [i16; 2]) -> Self {
        (self.0[ARMS[0]][0], self.0[ARMS[0]][1]) = (near[0] as f32, near[1] as f32);
        (self.0[ARMS[1]][0], self.0[ARMS[1]][1]) = (far[0] as f32, far[1] as f32);
        self
    }

    /// How far the near wrist bends, the way that the elbow does.
    pub(super) const fn wrist(mut self, degrees: i16) -> Self {
        self.0[ARMS[0]][2] = degrees as f32;
        self
    }

    /// For each, where its ankle would be if it were flat, its height, and how far its heel is raised.
    /// A raised heel turns about the toes, and raised toes about the heel.
    pub(super) const fn feet(mut self, near: [i16; 3], far: [i16; 3]) -> Self {
        self.0[FEET[0]] = [near[0] as f32, near[1] as f32, near[2] as f32];
        self.0[FEET[1]] = [far[0] as f32, far[1] as f32, far[2] as f32];
        self
    }

    /// With each limb doing what the other did.
    pub(super) fn swapped(mut self) -> Self {
        self.0.swap(ARMS[0], ARMS[1]);
        self.0.swap(FEET[0], FEET[1]);
        self
    }

    pub(super) fn pose(&self, skeleton: &Skeleton) -> Result<Pose, AnimError> {
        let [x, height, spin] = self.0[HIPS];
        let ankles = FEET.map(|foot| ankle(self.0[foot]));
        let height = ankles.iter().fold(height, |height, ankle| {
            let (leg, across) = (THIGH + SHIN - 0.05, ankle.x - x);
            height.min((leg * leg - across * across).max(0.0).sqrt() - ankle.y)
        });
        let mut pose = skeleton.pose([])?.with_offset(vec2(x, HIP_HEIGHT - height));

        let [spine, chest, head] = self.0[BACK].map(f32::to_radians);
        pose.angles[Humanoid::SPINE..][..3].copy_from_slice(&[spine, chest - spine, head - chest]);
        for (arm, first) in ARMS.into_iter().zip([Humanoid::NEAR_ARM, Humanoid::FAR_ARM]) {
            let [raise, elbow, wrist] = self.0[arm].map(f32::to_radians);
            pose.angles[first..][..3].copy_from_slice(&[-raise - chest, -elbow, -wrist]);
        }
        for (side, shin) in [Humanoid::NEAR_SHIN, Humanoid::FAR_SHIN].into_iter().enumerate() {
            skeleton.reach(&mut pose, shin, ankles[side], Bend::Clockwise)?;
            let pitch = self.0[FEET[side]][2].to_radians();
            pose.angles[shin + 1] = pitch - pose.angles[shin] - pose.angles[shin - 1];
        }

        let to_middle = vec2(6.0, -6.0);
        pose.angles[Humanoid::HIPS] = spin.to_radians();
        pose.offset += to_middle - pointing(spin).rotate(to_middle);
        Ok(pose)
    }
}

fn ankle([x, height, pitch]: [f32; 3]) -> Vec2 {
    vec2(x + FOOT, -SOLE - height) - pointing(pitch.max(0.0)) * FOOT
}

fn pointing(degrees: f32) -> Vec2 {
    let (sin, cos) = sin_cos(degrees.to_radians());
    vec2(cos, sin)
}
