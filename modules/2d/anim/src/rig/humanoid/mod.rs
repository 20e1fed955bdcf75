//! A person, seen from the side.

mod attacks;
mod emotes;
mod moves;
mod script;
#[cfg(feature = "draw")]
mod skin;
mod stance;

use std::f32::consts::{FRAC_PI_2, PI};

use glam::vec2;
use warpweft_assets::Handle;

use crate::{Bone, Rig, Skeleton};

/// The built-in rig: a person who looks to the right, 64 pixels tall, with the origin on the ground.
///
/// The constants are the indices of its bones. The near limbs are on the viewer's side.
#[derive(Debug)]
#[non_exhaustive]
pub struct Humanoid;

const THIGH: f32 = 14.0;
const SHIN: f32 = 14.0;
const FOOT: f32 = 5.5;
/// From the ground to the ankle of a flat foot.
const SOLE: f32 = 2.0;
const HIP_HEIGHT: f32 = SOLE + SHIN + THIGH;
const HEAD_RADIUS: f32 = 6.0;

#[expect(missing_docs, reason = "their names say it all")]
impl Humanoid {
    /// The root, which has no length.
    pub const HIPS: usize = 0;
    /// Where an upper body's [overlay](crate::PosePlayer::overlay) starts.
    pub const SPINE: usize = 1;
    pub const CHEST: usize = 2;
    /// From the base of the neck to the middle of the head.
    pub const HEAD: usize = 3;
    pub const NEAR_ARM: usize = 4;
    pub const NEAR_FOREARM: usize = 5;
    /// It holds a weapon, which points a quarter turn anticlockwise from it.
    pub const NEAR_HAND: usize = 6;
    pub const FAR_ARM: usize = 7;
    pub const FAR_FOREARM: usize = 8;
    /// It holds a shield or a bow.
    pub const FAR_HAND: usize = 9;
    pub const NEAR_THIGH: usize = 10;
    pub const NEAR_SHIN: usize = 11;
    pub const NEAR_FOOT: usize = 12;
    pub const FAR_THIGH: usize = 13;
    pub const FAR_SHIN: usize = 14;
    pub const FAR_FOOT: usize = 15;
}

impl Humanoid {
    /// The rig that [`RigModule`](crate::RigModule) has added to the assets.
    pub fn handle() -> Handle<Rig> {
        Handle::new("warpweft/humanoid")
    }

    /// Makes the skeleton and its clips afresh.
    pub fn rig() -> Rig {
        let mut rig = Rig::new(Self::skeleton());
        for script in moves::all().into_iter().chain(attacks::all()).chain(emotes::all()) {
            let clip = script.bake(&rig.skeleton);
            rig.add_clip(clip);
        }
        rig
    }

    fn skeleton() -> Skeleton {
        let bone = |name, parent, length| Bone::new(name, length).with_parent(parent);
        let arm = |[arm, forearm, hand]: [&'static str; 3]| {
            let shoulder = bone(arm, "chest", 10.5).with_angle(PI).with_offset(vec2(-1.0, 0.0));
            [shoulder, bone(forearm, arm, 9.5), bone(hand, forearm, 2.0)]
        };
        let leg = |[thigh, shin, foot]: [&'static str; 3]| {
            let hip = bone(thigh, "hips", THIGH).with_angle(FRAC_PI_2);
            [hip, bone(shin, thigh, SHIN), bone(foot, shin, FOOT).with_angle(-FRAC_PI_2)]
        };
        let trunk = [
            Bone::new("hips", 0.0).with_offset(vec2(0.0, -HIP_HEIGHT)),
            bone("spine", "hips", 9.0).with_angle(-FRAC_PI_2),
            bone("chest", "spine", 9.5),
            bone("head", "chest", 9.5),
        ];
        let limbs = [
            arm(["near_arm", "near_forearm", "near_hand"]),
            arm(["far_arm", "far_forearm", "far_hand"]),
            leg(["near_thigh", "near_shin", "near_foot"]),
            leg(["far_thigh", "far_shin", "far_foot"]),
        ];
        Skeleton::new(trunk.into_iter().chain(limbs.into_iter().flatten()))
            .expect("each bone has its own name, and follows its parent")
    }

    /// How far the flesh reaches from a bone.
    fn radius(bone: usize) -> f32 {
        match bone {
            Self::HIPS | Self::SPINE => 4.2,
            Self::CHEST => 4.8,
            Self::HEAD => HEAD_RADIUS,
            Self::NEAR_THIGH | Self::FAR_THIGH => 3.1,
            Self::NEAR_ARM | Self::FAR_ARM | Self::NEAR_HAND | Self::FAR_HAND => 2.2,
            Self::NEAR_FOREARM | Self::FAR_FOREARM => 1.8,
            _ => SOLE,
        }
    }
}
