//! Mirroring bodies, and reading their motion back.

use glam::Vec2;
use rapier2d::prelude::{LockedAxes, Pose, RigidBody, RigidBodyActivation};
use rapier2d::prelude::{RigidBodyBuilder, RigidBodyHandle, RigidBodyType};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Entity;

use super::frame::{Frame, Place};
use super::{Solver, piece, same};
use crate::error::{Checked, Faults};
use crate::{Body, BodyKind, PhysicsError, Velocity};

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    #[default]
    Static,
    Kinematic,
    Character,
    Dynamic,
}

/// An entity's components, as far as its body depends on them.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Seen {
    pub(super) body: Body,
    pub(super) is_character: bool,
    pub(super) place: Place,
    pub(super) velocity: Velocity,
    pub(super) frame: Option<Frame>,
}

impl Seen {
    fn role(&self) -> Checked<Role> {
        self.body.check()?;
        match (self.body.kind, self.is_character) {
            (BodyKind::Static, false) => Ok(Role::Static),
            (BodyKind::Kinematic, false) => Ok(Role::Kinematic),
            (BodyKind::Dynamic, false) => Ok(Role::Dynamic),
            (BodyKind::Kinematic, true) => Ok(Role::Character),
            (_, true) => Err(PhysicsError::CharacterNotKinematic),
        }
    }

    fn pose(&self) -> Checked<Pose> {
        self.frame.map_or(self.place, |frame| frame.outward(self.place)).to_pose()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct BodyRecord {
    pub(super) seen: Option<Seen>,
    /// There is none while a bad value keeps it out of the simulation.
    pub(crate) handle: Option<RigidBodyHandle>,
    pub(crate) role: Role,
    /// Its pose as the step began.
    pub(crate) start: Pose,
    /// How far it can move in a step with no risk of passing through anything.
    pub(super) safe_travel: f32,
}

impl BodyRecord {
    /// Makes the body match `now`. `longest_move` is the most that a kinematic one moves in a step.
    pub(super) fn mirror(
        &mut self,
        entity: Entity,
        now: Seen,
        longest_move: f32,
        solver: &mut Solver,
        faults: &mut Faults,
    ) {
        let before = self.seen.replace(now);
        let (Some(before), Some(handle)) = (before, self.handle) else {
            let needs = |seen: Seen| (seen.body, seen.is_character, seen.place, seen.frame);
            if !before.is_some_and(|before| same(&needs(before), &needs(now))) {
                self.create(entity, &now, solver, faults);
            }
            return;
        };
        if !same(&before.body, &now.body) || before.is_character != now.is_character {
            if now.role() != Ok(self.role) {
                self.remove(solver);
                return self.create(entity, &now, solver, faults);
            }
            configure(&mut solver.bodies[handle], &now.body);
        }
        let is_jump = before.body.teleports != now.body.teleports;
        if (is_jump || !same(&(before.place, before.frame), &(now.place, now.frame)))
            && let Some(pose) = faults.note("Transform2d", entity, now.pose())
        {
            let is_near = pose.translation.distance(self.start.translation) <= longest_move;
            if self.role == Role::Kinematic && is_near && !is_jump {
                solver.bodies[handle].set_next_kinematic_position(pose);
            } else {
                solver.place(handle, pose);
                self.start = pose;
            }
        }
        if !same(&before.velocity, &now.velocity) {
            self.set_velocity(entity, &now, solver, faults);
        }
    }

    fn create(&mut self, entity: Entity, now: &Seen, solver: &mut Solver, faults: &mut Faults) {
        let role = faults.note("Body", entity, now.role());
        let (Some(role), Some(pose)) = (role, faults.note("Transform2d", entity, now.pose()))
        else {
            return;
        };
        let kind = match role {
            Role::Static => RigidBodyType::Fixed,
            Role::Kinematic | Role::Character => RigidBodyType::KinematicPositionBased,
            Role::Dynamic => RigidBodyType::Dynamic,
        };
        let tag = piece::tag(entity, 0, false);
        let mut body = RigidBodyBuilder::new(kind).pose(pose).user_data(tag).build();
        configure(&mut body, &now.body);
        (self.handle, self.role, self.start) = (Some(solver.bodies.insert(body)), role, pose);
        self.measure(solver);
        self.set_velocity(entity, now, solver, faults);
    }

    fn set_velocity(&self, entity: Entity, now: &Seen, solver: &mut Solver, faults: &mut Faults) {
        if faults.note("Velocity", entity, now.velocity.check()).is_some()
            && let (Role::Dynamic, Some(handle)) = (self.role, self.handle)
        {
            solver.bodies[handle].set_linvel(now.velocity.linear, true);
            solver.bodies[handle].set_angvel(now.velocity.spin, true);
        }
    }

    pub(super) fn remove(&mut self, solver: &mut Solver) {
        if let Some(handle) = self.handle.take() {
            solver.remove_body(handle);
        }
    }

    /// Takes in a change to its pieces. rapier would not weigh them until after this step's impulses.
    pub(super) fn measure(&mut self, solver: &mut Solver) {
        let Some(handle) = self.handle else { return };
        let depths = solver.pieces_of(handle).map(|piece| piece.hull().core().1);
        self.safe_travel = depths.fold(1e7, f32::min) / 2.0;
        // rapier lets nothing turn over 45 degrees in a step, which would brake a small ball that rolls
        // fast. A ball can hit nothing by turning, so it needs no such guard.
        let is_ball = {
            let mut solid = solver.pieces_of(handle).filter(|piece| !piece.collider.is_sensor());
            solid.next().is_some_and(|piece| piece.collider.shape().as_ball().is_some())
                && solid.next().is_none()
        };
        solver.bodies[handle].set_allow_fast_rotation(is_ball);
        solver.bodies[handle].recompute_mass_properties_from_colliders(&solver.colliders);
    }

    /// How far its centre of mass has moved in this step.
    pub(crate) fn travel(&self, body: &RigidBody) -> Vec2 {
        self.carry(body, self.start.transform_point(body.local_center_of_mass()))
    }

    /// How far this step has moved the point of it that began at `point`.
    pub(crate) fn carry(&self, body: &RigidBody, point: Vec2) -> Vec2 {
        let (start, end) = (&self.start, body.position());
        let arm = start.inverse_transform_point(point);
        end.translation - start.translation + (end.rotation * arm - start.rotation * arm)
    }

    /// Ends the step. Returns what the components should now hold, if that has changed.
    #[inline]
    pub(super) fn finish(&mut self, body: &RigidBody) -> Option<(Place, Velocity)> {
        let (seen, pose) = (self.seen.as_mut()?, *body.position());
        let start = std::mem::replace(&mut self.start, pose);
        let velocity = match self.role {
            Role::Dynamic => Velocity { linear: body.linvel(), spin: body.angvel() },
            Role::Character => seen.velocity,
            Role::Static | Role::Kinematic => return None,
        };
        // Angles do not come back from a pose to the bit, so one that has not changed is kept.
        let has_turned = pose.rotation != start.rotation || !seen.place.rotation.is_finite();
        let has_moved = pose.translation != start.translation || !seen.place.position.is_finite();
        if !has_turned && !has_moved && velocity == seen.velocity {
            return None;
        }
        let mut place = Place::of_pose(&pose);
        if let Some(frame) = &seen.frame {
            place = frame.inward(place).unwrap_or(seen.place);
        }
        if !has_turned {
            place.rotation = seen.place.rotation;
        }
        (seen.place, seen.velocity) = (place, velocity);
        Some((place, velocity))
    }

    /// Takes the frame that its ancestors have after the step. If the simulation is what places it
    /// and that frame is new, returns the place that keeps it where it is in the world.
    pub(super) fn reframe(&mut self, frame: Frame) -> Option<Place> {
        let is_simulated =
            self.handle.is_some() && matches!(self.role, Role::Dynamic | Role::Character);
        let seen = self.seen.as_mut().filter(|seen| is_simulated && seen.frame != Some(frame))?;
        (seen.place, seen.frame) = (frame.inward(Place::of_pose(&self.start))?, Some(frame));
        Some(seen.place)
    }
}

fn configure(body: &mut RigidBody, wanted: &Body) {
    let locked =
        if wanted.rotation_locked { LockedAxes::ROTATION_LOCKED } else { LockedAxes::empty() };
    if wanted.rotation_locked && !body.is_rotation_locked() {
        body.set_angvel(0.0, false);
    }
    body.set_locked_axes(locked, false);
    body.set_gravity_scale(wanted.gravity_scale, false);
    body.set_linear_damping(wanted.drag);
    body.set_angular_damping(wanted.spin_drag);
    let usual = if wanted.can_sleep {
        RigidBodyActivation::active()
    } else {
        RigidBodyActivation::cannot_sleep()
    };
    let activation = body.activation_mut();
    activation.normalized_linear_threshold = usual.normalized_linear_threshold;
    activation.angular_threshold = usual.angular_threshold;
    body.wake_up(true);
}
