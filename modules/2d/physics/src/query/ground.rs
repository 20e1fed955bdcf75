//! Whether a body is standing on something.

use glam::Vec2;
use warpweft_ecs::Entity;
use warpweft_runtime::math;

use super::Surface;
use crate::Physics;
use crate::simulation::Piece;

/// How far off the ground a body can be and still be on it.
const REACH: f32 = 0.5;
/// A body that leaves the ground faster than this, in pixels a second, has jumped.
const JUMP: f32 = 30.0;

impl Physics {
    /// The most level surface that an entity's body stands on, if there is one no steeper than the
    /// [settings](crate::PhysicsSettings::max_slope) allow. A wall is never ground, nor is a seam in
    /// one. A [`Character`](crate::Character) knows its own ground.
    pub fn ground(&self, entity: Entity) -> Option<Surface> {
        let (up, body) = (self.0.settings.up()?, self.0.bodies.get(entity)?.handle?);
        let flatness = math::cos(self.0.settings.max_slope) - 1e-4;
        self.0
            .solver
            .pieces_of(body)
            .flat_map(|piece| self.under(piece, up))
            .filter(|surface| surface.normal.dot(up) >= flatness)
            .max_by(|a, b| {
                a.normal.dot(up).total_cmp(&b.normal.dot(up)).then(b.entity.cmp(&a.entity))
            })
    }

    /// The surfaces that a piece touches and would be stopped by if it fell.
    fn under(&self, piece: Piece<'_>, up: Vec2) -> impl Iterator<Item = Surface> {
        let hull = piece.hull();
        let touched = move || {
            let near = self.0.solver.pieces_in(hull.bounds_along(Vec2::ZERO, REACH));
            near.filter(move |other| piece.stops(other))
                .map(move |other| (other, hull.gap(&other.hull()).distance))
                .filter(|&(other, gap)| gap <= REACH && !(other.is_one_way() && gap < -1.0))
        };
        // A body sinks a little into a wall that it leans on. Made thinner by that much, it no longer
        // overhangs the top of the next block down.
        let inset = REACH / 2.0 - touched().map(|(_, gap)| gap).fold(0.0, f32::min);
        let (thinner, fall) = (hull.inset(inset), up * -4.0 * (inset + REACH));
        touched().filter_map(move |(other, _)| {
            let (_, gap) = thinner.cast(fall, &other.hull(), 0.0)?;
            let parting =
                (piece.velocity_at(gap.point) - other.velocity_at(gap.point)).dot(gap.normal);
            let has_jumped = piece.is_dynamic() && parting > JUMP;
            (other.is_solid_toward(gap.normal) && !has_jumped).then_some(Surface {
                entity: other.entity(),
                point: gap.point,
                normal: gap.normal,
            })
        })
    }
}
