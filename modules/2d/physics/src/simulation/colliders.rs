//! Mirroring colliders.

use glam::Vec2;
use rapier2d::prelude::{ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule};
use rapier2d::prelude::{ColliderBuilder, ColliderHandle, Pose, RigidBodyHandle};
use rapier2d::prelude::{Group, InteractionGroups, InteractionTestMode};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Entity;

use super::frame::Place;
use super::{Piece, Roster, Simulation, Solver, piece, same};
use crate::error::Faults;
use crate::{Collider, ColliderShape};

/// What a collider is fixed to.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Mount {
    /// With none, it is the world.
    pub(super) body: Option<(Entity, RigidBodyHandle)>,
    pub(super) place: Place,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ColliderRecord {
    seen: Option<Collider>,
    /// There is none while its body is out of the simulation.
    mount: Option<Mount>,
    pub(super) pieces: Vec<ColliderHandle>,
}

impl ColliderRecord {
    /// The entity of the body that it belongs to.
    pub(super) fn carrier(&self) -> Option<Entity> {
        Some(self.mount?.body?.0)
    }

    /// Makes the pieces match. Returns whether it has replaced them.
    pub(super) fn mirror(
        &mut self,
        entity: Entity,
        now: &Collider,
        mount: Option<Mount>,
        solver: &mut Solver,
        faults: &mut Faults,
    ) -> bool {
        let is_same = self.seen.as_ref().is_some_and(|seen| same(seen, now));
        let before = std::mem::replace(&mut self.mount, mount);
        if is_same && same(&before, &mount) {
            return false;
        }
        let pose =
            mount.and_then(|mount| faults.note("Transform2d", entity, mount.place.to_pose()));
        let has_only_moved = is_same && before.map(|it| it.body) == mount.map(|it| it.body);
        if has_only_moved && !self.pieces.is_empty() {
            pose.into_iter().for_each(|pose| self.shift(now, pose, solver));
            return false;
        }
        self.remove(solver);
        self.seen = Some(now.clone());
        if let (Some(()), Some(mount), Some(pose)) =
            (faults.note("Collider", entity, now.check()), mount, pose)
        {
            self.create(entity, now, mount, pose, solver);
        }
        true
    }

    fn create(
        &mut self,
        entity: Entity,
        now: &Collider,
        mount: Mount,
        pose: Pose,
        solver: &mut Solver,
    ) {
        let [layers, mask] = [now.layers, now.mask].map(Group::from_bits_retain);
        let has_seams = now.shape.hulls().nth(1).is_some();
        let is_weightless = now.sensor && mount.body.is_some_and(|(body, _)| body != entity);
        let density = if is_weightless { 0.0 } else { now.density };
        for (part, (hull, one_way)) in (0..).zip(now.shape.hulls()) {
            let Some(shape) = hull.to_rapier() else { continue };
            let one_way = one_way || now.one_way;
            let mut hooks = ActiveHooks::empty();
            hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, one_way);
            hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, one_way || has_seams);
            let piece = ColliderBuilder::new(shape)
                .density(density)
                .position(pose.prepend_translation(now.offset + hull.center()))
                .friction(now.friction)
                .friction_combine_rule(CoefficientCombineRule::Min)
                .restitution(now.bounce)
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .collision_groups(InteractionGroups::new(layers, mask, InteractionTestMode::And))
                .sensor(now.sensor)
                .active_collision_types(
                    ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED,
                )
                .active_events(ActiveEvents::COLLISION_EVENTS)
                .active_hooks(hooks)
                .user_data(piece::tag(entity, part, one_way));
            let handle = match mount.body {
                Some((_, body)) => {
                    solver.colliders.insert_with_parent(piece, body, &mut solver.bodies)
                }
                None => solver.colliders.insert(piece),
            };
            solver.index(handle);
            self.pieces.push(handle);
        }
    }

    fn shift(&self, now: &Collider, pose: Pose, solver: &mut Solver) {
        for &handle in &self.pieces {
            let center = match &now.shape {
                ColliderShape::Parts(parts) => parts.center_of(solver.piece(handle).part()),
                _ => Vec2::ZERO,
            };
            let (piece, pose) =
                (&mut solver.colliders[handle], pose.prepend_translation(now.offset + center));
            match piece.parent() {
                Some(_) => piece.set_position_wrt_parent(pose),
                None => piece.set_position(pose),
            }
            solver.index(handle);
        }
    }

    pub(super) fn remove(&mut self, solver: &mut Solver) {
        // rapier searches its body's list for each, and puts the last in the gap. In this order,
        // every search ends where the first one did.
        self.pieces.get_mut(1..).unwrap_or_default().reverse();
        self.pieces.drain(..).for_each(|piece| solver.remove_piece(piece));
    }
}

impl Roster<ColliderRecord> {
    /// As [`Parts::normal_at`](crate::Parts::normal_at), for a point and a normal in the world.
    pub(super) fn normal_at(&self, piece: &Piece<'_>, point: Vec2, normal: Vec2) -> Option<Vec2> {
        let has_seams = !piece.collider.active_hooks().is_empty();
        let collider = has_seams.then(|| self.get(piece.entity())?.seen.as_ref()).flatten();
        let Some(Collider { shape: ColliderShape::Parts(parts), .. }) = collider else {
            return Some(normal);
        };
        let (pose, part) = (piece.pose(), piece.part());
        let point = pose.inverse_transform_point(point) + parts.center_of(part);
        let whole = parts.normal_at(part, point, pose.inverse_transform_vector(normal))?;
        // A body that is free to tilt must not take the floor's normal with it.
        Some(if piece.is_dynamic() { normal } else { pose.rotation * whole })
    }
}

impl Simulation {
    pub(crate) fn is_seam(&self, piece: &Piece<'_>, point: Vec2, normal: Vec2) -> bool {
        self.colliders.normal_at(piece, point, normal).is_none()
    }

    /// The entity of the body that a collider belongs to.
    pub(crate) fn carrier_of(&self, collider: Entity) -> Option<Entity> {
        self.colliders.get(collider)?.carrier()
    }

    /// Every piece, in order of entity.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let handles = self.colliders.iter().flat_map(|(_, record)| &record.pieces);
        handles.map(|&handle| self.solver.piece(handle))
    }
}
