//! Shadows from a grid of solid tiles.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2, ivec2, vec2};
use warpweft_runtime::math::{atan2, saturate, sin_cos};

use crate::error::{Checked, check, check_vector};

const LONGEST_SIDE: f32 = 8192.0;
const RAYS: usize = 512;

/// A grid of tiles, some of which stop light. What lies outside it does not.
#[derive(Clone, Debug, PartialEq)]
pub struct Walls {
    corner: Vec2,
    tile: Vec2,
    size: IVec2,
    solid: Vec<bool>,
}

impl Walls {
    /// A grid of `size` tiles, each as large as `tile`, with its top left at `corner`.
    ///
    /// # Errors
    /// If a side has over 8,192 tiles, a tile is under a pixel, or a number is not finite.
    pub fn new(
        corner: Vec2,
        tile: Vec2,
        size: UVec2,
        is_solid: impl Fn(IVec2) -> bool,
    ) -> Checked<Self> {
        check_vector("corner of the walls", corner)?;
        tile.to_array()
            .into_iter()
            .try_for_each(|side| check("side of a tile", side, 1.0..=1e6))?;
        check("count of tiles along a side", size.max_element() as f32, 0.0..=LONGEST_SIDE)?;
        let size = size.as_ivec2();
        let tiles = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        Ok(Self { corner, tile, size, solid: tiles.map(is_solid).collect() })
    }

    /// Changes one tile, as when a door opens. One outside the grid is ignored.
    pub fn set(&mut self, tile: IVec2, is_solid: bool) {
        if let Some(index) = self.index(tile) {
            self.solid[index] = is_solid;
        }
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        let is_inside = (tile.cmpge(IVec2::ZERO) & tile.cmplt(self.size)).all();
        is_inside.then(|| (tile.y * self.size.x + tile.x) as usize)
    }

    /// How far a ray goes before it enters a solid tile, if it does so within its reach. The tile that it
    /// starts in does not count, so that a torch can hang on a wall.
    fn cast(&self, from: Vec2, direction: Vec2, reach: f32) -> Option<f32> {
        let place = (from - self.corner) / self.tile;
        let (mut tile, step) = (place.floor().as_ivec2(), direction.signum().as_ivec2());
        let stride = self.tile / direction.abs().max(Vec2::splat(1e-9));
        let within = place - place.floor();
        let mut next = Vec2::select(step.cmpgt(IVec2::ZERO), 1.0 - within, within) * stride;
        loop {
            let axis = usize::from(next.y < next.x);
            let has_left =
                if step[axis] > 0 { tile[axis] >= self.size[axis] } else { tile[axis] < 0 };
            if has_left || next[axis] >= reach {
                return None;
            }
            tile[axis] = tile[axis].saturating_add(step[axis]);
            if self.index(tile).is_some_and(|index| self.solid[index]) {
                return Some(next[axis]);
            }
            next[axis] += stride[axis];
        }
    }
}

/// How far one light gets in each direction.
#[derive(Default)]
pub(super) struct Horizon {
    distances: Vec<f32>,
    /// How far light soaks into a wall, so that its face is seen.
    soak: f32,
}

impl Horizon {
    pub(super) fn scan(&mut self, walls: &Walls, from: Vec2, reach: f32) {
        self.soak = walls.tile.min_element() * 0.75;
        self.distances.clear();
        self.distances.extend((0..RAYS).map(|ray| {
            let (sin, cos) = sin_cos(ray as f32 / RAYS as f32 * TAU);
            walls.cast(from, vec2(cos, sin), reach).unwrap_or(reach)
        }));
    }

    /// The share of the light that gets to a point, which is blended between the two nearest rays.
    pub(super) fn shows(&self, offset: Vec2) -> f32 {
        let (turn, distance) =
            ((atan2(offset.y, offset.x) / TAU + 1.0) * RAYS as f32, offset.length());
        let along =
            |ray: usize| saturate(1.0 - (distance - self.distances[ray % RAYS]) / self.soak);
        let [before, after] = [turn as usize, turn as usize + 1].map(along);
        before + (after - before) * turn.fract()
    }
}
