//! Giving agents their paths.
//!
//! Each search ends in the step in which it starts, so checkpoints need hold none.

use std::cmp::Reverse;

use glam::{DVec2, IVec2, Vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_transform::Transform2d;

use super::{Agent, AgentStopped};
use crate::grid::is_within_extent;
use crate::line::{between_ends, line_cost, sweeps};
use crate::{Goal, Moves, NavGrid, PathFinder, PathOutcome};

/// The nodes after which a step starts no more searches.
#[derive(Resource, Clone, Copy, Serialize, Deserialize)]
pub(super) struct StepBudget(pub(super) u32);

pub(super) fn plan<G: NavGrid + Resource>(
    grid: Option<Res<G>>,
    budget: Res<StepBudget>,
    mut agents: Query<(Entity, Mut<Agent>, &Transform2d)>,
    mut stopped: EventWriter<AgentStopped>,
    mut waiting: Scratch<Vec<(Reverse<u32>, Entity)>>,
    mut search: Scratch<PathFinder>,
) -> SystemResult {
    let Some(grid) = grid else { return Ok(()) };
    waiting.clear();
    agents.for_each(|(entity, mut agent, transform)| {
        let was_moved = transform.position != agent.left_at;
        if (grid.is_changed() && !way_is_clear(&*grid, &agent))
            || (was_moved && !can_rejoin(&*grid, &agent, transform.position))
        {
            agent.drop_path();
            agent.waited.get_or_insert(0);
        }
        if let Some(waited) = agent.waited {
            waiting.push((Reverse(waited), entity));
            agent.waited = Some(waited.saturating_add(1));
        }
    });
    waiting.sort_unstable();

    let mut spent = 0;
    for &(_, entity) in waiting.iter() {
        let (_, mut agent, transform) = agents.get_mut(entity)?;
        if let Err(outcome) = route(&*grid, &mut search, &mut agent, transform.position) {
            agent.stop();
            stopped.send(AgentStopped { agent: entity, outcome });
        }
        spent += search.expanded();
        if spent >= budget.0.into() {
            break;
        }
    }
    Ok(())
}

fn way_is_clear(grid: &impl NavGrid, agent: &Agent) -> bool {
    let underfoot = agent.rules.underfoot(grid);
    let ground = between_ends(&underfoot, &agent.path);
    let rest = agent.path.get(agent.next.saturating_sub(1)..).unwrap_or_default();
    // A path from a snapshot may hold anything.
    rest.iter().all(|&tile| is_within_extent(tile))
        && rest.array_windows().all(|&leg| line_cost(&ground, agent.rules.moves, leg).is_some())
}

/// Whether its middle can go straight to its next tile. Asking that of its whole body would have an
/// agent that a crowd presses against a wall search in every step.
fn can_rejoin(grid: &impl NavGrid, agent: &Agent, position: Vec2) -> bool {
    let Some(&next) = agent.path().first() else { return true };
    let place = agent.place_at(grid, position);
    place.is_finite()
        && [tile_of(place), next].into_iter().all(is_within_extent)
        && can_slide(grid, agent, place, next, 0.0)
}

/// Whether a square of this side meets no wall between a place and a tile, whatever those two are on.
fn can_slide(grid: &impl NavGrid, agent: &Agent, from: DVec2, to: IVec2, side: f64) -> bool {
    let (ground, ends) = (agent.rules.underfoot(grid), [tile_of(from), to]);
    sweeps(&|tile| ends.contains(&tile) || ground(tile).is_passable(), [from, to.as_dvec2()], side)
}

fn tile_of(place: DVec2) -> IVec2 {
    (place + 0.5).floor().as_ivec2()
}

fn route(
    grid: &impl NavGrid,
    search: &mut PathFinder,
    agent: &mut Agent,
    position: Vec2,
) -> Result<(), PathOutcome> {
    let place = agent.place_at(grid, position);
    let start = tile_of(place);
    let goal = match agent.goal.unwrap_or((start, 0.0)) {
        (tile, 0.0) => Goal::Tile(tile),
        (tile, radius) => Goal::Within(tile, radius),
    };
    match search.find(grid, agent.rules, start, goal) {
        PathOutcome::Reached if place.is_finite() => {}
        PathOutcome::Reached | PathOutcome::Unreachable => return Err(PathOutcome::Unreachable),
        PathOutcome::OutOfBudget => return Err(PathOutcome::OutOfBudget),
    }
    if agent.rules.moves != Moves::Four {
        search.straighten(grid);
    }
    agent.drop_path();
    agent.path.extend(search.path());
    agent.waited = None;

    // Going back to the middle of its tile would stall an agent whose goal keeps moving.
    if let [_, second, ..] = *search.path() {
        // A little short of a tile, since a position that runs along a wall is not exact.
        let side = if agent.rules.moves == Moves::EightCuttingCorners { 0.0 } else { 0.98 };
        agent.next = can_slide(grid, agent, place, second, side).into();
    }
    Ok(())
}
