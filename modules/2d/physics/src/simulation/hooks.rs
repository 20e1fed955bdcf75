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
    /// Parts a one-way piece from what is not above it. rapier would otherwise keep the normal with
    /// which the two first met, for as long as they move straight along it.
    fn filter_contact_pair(&self, context: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let [a, b] = [context.collider1, context.collider2]
            .map(|handle| Piece::new(handle, context.colliders, context.bodies));
        let normal = b.hull().gap(&a.hull()).normal;
        (a.is_solid_toward(normal) && b.is_solid_toward(-normal)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        let (colliders, bodies) = (context.colliders, context.bodies);
        let piece = |handle| Piece::new(handle, colliders, bodies);
        let (a, b) = (piece(context.collider1), piece(context.collider2));
        let Some(manifold) = context.rigid_mut() else { return };
        let (normal, was_held) = (*manifold.normal, *manifold.user_data != 0);

        let whole = manifold.solver_contacts.iter().find_map(|at| {
            if at.dist < -DEEPEST_SEAM && a.hull().gap(&b.hull()).distance < -DEEPEST_SEAM {
                return Some(normal);
            }
            let normal = self.colliders.normal_at(&a, at.anchor1, normal)?;
            Some(-self.colliders.normal_at(&b, at.anchor2, -normal)?)
        });
        // A body lands on a one-way platform if all of it was still outside a step ago.
        let holds = |platform: &Piece<'_>, other: &Piece<'_>, normal: Vec2| {
            let pieces =
                other.body.map_or(std::slice::from_ref(&other.handle), RigidBody::colliders);
            let mut solid = pieces.iter().map(|&it| piece(it)).filter(|it| it.stops(platform));
            let mut has_landed = || solid.all(|it| self.has_landed(&it, platform, normal));
            !platform.is_one_way()
                || (platform.is_solid_toward(normal) && (was_held || has_landed()))
        };
        let held = whole.filter(|&normal| holds(&a, &b, normal) && holds(&b, &a, -normal));
        *manifold.user_data = held.is_some().into();
        match held {
            Some(normal) => *manifold.normal = normal,
            None => manifold.solver_contacts.clear(),
        }
    }
}

impl Hooks<'_> {
    fn has_landed(&self, piece: &Piece<'_>, platform: &Piece<'_>, normal: Vec2) -> bool {
        let gap = piece.hull().gap(&platform.hull());
        let closing = (platform.velocity_at(gap.point) - piece.velocity_at(gap.point)).dot(normal);
        -gap.distance <= DEEPEST_LANDING + closing.max(0.0) * self.seconds
    }
}
