//! A rig on an entity.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_assets::{Assets, Handle};
use warpweft_ecs::prelude::*;
use warpweft_transform::Transform2d;

use super::track::Track;
use crate::playback::{Events, amount};
use crate::{
    AnimError, Animator, Bend, Facing, Flipbook, Name, Pose, Rig, RigJoint, Sampling, StateMachine,
};

/// Poses a [`Rig`] by the clips of the entity's [`Animator`], and keeps where its joints are.
///
/// A new clip fades in from the pose that was being shown. Over it go the
/// [overlay](Self::overlay), and then each [reach](Self::reach).
#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Animator, Facing, Transform2d))]
pub struct PosePlayer {
    rig: Handle<Rig>,
    sampling: Sampling,
    fade: f32,
    base: Track,
    upper: Track,
    overlay: Overlay,
    goals: Vec<Goal>,
    facing: Facing,
    /// As if it looked to the right.
    joints: Vec<RigJoint>,
    /// Those of the update before, for drawing between steps.
    previous: Vec<RigJoint>,
}

#[derive(Clone, Debug, Default, PartialEq, Inspect, Serialize, Deserialize)]
struct Overlay {
    animator: Animator,
    from: usize,
    weight: f32,
    is_wanted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Inspect, Serialize, Deserialize)]
struct Goal {
    bone: usize,
    target: Vec2,
    bend: Bend,
}

impl PosePlayer {
    /// One that is blended, and fades between clips in 0.1 s. Time stands still until the rig is there.
    pub fn new(rig: Handle<Rig>) -> Self {
        let (sampling, base, upper, overlay, goals, facing, joints, previous) = Default::default();
        Self { rig, sampling, fade: 0.1, base, upper, overlay, goals, facing, joints, previous }
    }

    /// Sets how clips are read between their keys.
    #[must_use]
    pub fn with_sampling(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    /// Sets the seconds of a fade where none is given, and of the overlay's.
    #[must_use]
    pub fn with_fade(self, seconds: f32) -> Self {
        Self { fade: amount(seconds), ..self }
    }

    /// The rig.
    pub fn rig(&self) -> &Handle<Rig> {
        &self.rig
    }

    /// Plays a second clip on one bone and its descendants, as an arm swings while the legs run. It
    /// fades in, and fades out when it finishes. One that is playing goes on as it is.
    pub fn overlay(&mut self, clip: impl Into<Name>, from: usize) {
        let overlay = &mut self.overlay;
        overlay.animator.play(clip);
        if !overlay.is_wanted {
            overlay.animator.restart();
        }
        (overlay.from, overlay.is_wanted) = (from, true);
    }

    /// Fades the overlay out.
    pub fn end_overlay(&mut self) {
        self.overlay.is_wanted = false;
    }

    /// The overlay's clip, until it has finished or been ended.
    pub fn overlay_clip(&self) -> Option<&Name> {
        self.overlay.animator.clip().filter(|_| self.overlay.is_wanted)
    }

    /// Has a limb [reach](crate::Skeleton::reach) in every update, until it is
    /// [released](Self::release). The target is from the entity's origin, and is not mirrored.
    pub fn reach(&mut self, lower: usize, target: Vec2, bend: Bend) {
        self.release(lower);
        // Parents come earlier, and must have moved before their children aim.
        let at = self.goals.partition_point(|goal| goal.bone < lower);
        self.goals.insert(at, Goal { bone: lower, target, bend });
    }

    /// Gives a limb back to the clips.
    pub fn release(&mut self, lower: usize) {
        self.goals.retain(|goal| goal.bone != lower);
    }

    /// Where the last update left a bone, from the entity's origin and mirrored by its [`Facing`].
    /// There is none before that, or if the rig has no such bone.
    pub fn joint(&self, bone: usize) -> Option<RigJoint> {
        let (joint, mirror) = (self.joints.get(bone)?, self.mirror());
        let [start, end, direction] =
            [joint.start, joint.end, joint.direction].map(|it| it * mirror);
        Some(RigJoint { start, end, direction })
    }

    pub(super) fn mirror(&self) -> Vec2 {
        vec2(self.facing.sign(), 1.0)
    }

    /// A bone's own space, before mirroring, at a share of the way through the last update.
    #[cfg(feature = "draw")]
    pub(super) fn place(&self, bone: usize, share: f32) -> Option<glam::Affine2> {
        let mut joint = *self.joints.get(bone)?;
        if let Some(before) = self.previous.get(bone).filter(|_| self.sampling == Sampling::Blended)
        {
            joint.start = before.start.lerp(joint.start, share);
            let between = before.direction.lerp(joint.direction, share);
            joint.direction = between.normalize_or(joint.direction);
        }
        Some(joint.affine())
    }

    /// Returns the name of a clip that is missing.
    fn play(
        &mut self,
        rig: &Rig,
        (entity, animator, machine): (Entity, &mut Animator, Option<&mut StateMachine>),
        seconds: f32,
        events: &mut Events<'_>,
    ) -> Result<(), Name> {
        // While time stands still a fade could not end, so a change is a cut.
        let passing = if animator.is_paused() { 0.0 } else { seconds };
        let fade =
            |asked: Option<f32>| if passing > 0.0 { asked.unwrap_or(self.fade) } else { 0.0 };
        if let Some(showing) = animator.update((entity, machine), &rig.clips, seconds, events)? {
            if showing.is_new {
                self.base.begin(fade(showing.fade));
            }
            self.base.follow(&showing, self.sampling, passing);
        }

        let Overlay { animator: second, weight, is_wanted, .. } = &mut self.overlay;
        let paced = amount(passing * animator.speed());
        if *is_wanted
            && let Some(showing) = second.update((entity, None), &rig.clips, paced, events)?
        {
            if showing.is_new {
                self.upper.begin(fade(None));
            }
            self.upper.follow(&showing, self.sampling, passing);
            *is_wanted = !second.is_finished();
        }
        let change = if self.fade > 0.0 { passing / self.fade } else { 1.0 };
        *weight = (*weight + if *is_wanted { change } else { -change }).clamp(0.0, 1.0);
        self.upper.is_shown &= *weight > 0.0;
        Ok(())
    }

    /// The joints are solved even if the overlay or a goal names a wrong bone.
    fn solve(&mut self, Rig { skeleton, .. }: &Rig, pose: &mut Pose) -> Result<(), AnimError> {
        // So that the first fade and the first overlay allocate nothing.
        self.base.reserve(skeleton.bones().len());
        self.upper.reserve(skeleton.bones().len());

        pose.clone_from(&self.base.pose);
        let (Overlay { from, weight, .. }, mut outcome) = (&self.overlay, Ok(()));
        if *weight > 0.0 {
            outcome = skeleton.overlay(pose, &self.upper.pose, *from, *weight);
        }
        for &Goal { bone, target, bend } in &self.goals {
            outcome =
                outcome.and(skeleton.reach(pose, bone, target * self.mirror(), bend).map(drop));
        }
        std::mem::swap(&mut self.joints, &mut self.previous);
        skeleton.solve(pose, &mut self.joints);
        outcome
    }
}

impl Clone for PosePlayer {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.rig.clone());
        copy.clone_from(self);
        copy
    }

    /// The derived one would allocate at every checkpoint.
    fn clone_from(&mut self, source: &Self) {
        let Self { rig, sampling, fade, base, upper, overlay, goals, facing, joints, previous } =
            source;
        (self.sampling, self.fade, self.facing) = (*sampling, *fade, *facing);
        self.rig.clone_from(rig);
        self.base.clone_from(base);
        self.upper.clone_from(upper);
        self.overlay.clone_from(overlay);
        self.goals.clone_from(goals);
        self.joints.clone_from(joints);
        self.previous.clone_from(previous);
    }
}

type Playing = (Entity, &'static mut Animator, Option<&'static mut StateMachine>);

/// One entity's mistake does not hold up the others.
pub(super) fn pose_rigs(
    mut all: Query<(&mut PosePlayer, Playing, &Facing, Has<Flipbook>)>,
    (assets, delta): (Outside<Assets>, Res<DeltaTime>),
    mut events: Events,
    mut pose: Scratch<Pose>,
) -> Result<(), AnimError> {
    let mut failure = None;
    all.for_each(|(player, playing, &facing, has_flipbook)| {
        let Some(rig) = assets.get(&player.rig) else { return };
        if has_flipbook {
            failure.get_or_insert(AnimError::TwoPlayers(playing.0));
            return;
        }
        player.facing = facing;
        if let Err(clip) = player.play(rig, playing, delta.seconds(), &mut events) {
            let unknown = || AnimError::UnknownClip { asset: player.rig.path().into(), clip };
            failure.get_or_insert_with(unknown);
        }
        if let Err(error) = player.solve(rig, &mut pose) {
            failure.get_or_insert(error);
        }
    });
    failure.map_or(Ok(()), Err)
}
