//! Rounds, and who has won them.

use warpweft::ecs::Inspect;
use warpweft::physics::{Body, Velocity};
use warpweft::prelude::*;

use super::fighter::Fighter;
use super::ring::Home;

pub(super) const ROUNDS_TO_WIN: u32 = 2;
const READY_STEPS: u32 = 60;
const OVER_STEPS: u32 = 150;

#[derive(Resource, Clone, Default)]
pub(super) struct Bout {
    pub(super) stage: Stage,
    /// How many steps the stage has lasted.
    pub(super) age: u32,
    /// From 0.
    pub(super) round: u32,
    pub(super) wins: [u32; 2],
    /// Every blow that has landed on anything.
    pub(super) hits: u64,
    pub(super) knockouts: u64,
}

#[derive(Inspect, Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    Ready,
    Fight,
    /// With the winner's place, unless both are down.
    Over(Option<usize>),
}

impl Bout {
    pub(super) fn champion(&self) -> Option<usize> {
        self.wins.iter().position(|&wins| wins >= ROUNDS_TO_WIN)
    }
}

pub(super) fn referee(mut bout: ResMut<Bout>, fighters: Query<&Fighter>) {
    bout.age = bout.age.saturating_add(1);
    let stage = match bout.stage {
        Stage::Ready if bout.age >= READY_STEPS => Stage::Fight,
        Stage::Fight if fighters.iter().any(Fighter::is_down) => {
            let winner = fighters.iter().find(|it| !it.is_down()).map(|it| it.place);
            winner.into_iter().for_each(|place| bout.wins[place] += 1);
            bout.knockouts += 1;
            Stage::Over(winner)
        }
        Stage::Over(_) if bout.age >= OVER_STEPS => {
            bout.round += 1;
            if bout.champion().is_some() {
                (bout.round, bout.wins) = (0, [0; 2]);
            }
            Stage::Ready
        }
        _ => return,
    };
    (bout.stage, bout.age) = (stage, 0);
}

/// Puts everything back for a new round.
pub(super) fn send_home(
    bout: Res<Bout>,
    mut things: Query<(&Home, &mut Transform2d, &mut Velocity, &mut Body, &mut Interpolated2d)>,
    mut fighters: Query<&mut Fighter>,
) {
    if (bout.stage, bout.age) != (Stage::Ready, 0) {
        return;
    }
    for (Home(home), transform, velocity, body, interpolated) in &mut things {
        (*transform, *velocity) = (Transform2d::at(home.x, home.y), Velocity::ZERO);
        body.teleport();
        interpolated.teleport();
    }
    fighters.for_each(|fighter| *fighter = Fighter::new(fighter.place));
}
