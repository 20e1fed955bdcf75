//! From keys, a mouse, a pad or fingers to one input in each step.

use std::time::Duration;

use warpweft::input::{Device, PadAxis};
use warpweft::net::Cadence;
use warpweft::net::client::Client;
use warpweft::net::movement::MoveInput;
use warpweft::prelude::*;

use super::touch::{self, Spot};
use super::{Board, Tally};
use crate::rules::{FIRE, Flight, RELOAD, STEP, point};
use crate::view::LIFT;

/// How far a stick must lean along an axis, for eight ways of about equal width.
const LEAN: f32 = 0.38;
/// How far from the player a stick puts the sights.
const SIGHTS: f32 = 60.0;

actions! {
    pub(crate) enum Action { Left, Right, Up, Down, Fire, Dash, Scores }
}

/// The player's weapon.
#[derive(Resource)]
pub(crate) struct Blaster {
    /// From the player's feet to the point that it aims at.
    pub(crate) aim: Vec2,
    /// A thumb fires by aiming, with no button.
    is_under_thumb: bool,
    /// The server keeps the same limit, and trusts only its own.
    cadence: Cadence,
    /// It goes by the steps that were sent, as the server will see them.
    time: Duration,
}

/// The player has fired. The server will hear of it later.
#[derive(Event)]
pub(crate) struct Fired(pub(crate) Flight);

pub(super) fn install(setup: &mut Setup) -> SystemResult {
    use Action::*;
    let keys = [
        (Left, [Key::A, Key::Left]),
        (Right, [Key::D, Key::Right]),
        (Up, [Key::W, Key::Up]),
        (Down, [Key::S, Key::Down]),
        (Dash, [Key::Space, Key::ShiftLeft]),
    ];
    let mut input = InputModule::default()
        .with_move_actions(Left, Right, Up, Down)
        .bind(Fire, MouseButton::Left)
        .bind(Fire, Button::Positive(PadAxis::RightTrigger))
        .bind(Dash, MouseButton::Right)
        .bind(Dash, Button::Positive(PadAxis::LeftTrigger))
        .bind(Dash, PadButton::South)
        .bind(Dash, Button::from(Spot::Dash))
        .bind(Scores, Button::from(Spot::Scores))
        .bind(Scores, Key::Tab)
        .bind(Scores, PadButton::Select);
    for (action, [key, other]) in keys {
        input = input.bind(action, key).bind(action, other);
    }
    let cadence = Cadence::new(RELOAD, Duration::ZERO);
    let blaster =
        Blaster { aim: Vec2::X * SIGHTS, is_under_thumb: false, cadence, time: Duration::ZERO };
    setup.world().insert_resource(blaster);
    setup.world().reserve_events::<Fired>(4);
    setup.add(input)?.add_system(When::Fixed, aim).add_system(When::Fixed, step.after(aim));
    setup.add_system(When::Update, touch::place);
    Ok(())
}

fn aim(
    (client, raw, camera): (Outside<Client>, Outside<RawInput>, Res<Camera>),
    mut blaster: ResMut<Blaster>,
) {
    let thumb = touch::firing(&raw, &camera);
    blaster.is_under_thumb = thumb.is_some();
    if raw.is_touch() {
        blaster.aim = thumb.map_or(blaster.aim, |way| way * SIGHTS);
    } else if matches!(raw.last_device(), Device::Pad) {
        let stick =
            |&pad| vec2(raw.pad_axis(pad, PadAxis::RightX), raw.pad_axis(pad, PadAxis::RightY));
        if let Some(stick) = raw.pads().iter().map(stick).find(|stick| stick.length() > LEAN) {
            blaster.aim = stick.normalize() * SIGHTS;
        }
    } else if let Some((pointer, prediction)) = raw.pointer().zip(client.prediction()) {
        blaster.aim = camera.screen_to_world(pointer) - LIFT - point(prediction.position(1.0));
    }
}

fn step(
    (actions, board): (Actions<Action>, Res<Board>),
    (mut blaster, mut tally): (ResMut<Blaster>, ResMut<Tally>),
    mut client: OutsideMut<Client>,
    mut fired: EventWriter<Fired>,
) {
    let Some(&before) = client.prediction().map(|it| it.state()) else { return };
    let (controls, Blaster { aim, is_under_thumb, cadence, time }) = (*actions, &mut *blaster);
    // A tap between two steps is pressed, and no longer held.
    let wants = |action| controls.held(action) || controls.pressed(action);

    *time += Duration::from_secs_f32(STEP);
    let can_fire = before.can_move && !board.round.is_over;
    let fires = (wants(Action::Fire) || *is_under_thumb) && can_fire && cadence.allow(*time);
    let flags = (u16::from(fires) * FIRE) | (u16::from(wants(Action::Dash)) * MoveInput::DASH);
    let axes = controls.movement().to_array().map(|it| i8::from(it > LEAN) - i8::from(it < -LEAN));
    let input = MoveInput::new(axes, aim.to_angle().into(), flags);

    // This sends the input and moves the player at once, unless there is no connection.
    if client.step(input)
        && let Some(after) = client.prediction().map(|it| it.state())
    {
        tally.walked += f64::from(point(before.position).distance(point(after.position)));
        tally.dashes += u32::from(after.dash > before.dash);
        if fires {
            tally.shots += 1;
            fired.send(Fired(Flight::new(point(after.position), input.aim())));
        }
    }
}
