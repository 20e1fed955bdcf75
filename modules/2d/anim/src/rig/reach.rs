//! Two-bone inverse kinematics.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;
use warpweft_runtime::math::{acos, atan2, sin_cos};

use super::pose::shortest;
use crate::{AnimError, Pose, Skeleton};

/// The way that a limb's lower bone turns from its upper one, on a figure that looks to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Inspect, Serialize, Deserialize)]
pub enum Bend {
    /// As a knee does.
    Clockwise,
    /// As an elbow does.
    Counterclockwise,
}

impl Skeleton {
    /// Turns a bone and its parent so that the bone's end is on a target, and says whether it got
    /// there. If the target is too far or too near, the end comes as close as it can. One that is not
    /// finite changes nothing.
    ///
    /// # Errors
    /// If there is no such bone, or it has no parent.
    pub fn reach(
        &self,
        pose: &mut Pose,
        lower: usize,
        target: Vec2,
        bend: Bend,
    ) -> Result<bool, AnimError> {
        let bone = self.bone(lower)?;
        let upper = self.parent(lower).ok_or_else(|| AnimError::NotALimb(bone.name.clone()))?;
        let base = self.joint(pose, upper)?;
        // Both are in the upper bone's space. With an offset, the hinge is off that bone's line.
        let hinge = Vec2::X * self.bones()[upper].length + bone.offset;
        let goal = (base.direction * vec2(1.0, -1.0)).rotate(target - base.start);
        let (near, far, distance) = (hinge.length(), bone.length, goal.length());
        if !distance.is_finite() {
            return Ok(false);
        }

        let cosine = (distance * distance - near * near - far * far) / (2.0 * near * far);
        let flex = if cosine.is_nan() { 0.0 } else { acos(cosine.clamp(-1.0, 1.0)) };
        let flex = if bend == Bend::Clockwise { flex } else { -flex };
        let (sin, cos) = sin_cos(flex);
        let angle_of = |vector: Vec2| atan2(vector.y, vector.x);
        let to_end = angle_of(hinge) + atan2(far * sin, near + far * cos);

        pose.widen(self.bones().len());
        pose.angles[upper] = shortest(pose.angles[upper] + angle_of(goal) - to_end);
        pose.angles[lower] = shortest(angle_of(hinge) + flex - bone.angle);
        let slack = (near + far) * 1e-5;
        Ok(((near - far).abs() - slack..=near + far + slack).contains(&distance))
    }
}
