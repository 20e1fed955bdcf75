//! What a player does in a step.

use serde::{Deserialize, Serialize};
use warpweft::backend::PlatformEvent;
use warpweft::ecs::Inspect;
use warpweft::input::PadAxis;
use warpweft::prelude::*;

actions! {
    pub(super) enum Action { Left, Right, Jump, Guard, Punch, Kick }
}

const BINDINGS: [(Action, [Key; 2], PadButton); 6] = [
    (Action::Left, [Key::A, Key::Left], PadButton::Left),
    (Action::Right, [Key::D, Key::Right], PadButton::Right),
    (Action::Jump, [Key::W, Key::Up], PadButton::South),
    (Action::Guard, [Key::S, Key::Down], PadButton::East),
    (Action::Punch, [Key::J, Key::Z], PadButton::West),
    (Action::Kick, [Key::K, Key::X], PadButton::North),
];

/// The buttons that are down. A peer is guessed to go on as it was, which is right far more often for
/// what is held than for what has just been pressed. So the simulation finds the presses.
#[derive(Inspect, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Buttons(u8);

impl Buttons {
    pub(super) fn with(self, action: Action, is_down: bool) -> Self {
        Self(self.0 | u8::from(is_down) << action as u8)
    }

    pub(super) fn has(self, action: Action) -> bool {
        self.0 & 1 << action as u8 != 0
    }

    /// Those that were not down before.
    pub(super) fn since(self, before: Self) -> Self {
        Self(self.0 & !before.0)
    }

    /// -1 for the left and 1 for the right.
    pub(super) fn way(self) -> f32 {
        f32::from(i8::from(self.has(Action::Right)) - i8::from(self.has(Action::Left)))
    }

    /// Takes a step's worth of the player's input. A tap between two steps counts as held for one.
    pub(super) fn take(input: &mut Input<Action>) -> Self {
        let controls = input.take_step()[0];
        BINDINGS.into_iter().fold(Self::default(), |buttons, (action, ..)| {
            buttons.with(action, controls.held(action) || controls.pressed(action))
        })
    }

    /// The keys that must go down or come up for these to be held.
    pub(super) fn press(self, input: &Input<Action>, events: &mut Vec<PlatformEvent>) {
        for (action, [key, _], _) in BINDINGS {
            if self.has(action) != input.frame()[0].held(action) {
                events.push(PlatformEvent::Key { key, pressed: self.has(action), repeat: false });
            }
        }
    }
}

pub(super) fn bindings() -> InputModule<Action> {
    let stick = InputModule::default()
        .bind(Action::Left, Button::Negative(PadAxis::LeftX))
        .bind(Action::Right, Button::Positive(PadAxis::LeftX));
    BINDINGS.into_iter().fold(stick, |input, (action, [key, other], button)| {
        input.bind(action, key).bind(action, other).bind(action, button)
    })
}
