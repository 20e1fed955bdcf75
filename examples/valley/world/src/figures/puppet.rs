//! The same poses for a model that has no clips, such as a PMX file, by the usual names of its bones.

use warpweft::character::{Character, Model};
use warpweft::math::{Quat, Vec3};

use super::clips::Clip;
use super::skeleton::Bone::{self, *};
use super::skeleton::Side::{self, *};

/// How quickly a bone follows its pose, which stands in for a crossfade.
const EAGERNESS: f32 = 22.0;

const NAMES: [(Bone, &str); 13] = [
    (Chest, "上半身"),
    (Head, "頭"),
    (Arm(Left), "左腕"),
    (Arm(Right), "右腕"),
    (Forearm(Left), "左ひじ"),
    (Forearm(Right), "右ひじ"),
    (Thigh(Left), "左足"),
    (Thigh(Right), "右足"),
    (Shin(Left), "左ひざ"),
    (Shin(Right), "右ひざ"),
    (Foot(Left), "左足首"),
    (Foot(Right), "右足首"),
    (Hips, "センター"),
];

#[derive(Clone)]
pub(super) struct Puppet {
    threads: Vec<Thread>,
    clip: &'static str,
    /// Of that clip.
    share: f32,
}

#[derive(Clone)]
struct Thread {
    bone: Bone,
    index: usize,
    /// What lowers an arm from where the model holds it to where ours hangs.
    lowering: Quat,
    rotation: Quat,
}

impl Puppet {
    pub(super) fn new(model: &Model) -> Self {
        let find = |bone: Bone| model.bone(NAMES.iter().find(|named| named.0 == bone)?.1);
        let lowering = |side: Side| {
            let [shoulder, elbow] =
                [find(Arm(side))?, find(Forearm(side))?].map(|it| model.bones()[it].rest_position);
            let ours = (Forearm(side).rest() - Arm(side).rest()) * Vec3::new(-1.0, 1.0, -1.0);
            Some(Quat::from_rotation_arc((elbow - shoulder).try_normalize()?, ours.normalize()))
        };
        let thread = |bone: Bone| {
            let lowering = if let Arm(side) | Forearm(side) = bone { lowering(side) } else { None };
            Some(Thread {
                bone,
                index: find(bone)?,
                lowering: lowering.unwrap_or_default(),
                rotation: Quat::IDENTITY,
            })
        };
        Self { threads: Bone::ALL.into_iter().filter_map(thread).collect(), clip: "", share: 0.0 }
    }

    pub(super) fn pose(
        &mut self,
        clip: &Clip,
        seconds: f32,
        speed: f32,
        character: &mut Character,
    ) {
        let before = if std::mem::replace(&mut self.clip, clip.name) == clip.name {
            self.share
        } else {
            0.0
        };
        let share = before + seconds * speed / clip.seconds;
        self.share = if clip.loops { share.fract() } else { share.min(1.0) };
        let pose = clip.at(self.share);
        for Thread { bone, index, lowering, rotation } in &mut self.threads {
            // Our poses face +z, as glTF does, and a model faces -z.
            let [x, y, z, w] = pose.rotation(*bone).to_array();
            *rotation =
                rotation.lerp(Quat::from_xyzw(-x, y, -z, w), (seconds * EAGERNESS).min(1.0));
            let undone =
                if matches!(bone, Forearm(_)) { lowering.inverse() } else { Quat::IDENTITY };
            character.turn_bone(*index, undone * *rotation * *lowering);
        }
    }
}
