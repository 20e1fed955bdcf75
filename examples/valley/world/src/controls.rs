//! What the player can ask for.

use warpweft::input::PadButton;
use warpweft::prelude::*;

actions! {
    /// What a key or a button means.
    pub(crate) enum Action {
        Left, Right, Forward, Back, Jump, Sprint, Walk, Drop, Attack, Look, ResetCamera,
        Use, Swap, Map, Journal, Rise, Sink, Sight, Tune,
    }
}

pub(crate) fn bindings() -> InputModule<Action> {
    let both = [
        (Action::Jump, Key::Space, PadButton::South),
        (Action::Sprint, Key::ShiftLeft, PadButton::RightBumper),
        (Action::Walk, Key::Z, PadButton::LeftStick),
        (Action::Drop, Key::X, PadButton::East),
        (Action::Attack, Key::J, PadButton::West),
        (Action::ResetCamera, Key::R, PadButton::RightStick),
        (Action::Use, Key::F, PadButton::North),
        (Action::Swap, Key::C, PadButton::LeftBumper),
        (Action::Map, Key::M, PadButton::Select),
        (Action::Journal, Key::I, PadButton::Start),
        (Action::Rise, Key::E, PadButton::Up),
        (Action::Sink, Key::Q, PadButton::Down),
        (Action::Sight, Key::V, PadButton::Left),
        (Action::Tune, Key::T, PadButton::Right),
    ];
    let input = InputModule::default()
        .with_move_actions(Action::Left, Action::Right, Action::Forward, Action::Back)
        .bind(Action::Left, Key::A)
        .bind(Action::Right, Key::D)
        .bind(Action::Forward, Key::W)
        .bind(Action::Back, Key::S)
        .bind(Action::Attack, MouseButton::Left)
        .bind(Action::Look, MouseButton::Right);
    both.into_iter()
        .fold(input, |input, (action, key, pad)| input.bind(action, key).bind(action, pad))
}
