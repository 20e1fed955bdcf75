//! Bones, and where a pose puts them.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;
use warpweft_runtime::math;

use crate::{AnimError, Name, Pose};

/// A rigid part of a [`Skeleton`], at rest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// No other bone may have it.
    pub name: Name,
    /// Without one, it starts at the entity's origin, and its angle is from the x axis.
    pub parent: Option<Name>,
    /// From its start to its end, in pixels. It may be 0.
    pub length: f32,
    /// From its parent's direction, in radians clockwise.
    pub angle: f32,
    /// From its parent's end to its own start, with x along the parent.
    pub offset: Vec2,
}

impl Bone {
    /// One with no parent, which points along x.
    pub fn new(name: impl Into<Name>, length: f32) -> Self {
        Self { name: name.into(), parent: None, length, angle: 0.0, offset: Vec2::ZERO }
    }

    /// Sets [`parent`](field@Self::parent).
    #[must_use]
    pub fn with_parent(self, parent: impl Into<Name>) -> Self {
        Self { parent: Some(parent.into()), ..self }
    }

    /// Sets [`angle`](field@Self::angle).
    #[must_use]
    pub fn with_angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Sets [`offset`](field@Self::offset).
    #[must_use]
    pub fn with_offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    #[inline]
    fn place(&self, parent: RigJoint, turn: f32) -> RigJoint {
        let start = parent.end + parent.direction.rotate(self.offset);
        let (sin, cos) = math::sin_cos(self.angle + turn);
        let direction = parent.direction.rotate(vec2(cos, sin));
        RigJoint { start, end: start + direction * self.length, direction }
    }
}

/// Where a posed bone is, from the entity's origin.
#[derive(Clone, Copy, Debug, PartialEq, Inspect, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RigJoint {
    /// The point that it turns about.
    pub start: Vec2,
    /// Its tip.
    pub end: Vec2,
    /// The way that it points, of length 1. A bone with no length has one too.
    pub direction: Vec2,
}

impl RigJoint {
    /// What a bone with no parent hangs from.
    const fn root(at: Vec2) -> Self {
        Self { start: at, end: at, direction: Vec2::X }
    }

    /// The angle of its direction, in radians clockwise from x.
    pub fn angle(&self) -> f32 {
        math::atan2(self.direction.y, self.direction.x)
    }

    /// The map from the bone's own space, which has x along it from its start.
    pub fn affine(&self) -> Affine2 {
        Affine2::from_cols(self.direction, self.direction.perp(), self.start)
    }
}

/// Bones in any number of trees. Each is known by its index, in the order given.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton {
    bones: Vec<Bone>,
    parents: Vec<Option<usize>>,
    by_name: BTreeMap<Name, usize>,
}

impl Skeleton {
    /// A skeleton of these bones, each after its parent.
    ///
    /// # Errors
    /// If a parent has not come yet, two bones have one name, or a number is not finite.
    pub fn new(bones: impl IntoIterator<Item = Bone>) -> Result<Self, AnimError> {
        let mut skeleton =
            Self { bones: Vec::new(), parents: Vec::new(), by_name: BTreeMap::new() };
        for bone in bones {
            if bone.length < 0.0 || !bone.offset.extend(bone.length + bone.angle).is_finite() {
                return Err(AnimError::BadBone(bone.name));
            }
            let parent = bone.parent.as_ref().map(|parent| skeleton.find(parent)).transpose()?;
            if skeleton.by_name.insert(bone.name.clone(), skeleton.bones.len()).is_some() {
                return Err(AnimError::NamedTwice(bone.name));
            }
            skeleton.parents.push(parent);
            skeleton.bones.push(bone);
        }
        Ok(skeleton)
    }

    /// The bones.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// The index of the bone of a name.
    ///
    /// # Errors
    /// If there is none.
    pub fn find(&self, name: &str) -> Result<usize, AnimError> {
        self.by_name.get(name).copied().ok_or_else(|| AnimError::UnknownBone(Name::new(name)))
    }

    /// The index of a bone's parent, if it has one.
    pub fn parent(&self, bone: usize) -> Option<usize> {
        *self.parents.get(bone)?
    }

    /// A pose in which some bones are turned, by name.
    ///
    /// # Errors
    /// If one is not in the skeleton.
    pub fn pose<'a>(
        &self,
        angles: impl IntoIterator<Item = (&'a str, f32)>,
    ) -> Result<Pose, AnimError> {
        let mut pose = Pose::new(vec![0.0; self.bones.len()]);
        for (name, angle) in angles {
            pose.angles[self.find(name)?] = angle;
        }
        Ok(pose)
    }

    /// Replaces `joints` with where a pose puts each bone.
    pub fn solve(&self, pose: &Pose, joints: &mut Vec<RigJoint>) {
        joints.clear();
        for (index, (bone, parent)) in self.bones.iter().zip(&self.parents).enumerate() {
            let parent = parent.map_or(RigJoint::root(pose.offset), |parent| joints[parent]);
            joints.push(bone.place(parent, pose.angle(index)));
        }
    }

    /// Where a pose puts one bone. It visits only that bone's ancestors.
    ///
    /// # Errors
    /// If there is no such bone.
    pub fn joint(&self, pose: &Pose, bone: usize) -> Result<RigJoint, AnimError> {
        self.bone(bone)?;
        let alone =
            |bone: usize| self.bones[bone].place(RigJoint::root(Vec2::ZERO), pose.angle(bone));
        let outwards = self.lineage(bone).skip(1).map(alone).chain([RigJoint::root(pose.offset)]);
        Ok(outwards.fold(alone(bone), |inner, outer| RigJoint {
            start: outer.end + outer.direction.rotate(inner.start),
            end: outer.end + outer.direction.rotate(inner.end),
            direction: outer.direction.rotate(inner.direction),
        }))
    }

    /// Turns a bone and its descendants a share of the way to another pose, and leaves the rest. From
    /// the spine, it lays an upper body over legs.
    ///
    /// # Errors
    /// If there is no such bone.
    pub fn overlay(
        &self,
        pose: &mut Pose,
        over: &Pose,
        from: usize,
        share: f32,
    ) -> Result<(), AnimError> {
        self.bone(from)?;
        pose.blend_bones(over, share, |bone| self.lineage(bone).any(|bone| bone == from));
        Ok(())
    }

    pub(super) fn bone(&self, bone: usize) -> Result<&Bone, AnimError> {
        self.bones
            .get(bone)
            .ok_or(AnimError::BoneOutOfRange { found: bone, limit: self.bones.len() })
    }

    /// A bone, and then its ancestors.
    fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bone), |&bone| self.parent(bone))
    }
}
