//! The contacts that the solver must not see: those at seams, and from under one-way platforms.

use glam::Vec2;
use rapier2d::prelude::*;

use super::colliders::ColliderRecord;
use super::{Piece, Roster};

/// A contact at a seam is no deeper than a body sinks into the surface beside it. One that is deeper
/// is of a body inside the shape, which must still be pushed out.
const DEEPEST_SEAM: f32 = 2.0;
/// How far below the top of a one-way platform a body can be, and still be lifted onto it.
const DEEPEST_LANDING: f32 = 1.0;

pub(super) struct Hooks<'a> {
    pub(super) colliders: &'a Roster<ColliderRecord>,
    pub(super) seconds: f32,
}

impl PhysicsHooks for Hooks<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        let [a, b] = [context.collider1, context.collider2]
            .map(|handle| Piece::new(handle, context.colliders, context.bodies));
        let Some(manifold) = context.rigid_mut() else { return };
        let normal = *manifold.normal;
        if a.is_one_way() || b.is_one_way() {
            let was_held = *manifold.user_data != 0;
            let is_held = a.is_solid_toward(normal)
                && b.is_solid_toward(-normal)
                && !manifold.solver_contacts.is_empty()
                && (was_held
                    || manifold
                        .solver_contacts
                        .iter()
                        .all(|at| self.has_landed(&a, &b, at, normal)));
            *manifold.user_data = is_held.into();
            if !is_held {
                manifold.solver_contacts.clear();
            }
        }
        let is_seam = |piece: &Piece<'_>, point, normal| {
            !piece.collider.active_hooks().is_empty()
                && self.colliders.is_seam(piece, point, normal)
        };
        manifold.solver_contacts.retain(|at| {
            at.dist < -DEEPEST_SEAM
                || !(is_seam(&a, at.anchor1, normal) || is_seam(&b, at.anchor2, -normal))
        });
    }
}

impl Hooks<'_> {
    /// Whether the two were still apart a step ago.
    fn has_landed(&self, a: &Piece<'_>, b: &Piece<'_>, at: &SolverContact, normal: Vec2) -> bool {
        let closing = (a.velocity_at(at.anchor1) - b.velocity_at(at.anchor2)).dot(normal);
        -at.dist <= DEEPEST_LANDING + closing.max(0.0) * self.seconds
    }
}
