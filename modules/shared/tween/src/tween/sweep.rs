//! Playing a stretch of a tween into a world.

use warpweft_ecs::World;

use super::pacing::Stretch;
use super::{Body, Tween};
use crate::Error;
use crate::call::{Attempts, Call};

/// The calls that fall due while tweens play. They wait until all have played, so that a call can
/// start and stop tweens.
#[derive(Default)]
pub(crate) struct Pass {
    /// With the time played before each, and its place among those of that time.
    due: Vec<(f64, usize, Call)>,
}

impl Pass {
    pub(super) fn make_calls(&mut self, world: &mut World) -> Result<(), Error> {
        let mut attempts = Attempts::default();
        self.due.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (.., call) in self.due.drain(..) {
            attempts.make(|| call(world));
        }
        attempts.outcome()
    }
}

impl Tween {
    /// Plays a stretch of its timeline's time. With no `pass`, calls are skipped.
    pub(super) fn sweep(&mut self, over: Stretch, world: &mut World, mut pass: Option<&mut Pass>) {
        let Some(over) = over.within(self.start(), self.end(), self.pacing.span()) else { return };
        self.pacing.legs(over, |leg| {
            if self.position != leg.from {
                // A new round: what the last one changed is undone first.
                let (from, to) = (self.position, leg.from);
                self.play(Stretch { from, to, is_forward: to > from, ..leg }, world, None);
            }
            self.play(leg, world, pass.as_deref_mut());
        });
    }

    /// Plays a stretch of its own length.
    fn play(&mut self, leg: Stretch, world: &mut World, mut pass: Option<&mut Pass>) {
        self.position = leg.to;
        match &mut self.body {
            Body::Field(field) if self.pacing.length > 0.0 => {
                field.set(world, (leg.to / self.pacing.length) as f32);
            }
            Body::Field(field) => field.set(world, leg.is_forward.into()),
            Body::Call(call) => {
                if let Some(Pass { due }) = pass.filter(|_| leg.includes_start) {
                    due.push((leg.played, due.len(), call.clone()));
                }
            }
            Body::Label(_) => {}
            Body::Timeline => {
                let sweep = |part: &mut Self| part.sweep(leg, world, pass.as_deref_mut());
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
    pub(super) fn expect_cosmetic(&self) -> Result<(), Error> {
        match &self.body {
            Body::Field(field) => field.expect_cosmetic(),
            _ => self.parts.iter().try_for_each(Self::expect_cosmetic),
        }
    }
}
