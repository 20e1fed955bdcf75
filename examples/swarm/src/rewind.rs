//! A driver in place of the fixed loop: time runs backwards while the player holds a key.

use warpweft::prelude::*;
use warpweft::runtime::{Driver, Steps};

use crate::SKY;
use crate::game::Action;
use crate::history::History;
use crate::pointer::Pointer;

/// What the driver tells the rest of the game. It is a service, so it does not roll back.
#[derive(Default)]
pub(crate) struct Rewind {
    pub(crate) is_held: bool,
    pub(crate) replayed_steps: u64,
}

pub(crate) struct TimeMachine(pub(crate) History);

impl TimeMachine {
    fn play(&mut self, steps: &mut Steps) -> SystemResult {
        for _ in 0..steps.due() {
            let controls = steps.services().get_mut::<Input<Action>>()?.take_step()[0];
            let pointer = read_pointer(&controls, steps.world().resource()?);
            self.0.advance(steps, pointer)?;
        }
        Ok(())
    }
}

/// It keeps to whole pixels of the sky, so that a step's input is the same in any window.
fn read_pointer(controls: &Controls<Action>, camera: &Camera) -> Pointer {
    let position = controls.pointer().map(|point| camera.screen_to_world(point).round());
    Pointer {
        position: position.filter(|at| at.cmpge(Vec2::ZERO).all() && at.cmple(SKY).all()),
        clicks: controls.pressed(Action::Blast),
    }
}

impl Driver for TimeMachine {
    fn drive(&mut self, steps: &mut Steps) -> SystemResult {
        let (due, input) = (steps.due(), steps.services().get_mut::<Input<Action>>()?);
        let is_held = input.frame()[0].held(Action::Rewind);
        let replayed = if is_held {
            input.discard_pending();
            self.0.rewind(steps, due.into())?
        } else {
            self.play(steps)?;
            self.0.roll_back(steps)?
        };
        let rewind = steps.services().get_mut::<Rewind>()?;
        rewind.is_held = is_held;
        rewind.replayed_steps += replayed;
        Ok(())
    }
}
