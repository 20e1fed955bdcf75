//! Villagers, who stroll from one haunt to another, and hens, who keep near home.

use warpweft::nav::{Agent, AgentStopped, NavGrid, PathOutcome, PathRules, nearest_open};
use warpweft::prelude::*;
use warpweft::tilemap::Spawn;

use crate::place::name_of;
use crate::{Hero, Interest, Land, Person, Tally, Walker};

const SPEED: f32 = 26.0;
/// How far a hen strays, and how near the hero must be for a villager to stop and look.
const HEN_RUN: f32 = 28.0;
const GREETING: f32 = 24.0;

/// One who lives in the village.
#[derive(Component, Clone, Debug)]
pub struct Villager {
    /// A hen has one.
    roost: Option<Vec2>,
    /// The seconds until it sets off again.
    rest: f32,
}

/// Marks a spot to which villagers like to go.
#[derive(Component, Clone, Copy)]
pub(crate) struct Haunt;

pub(crate) fn spawn(spawn: &Spawn, commands: &mut Commands) -> SystemResult {
    let name = name_of(spawn.object)?;
    let villager = Villager { roost: (name == "hen").then_some(spawn.object.position), rest: 0.5 };
    commands.insert(spawn.entity, (villager, Agent::new(SPEED), Walker::drawn_from(name)));
    if let Some(person) = Person::called(name) {
        commands.insert(spawn.entity, Interest::Person(person));
    }
    Ok(())
}

pub(crate) fn spawn_haunt(spawn: &Spawn, commands: &mut Commands) -> SystemResult {
    commands.insert(spawn.entity, Haunt);
    Ok(())
}

pub(crate) fn stroll(
    mut villagers: Query<(&mut Villager, &mut Agent, &mut Walker, &Transform2d)>,
    (hero, haunts): (Query<&Transform2d, With<Hero>>, Query<&Transform2d, With<Haunt>>),
    (land, time, mut random): (Res<Land>, Res<DeltaTime>, ResMut<Random>),
    (mut stops, mut tally): (EventReader<AgentStopped>, ResMut<Tally>),
) -> SystemResult {
    tally.strolls +=
        stops.read().filter(|stop| stop.outcome == PathOutcome::Reached).count() as u64;
    let hero = hero.single()?.position;
    for (villager, agent, walker, at) in &mut villagers {
        let greets = villager.roost.is_none() && hero.distance(at.position) < GREETING;
        agent.speed = if greets { 0.0 } else { SPEED };
        walker.go(agent.velocity());
        if greets {
            walker.look(hero - at.position);
        }
        villager.rest -= if agent.goal().is_none() { time.seconds() } else { 0.0 };
        if villager.rest < 0.0 {
            villager.rest = random.within(2.0..7.0);
            let goal = match villager.roost {
                Some(roost) => roost + random.in_disc() * HEN_RUN,
                None => haunts.iter().nth(random.within(0..haunts.count())).unwrap_or(at).position,
            };
            if let Some(tile) = nearest_open(&*land, PathRules::default(), land.tile_at(goal), 3) {
                agent.go_to(tile);
            }
        }
    }
    Ok(())
}
