//! The script's way from one spot to another.

use warpweft::math::IVec2;
use warpweft::nav::{Goal, NavGrid, PathFinder, PathRules};
use warpweft::prelude::*;

use crate::Land;

/// A path is found afresh after this many frames, since crates move and the hero is knocked about.
const PATIENCE: u32 = 90;

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    goal: IVec2,
    found_at: u32,
    /// From the goal back to the hero.
    points: Vec<Vec2>,
}

impl Route {
    /// The way to go now, to come to a spot or as near as there is room.
    pub(super) fn toward(&mut self, to: Vec2, from: Vec2, land: &Land, frame: u32) -> Vec2 {
        let goal = land.tile_at(to);
        if self.goal.chebyshev_distance(goal) > 2 || frame > self.found_at + PATIENCE {
            let mut search = PathFinder::new();
            // With no path, it heads straight there.
            _ = search.find(
                land,
                PathRules::default(),
                land.tile_at(from),
                Goal::Within(goal, 1.5),
            );
            let points = search.path().iter().skip(1).rev().map(|&tile| land.center_of(tile));
            *self = Self { goal, found_at: frame, points: points.collect() };
        }
        while self.points.pop_if(|point| (*point - from).abs().max_element() < 1.5).is_some() {}
        *self.points.last().unwrap_or(&to) - from
    }
}
