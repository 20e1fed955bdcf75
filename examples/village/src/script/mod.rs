//! The demo script: a player who plays the quest from wherever it stands. It sees the world and the
//! screens, and does nothing but press keys and click.

mod errands;
mod route;
mod screens;

use std::cell::RefCell;

use warpweft::backend::PlatformEvent;
use warpweft::prelude::*;

use crate::{Action, Screen};
use route::Route;

#[derive(Clone, Debug, Default)]
pub(crate) struct Script(RefCell<Memory>);

#[derive(Clone, Debug, Default)]
struct Memory {
    route: Route,
    has_seen_the_bag: bool,
    has_saved: bool,
}

/// What the player's hands do in a frame.
#[derive(Clone, Copy)]
enum Hands {
    /// Holds the keys that lead this way, and taps an action's, however they are bound.
    Walk(Vec2, Option<Action>),
    /// A key of the screens.
    Tap(Key),
    Click(Vec2),
}

impl Hands {
    fn act(action: Action) -> Self {
        Self::Walk(Vec2::ZERO, Some(action))
    }
}

impl Script {
    pub(crate) fn play(
        &self,
        frame: u32,
        engine: &Engine,
        events: &mut Vec<PlatformEvent>,
    ) -> Option<()> {
        let (memory, input) =
            (&mut *self.0.borrow_mut(), engine.services().get::<RawInput>().ok()?);
        let hands = match engine.overlay()?.query::<&Screen>().count() {
            0 => errands::run(frame, engine.world().ok()?, memory),
            _ => screens::work(frame, engine, memory),
        };
        let keymap = engine.services().get::<Input<Action>>().ok()?.keymap(0).ok()?;
        let key_of = |action| {
            keymap.bindings(action).find_map(|binding| match binding.button() {
                Button::Key(key) => Some(key),
                _ => None,
            })
        };
        let (way, tapped) = match hands {
            Some(Hands::Walk(way, action)) => (way, action.and_then(key_of)),
            Some(Hands::Tap(key)) => (Vec2::ZERO, Some(key)),
            _ => (Vec2::ZERO, None),
        };
        use Action::{Down, Left, Right, Up};
        for (action, pull) in [(Left, -way.x), (Right, way.x), (Up, -way.y), (Down, way.y)] {
            let (key, pressed) = (key_of(action)?, pull > 1.0);
            if pressed != input.held(key) {
                events.push(PlatformEvent::Key { key, pressed, repeat: false });
            }
        }
        if let Some(key) = tapped {
            events.extend([PlatformEvent::key_down(key), PlatformEvent::key_up(key)]);
        }
        if let Some(Hands::Click(at)) = hands {
            let (button, position) = (MouseButton::Left, at.into());
            events.extend([true, false].map(|pressed| PlatformEvent::MouseButton {
                button,
                pressed,
                position,
            }));
        }
        Some(())
    }
}
