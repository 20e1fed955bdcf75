//! A player, as the server knows it.

use std::time::Duration;

use warpweft::net::Cadence;
use warpweft::net::movement::{MoveState, Movement};
use warpweft::net::server::Player;
use warpweft::prelude::*;

use super::Dice;
use crate::look::Team;
use crate::map;
use crate::news::Record;
use crate::rules::{DAMAGE, Doing, FIRE, HEALTH, RELOAD, Thing, point};

const DOWN_STEPS: u16 = 150;
const SHIELD_STEPS: u16 = 90;
/// Jitter bunches an honest client's shots. A cheat gains this much once, and never a higher rate.
const SLACK: Duration = Duration::from_millis(120);

#[derive(Component)]
pub(super) struct Fighter {
    pub(super) team: Team,
    pub(super) record: Record,
    pub(super) mover: MoveState,
    pub(super) aim: f64,
    wants_to_fire: bool,
    blaster: Cadence,
    health: u8,
    is_away: bool,
    /// The steps that are left of its shield or, if it is down, of its wait.
    countdown: u16,
}

impl Fighter {
    pub(super) fn new(id: i32, team: Team, dice: &mut Random) -> Self {
        let spawn = dice.within(0..map::spawns(team).count());
        let feet = map::spawns(team).nth(spawn).unwrap_or_default() + dice.in_disc() * 4.0;
        Self {
            team,
            record: Record { id, ..Record::default() },
            mover: MoveState::at(feet.as_dvec2().into()),
            aim: f64::from((map::SIZE / 2.0 - feet).to_angle()),
            wants_to_fire: false,
            blaster: Cadence::new(RELOAD, SLACK),
            health: HEALTH,
            is_away: false,
            countdown: SHIELD_STEPS,
        }
    }

    /// Takes in where its player has moved to, and what it asks for. Asking is all that a client can do.
    pub(super) fn obey(&mut self, player: &Player<Movement>) {
        (self.mover, self.is_away) = (player.state, player.is_away());
        let shot = player.inputs().iter().find(|input| input.flags & FIRE != 0);
        self.wants_to_fire = shot.is_some();
        if let Some(input) = shot.or(player.inputs().last()).filter(|_| self.health > 0) {
            self.aim = input.aim();
        }
    }

    /// Whether it fires now, which gives up its shield.
    pub(super) fn fires(&mut self, now: Duration) -> bool {
        let fires = self.wants_to_fire && self.health > 0 && self.blaster.allow(now);
        if fires {
            self.countdown = 0;
        }
        fires
    }

    /// Takes a hit, and returns whether that has put it down.
    pub(super) fn hurt(&mut self) -> bool {
        self.health = self.health.saturating_sub(DAMAGE);
        if self.health == 0 {
            (self.mover.can_move, self.mover.dash, self.countdown) = (false, 0, DOWN_STEPS);
        }
        self.health == 0
    }

    pub(super) fn thing(&self) -> Thing {
        let doing = match self.mover {
            _ if self.health == 0 => Doing::Down,
            // With no inputs its mover stands still, and would stay in the middle of a dash.
            _ if self.is_away => Doing::Standing,
            MoveState { dash: 1.., .. } => Doing::Dashing,
            MoveState { velocity: [0.0, 0.0], .. } => Doing::Standing,
            _ => Doing::Running,
        };
        Thing {
            id: self.record.id,
            at: point(self.mover.position),
            aim: self.aim,
            doing,
            number: self.health.into(),
            team: self.team,
            is_shielded: self.health > 0 && self.countdown > 0,
            is_away: self.is_away,
        }
    }
}

/// Wears shields down, and brings back those who have fallen. One who is away falls only once.
pub(super) fn recover(mut fighters: Query<&mut Fighter>, mut dice: ResMut<Dice>) {
    for fighter in fighters.iter_mut().filter(|fighter| !fighter.is_away || fighter.health > 0) {
        fighter.countdown = fighter.countdown.saturating_sub(1);
        if fighter.health == 0 && fighter.countdown == 0 {
            let record = fighter.record;
            *fighter = Fighter { record, ..Fighter::new(record.id, fighter.team, &mut dice.0) };
        }
    }
}
