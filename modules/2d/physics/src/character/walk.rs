//! Slopes, steps, falling and staying on the ground.
//!
//! A step's move is made sideways first, and then up or down. So gravity never slides a character
//! down a slope that it can stand on, and a wall never slows its jump.

use glam::Vec2;

use super::Character;
use super::mover::{Block, Mover, SKIN};
use crate::Surface;

/// A fast move is cut into these, so that it follows the ground over a small hill.
const LONGEST_STRIDE: f32 = 8.0;

struct Walk<'m, 'a> {
    mover: &'m mut Mover<'a>,
    character: &'m mut Character,
    up: Vec2,
    right: Vec2,
    /// The rise for each pixel of the steepest ground that it has climbed in this stride.
    gradient: f32,
}

impl<'a> Mover<'a> {
    /// Returns the velocity that is left, and what was walked into.
    pub(super) fn walk(
        &mut self,
        character: &mut Character,
        velocity: Vec2,
        up: Vec2,
        seconds: f32,
    ) -> (Vec2, Option<Block<'a>>) {
        let right = up.perp();
        let (mut sideways, mut rising) = (velocity.dot(right), velocity.dot(up));
        let mut ground = character.ground.filter(|_| rising <= 0.0);
        (character.wall, character.ceiling) = (None, None);
        if self.passes_one_way && ground.is_some() {
            // Once it is into the platform, that no longer holds it.
            self.advance(up * -3.0 * SKIN);
        }

        let mut walk = Walk { mover: self, character, up, right, gradient: 0.0 };
        let distance = sideways * seconds;
        let strides = (distance.abs() / LONGEST_STRIDE).ceil().clamp(1.0, 32.0);
        let wall = (0..strides as u32).find_map(|_| {
            let wall = walk.sideways(distance / strides, ground.is_some());
            ground = ground.and_then(|old| walk.stay_down(old, distance.abs() / strides));
            wall
        });
        if ground.is_none() {
            let is_stopped;
            (ground, is_stopped) = walk.vertically(rising * seconds);
            if is_stopped {
                rising = 0.0;
            }
        }
        if ground.is_some() {
            rising = 0.0;
        }
        if let Some(wall) = wall {
            (character.wall, sideways) = (Some(wall.surface()), 0.0);
        }
        character.ground = ground;
        (right * sideways + up * rising + Vec2::ZERO, wall)
    }
}

impl<'a> Walk<'_, 'a> {
    fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.mover.flatness
    }

    fn gradient_of(&self, normal: Vec2) -> f32 {
        -normal.dot(self.right) / normal.dot(self.up)
    }

    /// The ground that a block is, if it is any.
    fn footing(&self, block: &Block<'_>) -> Option<Surface> {
        let surface = block.surface();
        if self.is_walkable(surface.normal) {
            return Some(surface);
        }
        // A round foot on the edge of a step has a steep normal, though the step is level.
        if self.mover.height_of(surface.point, self.up) > self.character.step_height + SKIN {
            return None;
        }
        let hull = block.piece.hull();
        let top = hull.faces().find(|face| {
            self.is_walkable(face.normal())
                && face.nearest(surface.point).distance(surface.point) < SKIN
        })?;
        let is_open = !self.mover.simulation.is_seam(&block.piece, surface.point, top.normal());
        is_open.then_some(Surface { normal: top.normal(), ..surface })
    }

    /// Goes a distance to the right, at the same pace up a slope as on the level. Returns the wall.
    fn sideways(&mut self, mut distance: f32, is_grounded: bool) -> Option<Block<'a>> {
        let mut gradient = 0.0;
        self.gradient = 0.0;
        for _ in 0..16 {
            if distance == 0.0 {
                break;
            }
            let block = self.mover.advance((self.right + self.up * gradient) * distance)?;
            distance *= 1.0 - block.share;
            if self.is_walkable(block.gap.normal) {
                gradient = self.gradient_of(block.gap.normal);
                self.gradient = self.gradient.max(gradient.abs());
            } else if is_grounded && let Some(share) = self.step_up(distance) {
                (distance, gradient) = (distance * (1.0 - share), 0.0);
            } else {
                return Some(block);
            }
        }
        None
    }

    /// Tries going up, across and down. Returns the share of the distance that it has made.
    fn step_up(&mut self, distance: f32) -> Option<f32> {
        let (start, highest) = (self.mover.position, self.character.step_height + SKIN);
        let feet = start.dot(self.up) - self.mover.height_of(start, self.up);
        self.mover.advance(self.up * highest);
        let lift = (self.mover.position - start).dot(self.up);
        // It must get past its own skin to find the step under it.
        let across = self.right * distance.abs().max(3.0 * SKIN).copysign(distance);
        let share = self.mover.advance(across).map_or(1.0, |block| block.share);
        let is_step = across.length() * share > 2.0 * SKIN
            && self.mover.advance(self.up * -lift).is_none_or(|block| {
                self.footing(&block).is_some_and(|top| top.point.dot(self.up) - feet <= highest)
            });
        if !is_step {
            self.mover.position = start;
        }
        is_step.then_some(share)
    }

    /// Follows the ground down after going `distance` along it.
    fn stay_down(&mut self, old: Surface, distance: f32) -> Option<Surface> {
        let snap = self.character.snap;
        let distance = if snap > 0.0 { distance } else { 0.0 };
        let flatness = self.mover.flatness;
        let steepest = (1.0 - flatness * flatness).sqrt() / flatness;
        let behind = self.gradient.max(self.gradient_of(old.normal).abs());
        let climb = if self.gradient > 0.0 { 2.0 } else { 1.0 };
        self.land(snap + distance * steepest * climb, |walk, ground| {
            snap + distance * (behind + walk.gradient_of(ground.normal).abs())
        })
    }

    /// Goes down to ground that is within `reach`, and no farther than is `allowed` for it.
    fn land(&mut self, reach: f32, allowed: impl Fn(&Self, &Surface) -> f32) -> Option<Surface> {
        let (start, reach) = (self.mover.position, reach + SKIN);
        let ground = self.mover.advance(self.up * -reach).and_then(|block| {
            self.footing(&block)
                .filter(|ground| reach * block.share <= allowed(self, ground) + SKIN)
        });
        if ground.is_none() {
            self.mover.position = start;
        }
        ground
    }

    /// Rises by a distance, or falls. Returns the ground, and whether anything else stopped it.
    fn vertically(&mut self, distance: f32) -> (Option<Surface>, bool) {
        let mut left = self.up * distance;
        for _ in 0..4 {
            let Some(block) = self.mover.advance(left) else {
                return (if distance <= 0.0 { self.land(0.0, |_, _| 0.0) } else { None }, false);
            };
            if distance < 0.0
                && let Some(ground) = self.footing(&block)
            {
                return (Some(ground), false);
            }
            if distance > 0.0 && self.is_walkable(-block.gap.normal) {
                self.character.ceiling = Some(block.surface());
                return (None, true);
            }
            self.character.wall = Some(block.surface());
            left = (left * (1.0 - block.share)).reject_from_normalized(block.gap.normal);
            if left.dot(self.up) * distance <= 0.0 {
                break;
            }
        }
        (None, true)
    }
}
