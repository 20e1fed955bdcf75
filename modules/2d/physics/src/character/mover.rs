//! Moving a character's shape through the world, and being moved by it.
//!
//! The shape that is moved is a skin thinner than the collider, and keeps a skin away from things.
//! So the collider ends up flush with them, fits a gap of exactly its size, and never meets a seam.

use glam::Vec2;
use rapier2d::prelude::{ColliderHandle, RigidBodyHandle};
use warpweft_runtime::math;

use super::Character;
use crate::Surface;
use crate::shape::{Gap, Hull};
use crate::simulation::{Piece, Role, Simulation};

pub(super) const SKIN: f32 = 0.1;

/// A character's solid pieces, less their skin, about its position.
#[derive(Default)]
pub(crate) struct Outfit(Vec<(ColliderHandle, Hull)>);

/// What stopped a move.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub(super) piece: Piece<'a>,
    pub(super) gap: Gap,
    /// The share of the move that was made.
    pub(super) share: f32,
}

impl Block<'_> {
    pub(super) fn surface(&self) -> Surface {
        Surface { entity: self.piece.entity(), point: self.gap.point, normal: self.gap.normal }
    }
}

pub(super) struct Mover<'a> {
    pub(super) simulation: &'a Simulation,
    outfit: &'a Outfit,
    pub(super) position: Vec2,
    /// The cosine of the steepest slope.
    pub(super) flatness: f32,
    pub(super) passes_one_way: bool,
}

impl Simulation {
    /// Moves a character among bodies that have finished their step. Returns its new velocity.
    pub(crate) fn move_character(
        &mut self,
        handle: RigidBodyHandle,
        character: &mut Character,
        wanted: Vec2,
        seconds: f32,
        longest_push: f32,
        outfit: &mut Outfit,
    ) -> Vec2 {
        let mut pose = *self.solver.bodies[handle].position();
        let solid = self.solver.pieces_of(handle).filter(|piece| !piece.collider.is_sensor());
        outfit.0.clear();
        outfit
            .0
            .extend(solid.map(|it| (it.handle, it.hull().moved(-pose.translation).inset(SKIN))));

        let mut mover = Mover {
            simulation: self,
            outfit,
            position: pose.translation,
            flatness: math::cos(character.max_slope) - 1e-4,
            passes_one_way: std::mem::take(&mut character.is_dropping),
        };
        // The game may have put it elsewhere.
        character.ground = character.ground.filter(|ground| mover.is_at(ground.point));
        let carrier = character.ground.and_then(|ground| mover.ride(ground));
        mover.give_way(longest_push, carrier);
        mover.get_clear();
        let (mut velocity, wall) = match self.settings.up() {
            Some(up) => mover.walk(character, wanted, up, seconds),
            None => {
                let (velocity, wall) = mover.float(wanted, seconds);
                (character.ground, character.ceiling) = (None, None);
                character.wall = wall.as_ref().map(Block::surface);
                (velocity, wall)
            }
        };

        let position = mover.position;
        let pushed = wall.filter(|wall| wall.piece.is_dynamic());
        if let Some((Some(body), normal)) =
            pushed.map(|it| (it.piece.collider.parent(), it.gap.normal))
        {
            let way = self.settings.up().map_or(-normal, |up| -normal.reject_from_normalized(up));
            let way = way.normalize_or_zero();
            let body = &mut self.solver.bodies[body];
            let lag = (wanted - body.linvel()).dot(way).max(0.0);
            body.apply_impulse(way * (lag * body.mass()).min(character.strength * seconds), true);
            velocity += way * body.linvel().dot(way).min(wanted.dot(way)).max(0.0);
        }
        if position != pose.translation {
            pose.translation = position;
            self.solver.place(handle, pose);
        }
        velocity
    }
}

impl<'a> Mover<'a> {
    /// Each of its hulls, with each solid piece that is near the way that the hull would go.
    fn near(&self, travel: Vec2, margin: f32) -> impl Iterator<Item = (Hull, Piece<'a>)> {
        let (solver, position, passes_one_way) =
            (&self.simulation.solver, self.position, self.passes_one_way);
        self.outfit.0.iter().flat_map(move |&(handle, hull)| {
            let (own, hull) = (solver.piece(handle), hull.moved(position));
            let is_solid = move |other: &Piece<'_>| {
                own.stops(other) && !(passes_one_way && other.is_one_way())
            };
            let near = solver.pieces_in(hull.bounds_along(travel, margin + SKIN));
            near.filter(is_solid).map(move |other| (hull, other))
        })
    }

    fn is_at(&self, point: Vec2) -> bool {
        let probe = Hull::new(&[point - self.position], 1.0);
        self.outfit.0.iter().any(|(_, hull)| probe.gap(hull).distance <= 0.0)
    }

    /// How far above its lowest point something is.
    pub(super) fn height_of(&self, point: Vec2, up: Vec2) -> f32 {
        let depth = self.outfit.0.iter().map(|(_, hull)| hull.reach(-up)).fold(f32::MIN, f32::max);
        (point - self.position).dot(up) + depth + SKIN
    }

    /// Moves until something is in the way.
    pub(super) fn advance(&mut self, travel: Vec2) -> Option<Block<'a>> {
        self.advance_past(travel, None)
    }

    fn advance_past(
        &mut self,
        travel: Vec2,
        ignored: Option<RigidBodyHandle>,
    ) -> Option<Block<'a>> {
        let blocks = self.near(travel, 0.0).filter_map(|(hull, piece)| {
            if ignored.is_some() && piece.collider.parent() == ignored {
                return None;
            }
            let (share, gap) = meet(&hull, travel, &piece, &piece.hull())?;
            Some(Block { piece, gap, share })
        });
        let first = blocks.min_by(|a, b| {
            a.share
                .total_cmp(&b.share)
                .then(a.piece.collider.user_data.cmp(&b.piece.collider.user_data))
        });
        let Some(block) = first else {
            self.position += travel;
            return None;
        };
        let share = block.share - (SKIN - block.gap.distance) / -travel.dot(block.gap.normal);
        // Less than this is rounding, which would make a character that stands still creep.
        let share = if share * travel.length() < SKIN / 50.0 { 0.0 } else { share };
        self.position += travel * share;
        Some(Block { share, ..block })
    }

    /// Moves, sliding along what is in the way. Returns what was, and whether that was a corner.
    fn slide(
        &mut self,
        travel: Vec2,
        ignored: Option<RigidBodyHandle>,
    ) -> Option<(Block<'a>, bool)> {
        let (mut left, mut last) = (travel, None);
        for _ in 0..4 {
            let Some(block) = self.advance_past(left, ignored) else {
                return last.map(|block| (block, false));
            };
            left = (left * (1.0 - block.share)).reject_from_normalized(block.gap.normal);
            let is_wedged = left.length_squared() < 1e-8
                || last.is_some_and(|last: Block<'_>| {
                    left.dot(last.gap.normal) < 0.0 && block.share == 0.0
                });
            last = Some(block);
            if is_wedged || left.dot(travel) < 0.0 {
                break;
            }
        }
        last.map(|block| (block, true))
    }

    /// Moves with no up or down. Returns the velocity that is left.
    fn float(&mut self, velocity: Vec2, seconds: f32) -> (Vec2, Option<Block<'a>>) {
        match self.slide(velocity * seconds, None) {
            None => (velocity, None),
            Some((block, false)) => {
                (velocity.reject_from_normalized(block.gap.normal), Some(block))
            }
            Some((block, true)) => (Vec2::ZERO, Some(block)),
        }
    }

    /// Goes where the ground has gone in this step. Returns the ground's body.
    fn ride(&mut self, ground: Surface) -> Option<RigidBodyHandle> {
        let record = self.simulation.bodies.get(self.simulation.carrier_of(ground.entity)?)?;
        let handle = record.handle?;
        let up = self.simulation.settings.up()?;
        let feet = self.position - up * self.height_of(self.position, up);
        self.slide(record.carry(&self.simulation.solver.bodies[handle], feet), Some(handle));
        Some(handle)
    }

    /// Lets the kinematic bodies that have run into it in this step push it, however fast they are.
    fn give_way(&mut self, longest_push: f32, carrier: Option<RigidBodyHandle>) {
        if longest_push == 0.0 {
            return;
        }
        let pushes = self.near(Vec2::ZERO, longest_push).filter_map(|(hull, piece)| {
            let record = self.simulation.bodies.get(piece.body_entity()?)?;
            if record.role != Role::Kinematic || record.handle == carrier {
                return None;
            }
            let travel = record.travel(piece.body?);
            let (share, gap) = meet(&hull, -travel, &piece, &piece.hull().moved(-travel))?;
            let depth = travel.dot(gap.normal) * (1.0 - share) + SKIN - gap.distance.max(0.0);
            Some((depth, gap.normal, record.handle))
        });
        if let Some((depth, normal, body)) = pushes.max_by(|a, b| a.0.total_cmp(&b.0)) {
            self.slide(normal * depth, body);
        }
    }

    /// Leaves what it is inside of, as far as it can without entering something else.
    fn get_clear(&mut self) {
        let up = self.simulation.settings.up();
        for _ in 0..4 {
            let overlaps = self.near(Vec2::ZERO, 0.0).filter_map(|(hull, piece)| {
                let gap = hull.gap(&piece.hull());
                // A dynamic body gives way itself, unless it is being stood on.
                let is_firm =
                    !piece.is_dynamic() || up.is_some_and(|up| gap.normal.dot(up) >= self.flatness);
                let is_passing = piece.is_one_way()
                    && (gap.distance < 0.0 || !piece.is_solid_toward(gap.normal));
                (gap.distance < SKIN * 0.75 && is_firm && !is_passing).then_some(gap)
            });
            let Some(gap) = overlaps.min_by(|a, b| a.distance.total_cmp(&b.distance)) else {
                return;
            };
            self.slide(gap.normal * (SKIN - gap.distance), None);
        }
    }
}

/// Where a hull runs into a piece, whose own hull is `theirs`. Half of the skin is allowed for, so
/// that what it is moving along at a skin's distance is clearly missed.
fn meet(hull: &Hull, travel: Vec2, piece: &Piece<'_>, theirs: &Hull) -> Option<(f32, Gap)> {
    let (share, gap) = hull.cast(travel, theirs, SKIN / 2.0)?;
    let is_passing = piece.is_one_way() && gap.distance < 0.0;
    (!is_passing && piece.is_solid_toward(gap.normal)).then_some((share, gap))
}
