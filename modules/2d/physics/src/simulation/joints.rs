//! Mirroring joints.

use rapier2d::prelude::{ImpulseJointHandle, RigidBodyHandle};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Entity;

use super::{Solver, same};
use crate::error::Faults;
use crate::{Joint, PhysicsError};

/// How a joint finds one of its entities.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum End {
    Body(RigidBodyHandle),
    /// Its body is disabled or has a bad value, so the joint waits.
    Away,
    Missing,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct JointRecord {
    seen: Option<(Joint, [End; 2])>,
    handle: Option<ImpulseJointHandle>,
}

impl JointRecord {
    /// Whether it is made from this component, and from bodies that are still there.
    pub(super) fn is_made_from(&self, now: &Joint, solver: &Solver) -> bool {
        self.seen.is_some_and(|(seen, _)| seen == *now)
            && self.handle.is_some_and(|handle| solver.joints.contains(handle))
    }

    pub(super) fn mirror(
        &mut self,
        entity: Entity,
        now: &Joint,
        ends: [End; 2],
        solver: &mut Solver,
        faults: &mut Faults,
    ) {
        if self.seen.replace((*now, ends)).is_some_and(|seen| same(&seen, &(*now, ends))) {
            return;
        }
        self.remove(solver);
        let joint = match ends.iter().position(|&end| end == End::Missing) {
            Some(end) => Err(PhysicsError::NoBodyToJoin(now.bodies[end])),
            None => now.to_rapier(),
        };
        if let (Some(joint), [End::Body(a), End::Body(b)]) =
            (faults.note("Joint", entity, joint), ends)
        {
            self.handle = Some(solver.add_joint([a, b], joint));
        }
    }

    pub(super) fn remove(&mut self, solver: &mut Solver) {
        if let Some(handle) = self.handle.take() {
            solver.remove_joint(handle);
        }
    }
}
