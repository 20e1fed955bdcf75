//! A person, modelled from rings.

use warpweft::math::{Vec3, sin_cos, vec3};

use super::clay::{Clay, ring};
use super::skeleton::Bone::*;
use super::skeleton::Side;

const GOLD: u32 = 0xf0bd4f;
const LEATHER: u32 = 0x74492f;
const INK: u32 = 0x2a1c26;
const SKULL: Vec3 = vec3(0.0, 1.435, 0.005);

/// What tells one person from another. Colours are sRGB.
#[derive(Clone, Copy)]
pub(super) struct Outfit {
    pub(super) skin: u32,
    pub(super) hair: u32,
    pub(super) eyes: u32,
    pub(super) coat: u32,
    pub(super) sleeves: u32,
    pub(super) legs: u32,
    pub(super) scarf: u32,
    /// The height of the coat's hem.
    pub(super) hem: f32,
    pub(super) has_braid: bool,
    pub(super) has_cape: bool,
    pub(super) hat: Option<u32>,
}

impl Outfit {
    pub(super) fn model(&self) -> Clay {
        let mut clay = Clay::default();
        self.trunk(&mut clay);
        self.face(&mut clay);
        self.hair(&mut clay);
        for side in Side::BOTH {
            self.arm(side, &mut clay);
            self.leg(side, &mut clay);
        }
        sword(&mut clay);
        clay
    }

    fn trunk(&self, clay: &mut Clay) {
        let Self { coat, scarf, hem, .. } = *self;
        let at = |y: f32| [0.0, y, 0.0];
        let flare = 0.15 + (0.9 - hem) * 0.2;
        clay.tube(&[
            ring(at(1.255), [0.05, 0.045], coat, Chest),
            ring(at(1.215), [0.135, 0.075], coat, Chest),
            ring(at(1.12), [0.132, 0.098], coat, Chest),
            ring(at(1.02), [0.108, 0.082], coat, Chest).shared(Hips, 0.3),
            ring(at(0.97), [0.106, 0.082], LEATHER, Chest).shared(Hips, 0.6),
            ring(at(0.92), [0.118, 0.092], coat, Hips),
            ring(at(0.83), [0.158, 0.124], coat, Hips),
            ring(at(hem + 0.03), [flare, flare - 0.03], GOLD, Hips),
            ring(at(hem), [flare + 0.005, flare - 0.025], GOLD, Hips),
        ]);
        clay.ball([0.0, 0.945, 0.085], [0.026, 0.026, 0.012], GOLD, Hips);
        clay.ball([0.135, 0.87, -0.045], [0.04, 0.052, 0.055], LEATHER, Hips);
        clay.ball([0.0, 1.25, -0.005], [0.108, 0.046, 0.1], scarf, Chest);
        if self.has_cape {
            clay.tube(&[
                ring([0.0, 1.245, -0.075], [0.085, 0.02], scarf, Chest),
                ring([0.0, 1.16, -0.112], [0.135, 0.018], scarf, Cape),
                ring([0.0, 0.98, -0.14], [0.15, 0.016], scarf, Cape).shared(Hem, 0.5),
                ring([0.0, 0.84, -0.172], [0.165, 0.014], 0xfbf0d8, Hem),
                ring([0.0, 0.8, -0.18], [0.15, 0.013], scarf, Hem),
                ring([0.0, 0.71, -0.195], [0.02, 0.008], scarf, Hem),
            ]);
        }
    }

    fn face(&self, clay: &mut Clay) {
        clay.ball(SKULL, [0.135, 0.15, 0.135], self.skin, Head);
        for x in Side::BOTH.map(Side::sign) {
            clay.ball([x * 0.054, 1.408, 0.119], [0.025, 0.034, 0.012], INK, Head);
            clay.ball([x * 0.054, 1.399, 0.126], [0.018, 0.021, 0.008], self.eyes, Head);
            clay.ball([x * 0.054 + 0.008, 1.421, 0.131], [0.007, 0.008, 0.004], 0xffffff, Head);
        }
        clay.ball([0.0, 1.342, 0.109], [0.014, 0.004, 0.005], 0xb0574c, Head);
    }

    fn hair(&self, clay: &mut Clay) {
        let hair = self.hair;
        clay.ball([0.0, 1.475, -0.022], [0.152, 0.14, 0.152], hair, Head);
        // Locks hang all round the head: a short fringe, and longer ones behind.
        for lock in -7..=7_i32 {
            let (x, z) = sin_cos(lock as f32 * 0.42);
            let out = |reach: f32, y: f32| vec3(x * reach, y, z * reach - 0.008);
            let is_fringe = lock.abs() < 3;
            let tip = if is_fringe { 1.435 } else { 1.305 } + 0.022 * (lock & 1) as f32;
            clay.tube(&[
                ring(out(0.045, 1.603), [0.025; 2], hair, Head),
                ring(out(0.098, 1.555), [0.04; 2], hair, Head),
                ring(out(0.127, if is_fringe { 1.495 } else { 1.44 }), [0.035; 2], hair, Head),
                ring(out(0.147, tip), [0.003; 2], hair, Head),
            ]);
        }
        if self.has_braid {
            clay.ball([0.0, 1.53, -0.172], [0.036, 0.034, 0.032], GOLD, Head);
            clay.tube(&[
                ring([0.0, 1.555, -0.2], [0.025, 0.025], hair, Braid),
                ring([0.0, 1.49, -0.232], [0.058, 0.05], hair, Braid),
                ring([0.0, 1.37, -0.24], [0.06, 0.046], hair, Braid),
                ring([0.0, 1.25, -0.225], [0.034, 0.028], hair, Braid),
                ring([0.0, 1.15, -0.24], [0.003, 0.003], hair, Braid),
            ]);
        }
        if let Some(hat) = self.hat {
            let brim = [(1.73, 0.02), (1.66, 0.11), (1.59, 0.17), (1.54, 0.3), (1.525, 0.29)];
            clay.tube(&brim.map(|(y, radius)| ring([0.0, y, -0.015], [radius; 2], hat, Head)));
        }
    }

    fn arm(&self, side: Side, clay: &mut Clay) {
        let (arm, forearm, sleeves) = (Arm(side), Forearm(side), self.sleeves);
        let at = |x: f32, y: f32| [x * side.sign(), y, 0.0];
        clay.ball(at(0.155, 1.178), [0.058, 0.058, 0.06], self.coat, arm);
        clay.tube(&[
            ring(at(0.16, 1.18), [0.042; 2], sleeves, arm),
            ring(at(0.185, 1.03), [0.046; 2], sleeves, arm),
            ring(at(0.195, 0.97), [0.042; 2], sleeves, arm).shared(forearm, 0.5),
            ring(at(0.203, 0.915), [0.042; 2], LEATHER, forearm),
            ring(at(0.22, 0.785), [0.029; 2], LEATHER, forearm),
        ]);
        clay.ball(at(0.227, 0.745), [0.032, 0.05, 0.038], self.skin, forearm);
    }

    fn leg(&self, side: Side, clay: &mut Clay) {
        let (thigh, shin, foot, legs) = (Thigh(side), Shin(side), Foot(side), self.legs);
        let at = |y: f32| [0.08 * side.sign(), y, 0.0];
        clay.tube(&[
            ring(at(0.84), [0.06; 2], legs, Hips),
            ring(at(0.72), [0.07; 2], legs, thigh),
            ring(at(0.52), [0.053; 2], legs, thigh),
            ring(at(0.45), [0.05; 2], legs, thigh).shared(shin, 0.5),
            ring(at(0.385), [0.05; 2], 0xfbf0d8, shin),
            ring(at(0.38), [0.064; 2], 0xfbf0d8, shin),
            ring(at(0.33), [0.058; 2], LEATHER, shin),
            ring(at(0.13), [0.042; 2], LEATHER, shin),
            ring(at(0.06), [0.046; 2], LEATHER, foot),
        ]);
        clay.ball([0.08 * side.sign(), 0.046, 0.042], [0.052, 0.048, 0.108], LEATHER, foot);
    }
}

/// It runs on from the forearm. Clips shrink it to nothing while it is not in use.
fn sword(clay: &mut Clay) {
    let at = |down: f32| Sword.rest() - Vec3::Y * down;
    clay.ball(at(0.06), [0.02, 0.018, 0.085], GOLD, Sword);
    let blade = [(0.06, 0.032), (0.62, 0.04), (0.76, 0.002)];
    clay.tube(&blade.map(|(down, width)| ring(at(down), [width / 4.0, width], 0xdcecf8, Sword)));
}
