//! One room's game. The room has moved each player by its inputs before it calls the referee, who
//! does all that clients do not predict, with a world and a schedule of its own.

use std::collections::BTreeMap;

use warpweft::net::movement::{MoveState, Movement, NetBody};
use warpweft::net::server::{Player, Referee, Tick};
use warpweft::prelude::*;

use super::fighter::Fighter;
use super::shot::{self, Fell, Shot};
use super::{Bulletin, Dice, Now, fighter, round};
use crate::look::Team;
use crate::news::{News, Round};
use crate::rules;

/// The server's side of the game.
pub struct Umpire {
    movement: Movement,
    world: World,
    schedule: Schedule,
    /// Each player's fighter.
    fighters: BTreeMap<i32, Entity>,
    dice: Random,
}

impl Umpire {
    /// A room with nobody in it. Its first round starts with its first step.
    pub fn new(seed: u64) -> Self {
        let (mut world, mut schedule, dice) = (World::new(), Schedule::new(), Random::new(seed));
        // A system that fails then closes this room, and the host's others go on.
        world.set_strict(true);
        world.insert_resource(Dice(dice.named("respawns")));
        world.insert_resource(Now::default());
        world.insert_resource(Round { is_over: true, ..Round::default() });
        world.insert_resource(Bulletin::default());
        world.reserve_events::<Fell>(shot::USUAL_IN_A_STEP);
        world.reserve::<Shot>(shot::USUAL_IN_FLIGHT).expect("a new world has room");
        // Shots are spawned, and falls are published, as each phase ends.
        schedule
            .add_phase("act")
            .add_system("act", round::keep_time)
            .add_system("act", fighter::recover)
            .add_system("act", shot::fire)
            .add_phase("resolve")
            .add_system("resolve", shot::fly)
            .add_phase("record")
            .add_system("record", round::score);
        Self { movement: rules::movement(), world, schedule, fighters: BTreeMap::new(), dice }
    }

    /// How the round stands.
    pub fn round(&self) -> Round {
        self.world.resource().copied().unwrap_or_default()
    }

    /// A hash of the room's state.
    pub fn checksum(&self) -> u64 {
        self.world.checksum()
    }

    fn smaller_team(&self) -> Team {
        let fighters = self.world.query::<&Fighter>();
        let embers = fighters.iter().filter(|fighter| fighter.team == Team::Ember).count();
        if 2 * embers > self.fighters.len() { Team::Frost } else { Team::Ember }
    }

    /// Messages are lost with a connection, so one who resumes is told as much as one who joins.
    fn brief(&self, player: &mut Player<Movement>) {
        player.send(&News::Round(self.round()));
        for fighter in &self.world.query::<&Fighter>() {
            if fighter.record.knockouts > 0 || fighter.record.falls > 0 {
                player.send(&News::Record(fighter.record));
            }
        }
    }
}

impl Referee for Umpire {
    type Rules = Movement;

    fn rules(&self) -> &Movement {
        &self.movement
    }

    fn join(&mut self, id: i32, _name: &str) -> MoveState {
        let fighter = Fighter::new(id, self.smaller_team(), &mut self.dice);
        let mover = fighter.mover;
        self.fighters.insert(id, self.world.spawn(fighter));
        mover
    }

    fn leave(&mut self, id: i32) {
        if let Some(entity) = self.fighters.remove(&id) {
            // Nothing else despawns a fighter, so this cannot fail.
            _ = self.world.despawn(entity);
        }
    }

    fn step(&mut self, tick: Tick, players: &mut [Player<Movement>]) -> SystemResult {
        self.world.resource_mut::<Now>()?.0 = tick.time;
        self.world.resource_mut::<Bulletin>()?.0.clear();
        for player in players.iter() {
            self.world.get_mut::<Fighter>(self.fighters[&player.id()])?.obey(player);
        }
        self.schedule.run(&mut self.world)?;
        for player in players {
            // Whatever has changed, as by a fall or a respawn, corrects the client's prediction.
            player.state = self.world.get::<Fighter>(self.fighters[&player.id()])?.mover;
            if player.is_welcomed() {
                self.brief(player);
            } else {
                self.world.resource::<Bulletin>()?.0.iter().for_each(|news| player.send(news));
            }
        }
        Ok(())
    }

    fn bodies(&mut self, _players: &[Player<Movement>], bodies: &mut Vec<NetBody>) -> SystemResult {
        bodies
            .extend(self.world.query_mut::<&Fighter>()?.iter().map(|it| NetBody::from(it.thing())));
        bodies.extend(self.world.query_mut::<&Shot>()?.iter().map(|it| NetBody::from(it.thing())));
        Ok(())
    }
}
