//! Shots. They need no entities: each frame draws those that the client has in view.
//!
//! The player's own would appear a round trip late, and from where it no longer stands. So those are
//! predicted, for show, and the server's copies are used only to tell a hit.

use warpweft::effects::Burst;
use warpweft::net::client::{Client, ClientEvent};
use warpweft::prelude::*;
use warpweft::stage::Quad;

use super::{FLOOR_LIGHT, Figure, LIFT, SHOTS};
use crate::client::Tally;
use crate::client::controls::Fired;
use crate::look::{Team, sounds, sparks};
use crate::map;
use crate::rules::{Doing, Flight, SHOT_SPEED, SHOT_STEPS, STEP, Thing};

#[derive(Resource)]
struct Shots {
    /// The player's own, each with its age in steps.
    predicted: Vec<(Flight, u16)>,
    /// Those of the server's whose end has been shown, until they depart.
    ended: Vec<i32>,
}

type Effects<'w> = (EventWriter<'w, Burst>, EventWriter<'w, Cue>);

pub(super) fn install(setup: &mut Setup) -> SystemResult {
    let shots = Shots { predicted: Vec::with_capacity(8), ended: Vec::with_capacity(32) };
    setup.world().insert_resource(shots);
    setup
        .add_system(When::FixedLate, predict)
        .add_system(When::Update, follow)
        .add_system(When::Draw, draw);
    Ok(())
}

fn in_view(client: &Client) -> impl Iterator<Item = Thing> {
    client.bodies().map(|(body, _)| Thing::from(body)).filter(|thing| !thing.is_fighter())
}

fn flight(shot: &Thing) -> Flight {
    Flight { at: shot.at, direction: Vec2::from_angle(shot.aim as f32) }
}

fn predict(
    (mut fired, mut shots): (EventReader<Fired>, ResMut<Shots>),
    mut figures: Query<&mut Figure>,
    mut effects: Effects,
) {
    let Some(me) = figures.iter_mut().find(|figure| figure.is_mine) else {
        return shots.predicted.clear();
    };
    for &Fired(flight) in fired.read() {
        shots.predicted.push((flight, 0));
        kick(me, &mut effects);
    }
    let team = me.thing.team;
    shots.predicted.retain_mut(|(flight, age)| {
        let mut things = figures.iter_mut().map(|figure| figure.thing);
        if map::is_solid(flight.at) {
            chip(flight, &mut effects);
            return false;
        }
        let has_struck = things.any(|it| it.is_target_for(team) && flight.touches(it.at));
        flight.advance();
        *age += 1;
        *age < SHOT_STEPS && !has_struck
    });
}

fn follow(
    (client, mut shots, mut tally): (Outside<Client>, ResMut<Shots>, ResMut<Tally>),
    mut figures: Query<&mut Figure>,
    mut effects: Effects,
) {
    for event in client.events() {
        match event {
            ClientEvent::Arrived { id, .. } => {
                let owner = in_view(&client).find(|shot| shot.id == id).map(|shot| shot.number);
                let owners = figures.iter_mut().filter(|it| Some(it.id) == owner && !it.is_mine);
                owners.for_each(|owner| kick(owner, &mut effects));
            }
            ClientEvent::Departed { id } => shots.ended.retain(|&other| other != id),
            _ => {}
        }
    }
    for shot in in_view(&client).filter(|shot| shot.doing != Doing::Flying) {
        if shots.ended.contains(&shot.id) {
            continue;
        }
        shots.ended.push(shot.id);
        let (flight, is_mine) = (flight(&shot), client.id() == Some(shot.number));
        if shot.doing == Doing::Spent {
            tally.hits += u32::from(is_mine);
            hit(&flight, shot.team, is_mine, &mut effects);
        } else if !is_mine {
            chip(&flight, &mut effects);
        }
    }
}

fn kick(figure: &mut Figure, (_, cues): &mut Effects) {
    figure.recoil = 1.0;
    let (pitch, gain) = if figure.is_mine { (1.0, 1.0) } else { (0.8, 0.6) };
    cues.send(Cue::new(sounds::SHOT).at(figure.thing.at).with_pitch(pitch).with_gain(gain));
}

fn chip(flight: &Flight, (bursts, cues): &mut Effects) {
    bursts.send(Burst::new(sparks::CHIPS, flight.at + LIFT, 9).with_direction(-flight.direction));
    cues.send(Cue::new(sounds::CLANG).at(flight.at));
}

fn hit(flight: &Flight, team: Team, is_mine: bool, (bursts, cues): &mut Effects) {
    let at = flight.at + LIFT + flight.direction * 3.0;
    bursts.send(Burst::new(sparks::hit(team), at, 22).with_direction(flight.direction));
    bursts.send(Burst::new(sparks::FLASH, at, 1));
    // The player's own hits ring higher, and from close by.
    let cue = Cue::new(sounds::HIT);
    cues.send(if is_mine { cue.with_pitch(1.4) } else { cue.at(flight.at) });
}

fn draw(
    (client, clock, shots): (Outside<Client>, Outside<Clock>, Res<Shots>),
    (figures, spot): (Query<&Figure>, Res<sparks::Spot>),
    mut canvas: OutsideMut<Canvas>,
) {
    let is_shown = |shot: &Thing| shot.doing == Doing::Flying && client.id() != Some(shot.number);
    for shot in in_view(&client).filter(is_shown) {
        bolt(&mut canvas, &spot, flight(&shot), shot.team);
    }
    let Some(me) = figures.iter().find(|figure| figure.is_mine) else { return };
    for &(Flight { at, direction }, _) in &shots.predicted {
        let at = at - direction * SHOT_SPEED * STEP * (1.0 - clock.alpha());
        bolt(&mut canvas, &spot, Flight { at, direction }, me.thing.team);
    }
}

fn bolt(canvas: &mut Canvas, spot: &sparks::Spot, Flight { at, direction }: Flight, team: Team) {
    let head = at + LIFT;
    let mut pen = canvas.pen(Layer::World).with_depth(SHOTS);
    pen.line(head - direction * 15.0, head, 1.4, team.color().faded(0.6));
    pen.line(head - direction * 7.0, head, 3.2, team.color());
    pen.line(head - direction * 5.0, head, 1.6, Color::WHITE);

    let halo = Quad::new(head - direction * 4.0, vec2(38.0, 18.0)).with_direction(direction);
    canvas.pen(sparks::GLOW).quads(Some(&spot.0)).push(halo.with_color(team.color()));
    let pool = Quad::new(at, vec2(60.0, 40.0)).with_color(team.color().faded(0.22));
    canvas.pen(FLOOR_LIGHT).quads(Some(&spot.0)).push(pool);
}
