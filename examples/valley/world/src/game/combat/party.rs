//! The heroes' health, their swings, and who leads.

use serde::{Deserialize, Serialize};
use warpweft::landscape::terrain::Terrain;
use warpweft::math::dvec3;
use warpweft::motion::Body;
use warpweft::prelude::*;
use warpweft::transform::Transform3d;

use super::{Slime, Stats};
use crate::Action;
use crate::events::{HeroSwapped, Hit, JumpAsked, Struck};
use crate::game::steering;
use crate::hero::{Hero, START};

/// Seconds with no blow before wounds begin to close, and then between two points of health.
const REST: f32 = 6.0;
const MENDING: f32 = 0.25;

/// Wren and Ash.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    is_ash_leading: bool,
    /// The health that each has lost.
    pub wounds: [u32; 2],
}

impl Party {
    /// 0 for Wren, and 1 for Ash.
    pub fn leader(&self) -> usize {
        self.is_ash_leading.into()
    }

    pub(crate) fn health(&self, member: usize, stats: &Stats) -> u32 {
        stats.heroes[member].health.saturating_sub(self.wounds[member])
    }
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(Party::default());
    setup
        .add_system(When::Fixed, suffer)
        .add_system(When::Fixed, swap)
        .add_system(When::Fixed, strike);
    Ok(())
}

fn suffer(
    (mut hits, mut jumps): (EventReader<Hit>, EventWriter<JumpAsked>),
    (mut party, stats, terrain): (ResMut<Party>, Res<Stats>, Res<Terrain>),
    (time, mut calm): (Res<DeltaTime>, Local<f32>),
) {
    let leader = party.leader();
    *calm += time.seconds();
    for hit in hits.read().filter(|hit| hit.is_on_hero) {
        party.wounds[leader] =
            party.wounds[leader].saturating_add(hit.damage).min(stats.heroes[leader].health);
        *calm = 0.0;
    }
    if *calm >= REST {
        party.wounds = party.wounds.map(|wound| wound.saturating_sub(1));
        *calm -= MENDING;
    }
    if [0, 1].iter().all(|&member| party.health(member, &stats) == 0) {
        party.wounds = [0; 2];
        jumps.send(JumpAsked {
            to: dvec3(START.x, terrain.ground().height(START).into(), START.y),
            yaw: 0.0,
        });
    }
}

/// The other steps in when asked, or when the leader is down.
fn swap(
    (actions, stats): (Actions<Action>, Res<Stats>),
    (mut party, mut told): (ResMut<Party>, Local<Option<usize>>),
    mut swapped: EventWriter<HeroSwapped>,
) {
    let is_up = |member| party.health(member, &stats) > 0;
    if (actions.pressed(Action::Swap) || !is_up(party.leader())) && is_up(1 - party.leader()) {
        party.is_ash_leading ^= true;
    }
    if told.replace(party.leader()) != Some(party.leader()) {
        swapped.send(HeroSwapped(party.leader()));
    }
}

/// A swing finds the nearest slime in reach, on whichever side. A press a little early is kept.
fn strike(
    (actions, party, stats): (Actions<Action>, Res<Party>, Res<Stats>),
    mut heroes: Query<(&mut Body, &Transform3d), With<Hero>>,
    mut slimes: Query<(&mut Slime, &Transform3d), Without<Hero>>,
    (time, mut wait, mut is_wanted): (Res<DeltaTime>, Local<f32>, Local<bool>),
    (mut struck, mut hits): (EventWriter<Struck>, EventWriter<Hit>),
) {
    let Some((body, place)) = heroes.iter_mut().next() else { return };
    *wait -= time.seconds();
    *is_wanted = (*is_wanted || actions.pressed(Action::Attack)) && body.gait().is_on_foot();
    if *wait > 0.0 || !std::mem::take(&mut *is_wanted) {
        return;
    }
    let (hero, from) = (&stats.heroes[party.leader()], place.position);
    *wait = hero.recovery;
    struck.send(Struck);
    let target =
        (slimes.iter_mut().map(|(slime, at)| (at.position.distance(from), at.position, slime)))
            .filter(|(gap, _, slime)| *gap <= hero.reach && slime.health > 0)
            .min_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((_, at, slime)) = target {
        steering::turn(body, at - from, 1.0);
        slime.wound(hero.attack);
        hits.send(Hit { at, damage: hero.attack, is_on_hero: false });
    }
}
