//! Ray casts, shape casts and overlaps.

use std::cmp::Ordering;

use glam::Vec2;
use warpweft_ecs::Entity;
use warpweft_transform::Transform2d;

use super::{CastHit, ColliderFilter};
use crate::error::{COORDINATE, Checked, check_xy};
use crate::shape::Hull;
use crate::simulation::Place;
use crate::{ColliderShape, Physics, PhysicsError};

/// A shape that is no deeper in a collider than this only touches it, as one at rest does.
const TOUCHING: f32 = 0.1;

/// Queries. Each fails only if an argument is out of range, as NaN is. Those with many answers fill
/// a list of the caller's, which they clear first.
impl Physics {
    /// The first collider on a line. Of those that are equally near, it is the lowest entity's.
    pub fn cast_ray(
        &self,
        from: Vec2,
        to: Vec2,
        filter: ColliderFilter,
    ) -> Result<Option<CastHit>, PhysicsError> {
        Ok(self.hits(point(from)?, travel(from, to)?, filter).min_by(by_distance))
    }

    /// Every collider on a line, once each, by distance and then by entity.
    pub fn cast_ray_all(
        &self,
        from: Vec2,
        to: Vec2,
        filter: ColliderFilter,
        hits: &mut Vec<CastHit>,
    ) -> Result<(), PhysicsError> {
        list(self.hits(point(from)?, travel(from, to)?, filter), hits);
        Ok(())
    }

    /// The first collider that a shape meets on its way from one place to another. It can slide
    /// along what it only touches.
    pub fn cast_shape(
        &self,
        shape: &ColliderShape,
        from: impl Into<Transform2d>,
        to: Vec2,
        filter: ColliderFilter,
    ) -> Result<Option<CastHit>, PhysicsError> {
        Ok(self.shape_hits(shape, from.into(), to, filter)?.min_by(by_distance))
    }

    /// Every collider that a shape meets on its way, once each, by distance and then by entity.
    pub fn cast_shape_all(
        &self,
        shape: &ColliderShape,
        from: impl Into<Transform2d>,
        to: Vec2,
        filter: ColliderFilter,
        hits: &mut Vec<CastHit>,
    ) -> Result<(), PhysicsError> {
        list(self.shape_hits(shape, from.into(), to, filter)?, hits);
        Ok(())
    }

    /// The entities whose colliders a shape overlaps, in order. Touching is not overlapping.
    pub fn overlaps(
        &self,
        shape: &ColliderShape,
        at: impl Into<Transform2d>,
        filter: ColliderFilter,
        entities: &mut Vec<Entity>,
    ) -> Result<(), PhysicsError> {
        self.overlapping(placed(shape, at.into())?, -1e-3, filter, entities);
        Ok(())
    }

    /// The entities whose colliders hold a point, or have it on their outline, in order.
    pub fn at_point(
        &self,
        at: Vec2,
        filter: ColliderFilter,
        entities: &mut Vec<Entity>,
    ) -> Result<(), PhysicsError> {
        self.overlapping([point(at)?].into_iter(), 0.0, filter, entities);
        Ok(())
    }
}

impl Physics {
    fn overlapping(
        &self,
        hulls: impl Iterator<Item = Hull>,
        widest: f32,
        filter: ColliderFilter,
        entities: &mut Vec<Entity>,
    ) {
        entities.clear();
        for hull in hulls {
            let seen = self.0.solver.pieces_in(hull.bounds()).filter(|piece| filter.sees(piece));
            entities.extend(
                seen.filter(|it| hull.gap(&it.hull()).distance <= widest).map(|it| it.entity()),
            );
        }
        entities.sort_unstable();
        entities.dedup();
    }

    fn shape_hits(
        &self,
        shape: &ColliderShape,
        from: Transform2d,
        to: Vec2,
        filter: ColliderFilter,
    ) -> Checked<impl Iterator<Item = CastHit>> {
        let (hulls, travel) = (placed(shape, from)?, travel(from.position, to)?);
        Ok(hulls.flat_map(move |hull| self.hits(hull, travel, filter)))
    }

    /// Where a hull meets each piece on its way.
    fn hits(
        &self,
        hull: Hull,
        travel: Vec2,
        filter: ColliderFilter,
    ) -> impl Iterator<Item = CastHit> {
        let (bounds, swept) = (hull.bounds(), hull.bounds_along(travel, 0.0));
        let (across, is_ray) = (travel.perp(), bounds.mins == bounds.maxs);
        let is_near = move |min: Vec2, max: Vec2| {
            let reach = ((max - min) / 2.0 + bounds.half_extents()).dot(across.abs());
            (min.cmple(swept.maxs) & max.cmpge(swept.mins)).all()
                && ((min + max) / 2.0 - bounds.center()).dot(across).abs() <= reach
        };
        let seen = self.0.solver.pieces_where(is_near).filter(move |piece| filter.sees(piece));
        seen.filter_map(move |piece| {
            let (entity, theirs) = (piece.entity(), piece.hull());
            let start = hull.gap(&theirs);
            if start.distance < if is_ray { -1e-3 } else { -TOUCHING } {
                let point = if is_ray { bounds.mins } else { start.point };
                return Some(CastHit { entity, distance: 0.0, point, normal: start.normal });
            }
            let (share, gap) = hull.cast(travel, &theirs, 0.0)?;
            let hit = CastHit {
                entity,
                distance: share * travel.length(),
                point: gap.point,
                normal: gap.normal,
            };
            (is_ray || !self.0.is_seam(&piece, gap.point, gap.normal)).then_some(hit)
        })
    }
}

fn point(at: Vec2) -> Checked<Hull> {
    check_xy("position", at, COORDINATE)?;
    Ok(Hull::new(&[at], 0.0))
}

fn travel(from: Vec2, to: Vec2) -> Checked<Vec2> {
    check_xy("end", to, COORDINATE)?;
    Ok(to - from)
}

fn placed(shape: &ColliderShape, at: Transform2d) -> Checked<impl Iterator<Item = Hull>> {
    shape.check()?;
    let pose = Place::of(&at).to_pose()?;
    Ok(shape.hulls().map(move |(hull, _)| hull.placed(&pose)))
}

/// A whole order, so that no answer depends on the order in which the pieces were found.
fn by_distance(a: &CastHit, b: &CastHit) -> Ordering {
    let rest = |hit: &CastHit| [hit.normal, hit.point].map(|it| it.to_array().map(f32::to_bits));
    a.distance
        .total_cmp(&b.distance)
        .then(a.entity.cmp(&b.entity))
        .then_with(|| rest(a).cmp(&rest(b)))
}

fn list(all: impl Iterator<Item = CastHit>, hits: &mut Vec<CastHit>) {
    hits.clear();
    hits.extend(all);
    hits.sort_unstable_by(|a, b| a.entity.cmp(&b.entity).then_with(|| by_distance(a, b)));
    hits.dedup_by_key(|hit| hit.entity);
    hits.sort_unstable_by(by_distance);
}
