//! What a game tells an agent, and what it hears back.

use glam::{DVec2, IVec2, Vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::{Component, Entity, Event};
use warpweft_transform::{Interpolated2d, Transform2d};

use crate::{NavGrid, PathOutcome, PathRules};

/// Moves its entity to a goal, in the fixed step. The position of its `Transform2d` is the middle of
/// its body, in the grid's world. Agents pass through one another.
///
/// The game may move it too. If that puts a wall between it and its next tile, it finds a new path.
#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Transform2d, Interpolated2d))]
pub struct Agent {
    /// Units of the world a second.
    pub speed: f32,
    pub(super) rules: PathRules,
    /// A tile and a radius.
    pub(super) goal: Option<(IVec2, f32)>,
    /// For how many steps it has needed a path.
    pub(super) waited: Option<u32>,
    pub(super) path: Vec<IVec2>,
    /// The index of the tile that it is making for.
    pub(super) next: usize,
    pub(super) velocity: Vec2,
    /// Where the last step left it, which shows when something else has moved it.
    pub(super) left_at: Vec2,
}

impl Agent {
    /// One that stands still, under the default rules.
    pub fn new(speed: f32) -> Self {
        let (rules, goal, waited, path, next, velocity, left_at) = Default::default();
        Self { speed, rules, goal, waited, path, next, velocity, left_at }
    }

    /// Sets its moves, its size and the budget of each of its searches.
    #[must_use]
    pub fn with_rules(self, rules: PathRules) -> Self {
        Self { rules, ..self }
    }

    /// Sends it to a tile. Asking again for its present [goal](Self::goal) costs nothing.
    pub fn go_to(&mut self, tile: IVec2) {
        self.go_near(tile, 0.0);
    }

    /// Sends it to [within](crate::Goal::Within) so many tiles of one. It keeps to its old path until
    /// it has the new one.
    pub fn go_near(&mut self, tile: IVec2, radius: f32) {
        let goal = Some((tile, radius.max(0.0)));
        if self.goal != goal {
            self.goal = goal;
            self.waited.get_or_insert(0);
        }
    }

    /// Stops it where it is, with no event.
    pub fn stop(&mut self) {
        (self.goal, self.waited, self.velocity) = (None, None, Vec2::ZERO);
        self.drop_path();
    }

    /// The tile that it was sent to, until it stops.
    pub fn goal(&self) -> Option<IVec2> {
        self.goal.map(|(tile, _)| tile)
    }

    /// The tiles that it has still to reach, each in a straight line from the last.
    pub fn path(&self) -> &[IVec2] {
        self.path.get(self.next..).unwrap_or_default()
    }

    /// Its speed and direction in the latest step. It is zero once it has stopped.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    pub(super) fn drop_path(&mut self) {
        self.path.clear();
        self.next = 0;
    }

    /// Where its middle is when it is at a tile, such as one of its [path](Self::path).
    pub fn position_at(&self, grid: &impl NavGrid, tile: IVec2) -> Vec2 {
        let body = Vec2::from(self.rules.body.map(f32::from));
        grid.center_of(tile) + (body - 1.0) / 2.0 * grid.tile_size()
    }

    /// The tile that it is at when its middle is at a position, with the fraction.
    pub(super) fn place_at(&self, grid: &impl NavGrid, position: Vec2) -> DVec2 {
        ((position - self.position_at(grid, IVec2::ZERO)) / grid.tile_size()).as_dvec2()
    }
}

impl Clone for Agent {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), ..*self }
    }

    /// It keeps the path's memory, so that checkpoints allocate nothing.
    fn clone_from(&mut self, source: &Self) {
        let mut path = std::mem::take(&mut self.path);
        path.clone_from(&source.path);
        *self = Self { path, ..*source };
    }
}

/// An agent has stopped by itself, and has no goal now.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentStopped {
    /// Its entity.
    pub agent: Entity,
    /// Why.
    pub outcome: PathOutcome,
}
