//! How a bot fights, from no more than any client sees. The demo script plays by it too.

use warpweft::net::Rules;
use warpweft::net::client::Client;
use warpweft::net::movement::MoveInput;
use warpweft::prelude::*;

use crate::map;
use crate::rules::{Doing, HEALTH, SHOT_SPEED, Thing, point};

/// How many steps a plan lasts.
pub(crate) const THINK_EVERY: u32 = 10;
/// How many steps pass between changes of mind about which way to circle, and how close to go.
const MOOD_STEPS: u32 = 90;
const LOOK_AHEAD_STEPS: u32 = 18;
const FIRING_RANGE: f32 = 210.0;
const WAYS: [[i8; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

#[derive(Clone, Copy, Default)]
pub(crate) struct Plan {
    pub(crate) axes: [i8; 2],
    /// From its feet to the point that it aims at.
    pub(crate) aim: Vec2,
    pub(crate) fires: bool,
    pub(crate) dashes: bool,
}

/// What to do next. There is nothing until the client is in a room with a rival.
pub(crate) fn plan(client: &Client, dice: &Random, step: u32) -> Option<Plan> {
    let prediction = client.prediction()?;
    let feet = point(prediction.state().position);
    let things = || client.bodies().map(|(body, _)| Thing::from(body));
    let me = things().find(|thing| Some(thing.id) == client.id())?;
    let fighters = || things().filter(|it| it.is_fighter() && it.doing != Doing::Down);

    let effort = |foe: &Thing| {
        let hidden = !map::is_clear(feet, foe.at) || foe.is_shielded;
        (feet.distance(foe.at) + if hidden { 80.0 } else { 0.0 }) as u32
    };
    let foe = fighters().filter(|it| it.team != me.team).min_by_key(effort)?;
    let towards = foe.at - feet;

    let mut mood = dice.named("mood").stream((step / MOOD_STEPS).into());
    let circling = towards.normalize_or_zero().perp() * if mood.chance(0.5) { 1.0 } else { -1.0 };
    let wounds = f32::from(HEALTH) - me.number as f32;
    let range = mood.within(70.0..120.0_f32) + 0.7 * wounds;
    // The rules are a plain function, so a bot can try each way before it takes one.
    let merit = |&axes: &[i8; 2]| {
        let (mut mover, input) = (*prediction.state(), MoveInput::new(axes, 0.0, 0));
        (0..LOOK_AHEAD_STEPS).for_each(|_| prediction.rules().step(&mut mover, &input));
        let there = point(mover.position);
        let others = fighters().filter(|it| it.id != me.id);
        let crowding: f32 = others.map(|it| (44.0 - it.at.distance(there)).max(0.0)).sum();
        let freedom = there.distance(feet) + 0.6 * (there - feet).dot(circling);
        let straying = ((there - map::SIZE / 2.0) / vec2(20.0, 13.0)).length_squared();
        (freedom - (there.distance(foe.at) - range).abs() - 0.8 * crowding - straying) as i32
    };

    let mut whim = dice.stream(step.into());
    let is_threat = |shot: Thing| {
        let soon = shot.at + Vec2::from_angle(shot.aim as f32) * SHOT_SPEED * 0.2;
        shot.doing == Doing::Flying && shot.team != me.team && soon.distance(feet) < 24.0
    };
    Some(Plan {
        axes: WAYS.into_iter().max_by_key(merit)?,
        aim: towards + whim.in_disc() * 0.16 * towards.length(),
        fires: towards.length() < FIRING_RANGE && (map::is_clear(feet, foe.at) || whim.chance(0.2)),
        dashes: (things().any(is_threat) || towards.length() > FIRING_RANGE) && whim.chance(0.3),
    })
}
