//! rapier's world, and the systems that keep it in step with ours.
//!
//! The components are the truth. `mirror` compares them with records of what it last saw, and
//! changes rapier's world to match. `step` advances that, and writes back what moved.

mod bodies;
mod colliders;
mod exact;
mod frame;
mod hooks;
mod joints;
mod manifolds;
mod mirror;
mod nesting;
mod piece;
mod roster;
mod solver;
mod step;
mod sweep;
mod touches;

use std::fmt;

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Checksum, Entity, Error, Inspect, Resource, World};

pub(crate) use self::bodies::{BodyRecord, Role};
use self::colliders::ColliderRecord;
pub(crate) use self::frame::{Place, pose_at};
use self::joints::JointRecord;
pub(crate) use self::mirror::mirror;
pub(crate) use self::nesting::reframe;
pub(crate) use self::piece::Piece;
use self::roster::Roster;
use self::solver::Solver;
pub(crate) use self::step::{glide, step};
use self::touches::Touches;
use crate::PhysicsSettings;

/// The simulation, as a resource. Read it to ask what is where.
///
/// In `When::Fixed` it has everything as the step began, and in `When::FixedEnd` as it ended.
#[derive(Resource, Clone)]
pub struct Physics(pub(crate) Simulation);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Simulation {
    /// The latest that were valid.
    pub(crate) settings: PhysicsSettings,
    pub(crate) solver: Solver,
    pub(crate) bodies: Roster<BodyRecord>,
    colliders: Roster<ColliderRecord>,
    joints: Roster<JointRecord>,
    touches: Touches,
    /// It is unset when this is new or has been loaded, and every component must be looked at.
    #[serde(skip)]
    is_current: bool,
}

impl Physics {
    pub(crate) fn new(settings: PhysicsSettings) -> Self {
        Self(Simulation {
            settings,
            solver: Solver::new(&settings),
            bodies: Roster::default(),
            colliders: Roster::default(),
            joints: Roster::default(),
            touches: Touches::default(),
            is_current: false,
        })
    }

    /// The mass of an entity's body, if the simulation has it.
    pub fn mass(&self, entity: Entity) -> Option<f32> {
        let body = &self.0.solver.bodies[self.0.bodies.get(entity)?.handle?];
        Some(body.colliders().iter().map(|&piece| self.0.solver.colliders[piece].mass()).sum())
    }

    /// Whether an entity's body has come to rest, and is not being simulated.
    pub fn is_asleep(&self, entity: Entity) -> bool {
        let handle = self.0.bodies.get(entity).and_then(|record| record.handle);
        handle.is_some_and(|handle| self.0.solver.bodies[handle].is_sleeping())
    }
}

/// Has [`Physics`] take in the components now, so that queries see what has been spawned, moved or
/// loaded since the last step. No time passes, so a kinematic body's move waits for the step
/// unless it is a [jump](crate::Body::teleport). In a game that rolls back, a replay must do the
/// same.
///
/// # Errors
/// If the module is not installed, or a component has a bad value.
pub fn refresh(world: &mut World) -> Result<(), Error> {
    world.run_once(mirror)
}

impl Inspect for Physics {
    /// The components hold most of it. This adds what would take longest to show in them.
    fn checksum(&self, sum: &mut Checksum) {
        for (_, body) in self.0.solver.bodies.iter() {
            let (pose, rest) = (body.position(), body.activation().time_since_can_sleep);
            (pose.translation, pose.rotation.re, pose.rotation.im, rest).checksum(sum);
        }
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Physics")
            .field("bodies", &self.0.solver.bodies.len())
            .field("pieces", &self.0.solver.colliders.len())
            .field("joints", &self.0.solver.joints.len())
            .finish_non_exhaustive()
    }
}

/// Equality under which a value with a NaN in it stays the same, so that it is reported once.
#[expect(clippy::eq_op, reason = "that is how a NaN shows")]
fn same<T: PartialEq>(a: &T, b: &T) -> bool {
    a == b || (a != a && b != b)
}
