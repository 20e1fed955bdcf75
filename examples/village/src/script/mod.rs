//! The demo script: a player who plays the quest from wherever it stands. It sees the world and the
//! screens, and does nothing but press keys and click.

mod errands;
mod route;
mod screens;

use std::cell::RefCell;

use warpweft::backend::PlatformEvent;
use warpweft::prelude::*;

use crate::Screen;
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
    /// Holds the keys that lead this way, and taps another.
    Walk(Vec2, Option<Key>),
    Tap(Key),
    Click(Vec2),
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
        let (way, tapped) = match hands {
            Some(Hands::Walk(way, key)) => (way, key),
            Some(Hands::Tap(key)) => (Vec2::ZERO, Some(key)),
            _ => (Vec2::ZERO, None),
        };
        for (key, pull) in [(Key::A, -way.x), (Key::D, way.x), (Key::W, -way.y), (Key::S, way.y)] {
            if (pull > 1.0) != input.held(key) {
                events.push(PlatformEvent::Key { key, pressed: pull > 1.0, repeat: false });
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
