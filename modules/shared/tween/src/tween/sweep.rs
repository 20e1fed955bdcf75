//! Playing a stretch of a tween into a world.

use warpweft_ecs::World;

use super::pacing::Stretch;
use super::{Body, Tween};
use crate::TweenError;
use crate::call::Call;

/// Takes each call that play passes, with the time played before it.
pub(super) type Calls<'a> = dyn FnMut(f64, &Call) + 'a;

impl Tween {
    /// Plays a stretch of its timeline's time.
    pub(super) fn sweep(&mut self, over: Stretch, world: &mut World, calls: &mut Calls<'_>) {
        let Some(over) = over.within(self.start(), self.end(), self.pacing.span()) else { return };
        self.pacing.legs(over, |leg| {
            if self.position != leg.from {
                // A new round: what the last one changed is undone first.
                let (from, to) = (self.position, leg.from);
                self.play(
                    Stretch { from, to, is_forward: to > from, ..leg },
                    world,
                    &mut |_, _| {},
                );
            }
            self.play(leg, world, calls);
        });
    }

    /// Plays a stretch of its own length.
    fn play(&mut self, leg: Stretch, world: &mut World, calls: &mut Calls<'_>) {
        self.position = leg.to;
        match &mut self.body {
            Body::Field(field) if self.pacing.length > 0.0 => {
                field.set(world, (leg.to / self.pacing.length) as f32);
            }
            Body::Field(field) => field.set(world, leg.is_forward.into()),
            Body::Call(call) if leg.includes_start => calls(leg.played, call),
            Body::Call(_) | Body::Label(_) => {}
            Body::Timeline => {
                let sweep = |part: &mut Self| part.sweep(leg, world, calls);
                match leg.is_forward {
                    true => self.parts.iter_mut().for_each(sweep),
                    false => self.parts.iter_mut().rev().for_each(sweep),
                }
            }
        }
    }

    pub(super) fn has_lost_its_target(&self, world: &World) -> bool {
        matches!(&self.body, Body::Field(field) if !field.is_there(world))
    }

    /// Refuses a tween that presentation may not play.
    pub(super) fn expect_cosmetic(&self) -> Result<(), TweenError> {
        match &self.body {
            Body::Field(field) => field.expect_cosmetic(),
            _ => self.parts.iter().try_for_each(Self::expect_cosmetic),
        }
    }
}
