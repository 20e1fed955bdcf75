//! A player made of code: the bot, and the hands of the demo script.

use warpweft::physics::Character;
use warpweft::prelude::*;

use super::Outcome;
use super::buttons::{Action, Buttons};
use super::fighter::Fighter;
use super::ring::Corners;

/// It makes up its mind once in this many steps.
const BEAT: u64 = 15;
const PUNCH_RANGE: f32 = 42.0;
const KICK_RANGE: f32 = 52.0;

/// What it holds down, by the world as it sees it. That may be a wrong guess, as a person's view may.
pub(super) fn buttons(world: &World, place: usize, seed: u64) -> Outcome<Buttons> {
    let Corners(corners) = *world.resource()?;
    let [own, rival] = [corners[place], corners[1 - place]];
    let to_rival =
        world.get::<Transform2d>(rival)?.position - world.get::<Transform2d>(own)?.position;
    let is_stuck = world.get::<Character>(own)?.wall().is_some();
    let is_losing = world.get::<Fighter>(own)?.health < world.get::<Fighter>(rival)?.health;

    let whim = Random::new(seed).stream(2 * (world.step() / BEAT) + place as u64).fraction();
    let tap = |buttons: Buttons, action| buttons.with(action, world.step() % BEAT < 5);
    let go =
        |way: f32| Buttons::default().with(Action::Left, way < 0.0).with(Action::Right, way > 0.0);
    let (still, closer, gap) = (Buttons::default(), go(to_rival.x), to_rival.x.abs());
    Ok(match whim {
        // Nothing reaches from one level to another, and the middle has no ledge.
        _ if to_rival.y > 70.0 => go(-world.get::<Transform2d>(own)?.position.x),
        ..0.5 if is_stuck => tap(closer, Action::Jump),
        _ if is_stuck => tap(closer, Action::Kick),
        ..0.06 if gap > KICK_RANGE => tap(closer, Action::Jump),
        _ if gap > KICK_RANGE => closer,
        ..0.45 if gap > PUNCH_RANGE => closer,
        ..0.45 => tap(still, Action::Punch),
        ..0.76 => tap(still, Action::Kick),
        ..0.9 => still.with(Action::Guard, is_losing),
        ..0.94 => tap(closer, Action::Jump),
        _ => go(-to_rival.x),
    })
}
