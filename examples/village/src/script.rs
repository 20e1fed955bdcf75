//! The demo script: a player who pushes a crate, looks in at home, walks the shore, clears the cave, and
//! starts again. It sees the world, and does nothing but press keys.

use std::cell::Cell;

use warpweft::backend::PlatformEvent;
use warpweft::prelude::*;

use crate::{Foe, Hero, Place};

#[derive(Clone, Copy, Debug)]
enum Deed {
    Wait(u32),
    Walk(f32, f32),
    /// Holds a key until the hero is in a place.
    Enter(Key, Place),
    Fight,
}

use Deed::*;

#[rustfmt::skip]
const ROUND: &[Deed] = &[
    Wait(90), Walk(370.0, 204.0), Walk(412.0, 204.0), Wait(20), Walk(380.0, 202.0), Walk(224.0, 200.0),
    Enter(Key::W, Place::House), Walk(112.0, 92.0), Wait(50), Enter(Key::S, Place::Village),
    Walk(224.0, 196.0), Walk(336.0, 200.0), Walk(344.0, 250.0), Walk(352.0, 290.0), Wait(40),
    Walk(350.0, 266.0), Walk(270.0, 262.0), Walk(214.0, 256.0), Walk(224.0, 204.0), Walk(310.0, 204.0),
    Wait(120), Walk(380.0, 196.0), Walk(400.0, 178.0),
    Walk(520.0, 176.0), Walk(544.0, 150.0), Enter(Key::W, Place::Cave), Walk(208.0, 160.0), Fight, Wait(60),
    Walk(208.0, 140.0), Enter(Key::S, Place::Village), Walk(544.0, 150.0), Walk(520.0, 176.0),
    Walk(400.0, 178.0), Walk(376.0, 200.0), Walk(304.0, 200.0),
];

/// The first of the three deeds in the house.
const AT_HOME: usize = 7;

/// How far the script has come: its deed, and the frames that it has spent on that.
#[derive(Clone, Debug, Default)]
pub(crate) struct Script(Cell<(usize, u32)>);

/// What the player's hands do in a frame.
#[derive(Default)]
struct Hands {
    way: Vec2,
    key: Option<Key>,
}

impl Script {
    pub(crate) fn play(&self, engine: &Engine, events: &mut Vec<PlatformEvent>) -> Option<()> {
        let (world, input) = (engine.world().ok()?, engine.services().get::<RawInput>().ok()?);
        let place = *world.resource::<Place>().ok()?;
        let hero = world.query_filtered::<&Transform2d, With<Hero>>().single().ok()?.position;
        let (mut deed, frames) = self.0.get();
        if place == Place::House && deed > AT_HOME + 2 {
            // The hero has fainted.
            deed = AT_HOME;
        }
        let hands = match ROUND[deed] {
            Wait(long) => (frames < long).then(Hands::default),
            Walk(x, y) => Some(Hands { way: vec2(x, y) - hero, key: None })
                .filter(|it| it.way.abs().max_element() > 1.5),
            Enter(key, goal) => {
                (place != goal).then_some(Hands { way: Vec2::ZERO, key: Some(key) })
            }
            Fight => fight(world, hero, frames),
        };
        self.0.set(if hands.is_some() {
            (deed, frames + 1)
        } else {
            ((deed + 1) % ROUND.len(), 0)
        });

        let Hands { way, key: extra } = hands?;
        for (key, pull) in [
            (Key::A, -way.x),
            (Key::D, way.x),
            (Key::W, -way.y),
            (Key::S, way.y),
            (Key::Space, 0.0),
        ] {
            let pressed = pull > 1.0 || extra == Some(key);
            if pressed != input.held(key) {
                events.push(PlatformEvent::Key { key, pressed, repeat: false });
            }
        }
        Some(())
    }
}

/// Closes with the nearest foe, and strikes.
fn fight(world: &World, hero: Vec2, frames: u32) -> Option<Hands> {
    let foes = world.query_filtered::<&Transform2d, With<Foe>>();
    let way = foes.iter().map(|foe| foe.position - hero).min_by_key(|way| way.length() as u32)?;
    Some(Hands { way, key: (way.length() < 26.0 && frames % 6 < 3).then_some(Key::Space) })
}
