//! Moving agents along their paths.

use glam::Vec2;
use warpweft_ecs::prelude::*;
use warpweft_transform::Transform2d;

use super::{Agent, AgentStopped};
use crate::{NavGrid, PathOutcome};

pub(super) fn walk<G: NavGrid + Resource>(
    grid: Option<Res<G>>,
    delta: Res<DeltaTime>,
    mut agents: Query<(Entity, Mut<Agent>, Mut<Transform2d>)>,
    mut stopped: EventWriter<AgentStopped>,
) {
    let Some(grid) = grid else { return };
    agents.for_each(|(entity, mut agent, mut transform)| {
        if agent.goal.is_none() {
            return;
        }
        let speed = agent.speed.max(0.0);
        let mut stride = speed * delta.seconds();
        agent.velocity = Vec2::ZERO;
        while let Some(&tile) = agent.path().first() {
            let target = agent.position_at(&*grid, tile);
            let (direction, distance) = (target - transform.position).normalize_and_length();
            if distance > stride {
                transform.position += direction * stride;
                agent.velocity = direction * speed;
                break;
            }
            (transform.position, stride) = (target, stride - distance);
            agent.next += 1;
        }
        agent.left_at = transform.position;
        if agent.path().is_empty() && agent.waited.is_none() {
            agent.stop();
            stopped.send(AgentStopped { agent: entity, outcome: PathOutcome::Reached });
        }
    });
}
