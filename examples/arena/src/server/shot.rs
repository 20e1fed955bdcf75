//! Shots. The server alone decides what they strike.

use warpweft::prelude::*;

use super::Now;
use super::fighter::Fighter;
use crate::look::Team;
use crate::map;
use crate::news::Round;
use crate::rules::{Doing, Flight, SHOT_STEPS, Thing, point};

/// How long a shot stays where it has struck: two snapshots.
const LINGER_STEPS: u16 = 6;
/// The shots for which room is made beforehand, so that a fight allocates nothing.
pub(super) const USUAL_IN_FLIGHT: usize = 64;
pub(super) const USUAL_IN_A_STEP: usize = 16;

#[derive(Component)]
pub(super) struct Shot {
    id: i32,
    owner: i32,
    team: Team,
    flight: Flight,
    doing: Doing,
    steps_left: u16,
}

#[derive(Event)]
pub(super) struct Fell {
    pub(super) fighter: Entity,
    /// An id, since the one who fired may have left by now.
    pub(super) by: i32,
}

impl Shot {
    pub(super) fn thing(&self) -> Thing {
        Thing {
            id: self.id,
            at: self.flight.at,
            aim: self.flight.direction.to_angle().into(),
            doing: self.doing,
            number: self.owner,
            team: self.team,
            is_shielded: false,
            is_away: false,
        }
    }
}

pub(super) fn fire(
    mut fighters: Query<&mut Fighter>,
    (now, round): (Res<Now>, Res<Round>),
    mut fired: Local<i32>,
    mut commands: Commands,
) {
    commands.reserve(USUAL_IN_A_STEP);
    for fighter in &mut fighters {
        if !round.is_over && fighter.fires(now.0) {
            *fired = *fired % i32::MAX + 1;
            commands.spawn(Shot {
                id: -*fired,
                owner: fighter.record.id,
                team: fighter.team,
                flight: Flight::new(point(fighter.mover.position), fighter.aim),
                doing: Doing::Flying,
                steps_left: SHOT_STEPS,
            });
        }
    }
}

pub(super) fn fly(
    (mut shots, mut fighters): (Query<(Entity, &mut Shot)>, Query<(Entity, &mut Fighter)>),
    round: Res<Round>,
    mut falls: EventWriter<Fell>,
    mut commands: Commands,
) {
    commands.reserve(USUAL_IN_A_STEP);
    for (entity, shot) in &mut shots {
        shot.steps_left -= 1;
        if shot.steps_left == 0 || round.is_over {
            commands.despawn(entity);
            continue;
        }
        if shot.doing != Doing::Flying {
            continue;
        }
        let is_struck = |(_, fighter): &(Entity, &mut Fighter)| {
            shot.flight.touches(point(fighter.mover.position))
                && fighter.thing().is_target_for(shot.team)
        };
        if map::is_solid(shot.flight.at) {
            (shot.doing, shot.steps_left) = (Doing::Stopped, LINGER_STEPS);
        } else if let Some((entity, fighter)) = fighters.iter_mut().find(is_struck) {
            (shot.doing, shot.steps_left) = (Doing::Spent, LINGER_STEPS);
            if fighter.hurt() {
                falls.send(Fell { fighter: entity, by: shot.owner });
            }
        } else {
            shot.flight.advance();
        }
    }
}
