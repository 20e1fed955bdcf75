//! One advance of all of a world's tweens.

use warpweft_ecs::{SystemResult, World};

use super::{PlayingTween, TweenFinished, TweenId, Tweens};
use crate::call::{Attempts, Call};

/// What falls due while tweens play. It waits until all have played, so that a call can start, stop
/// and seek them.
#[derive(Default)]
pub(crate) struct Pass {
    due: Vec<Due>,
    finished: Vec<TweenId>,
}

struct Due {
    /// The time played before it.
    played: f64,
    /// Its place among the calls of that time.
    place: usize,
    of: TweenId,
    call: Call,
}

impl Pass {
    /// If the world `presents`, tweens that would change the simulation are dropped.
    pub(crate) fn run<const FIXED: bool>(
        &mut self,
        world: &mut World,
        seconds: [f32; 2],
        presents: bool,
    ) -> SystemResult {
        let (mut attempts, mut refusal) = (Attempts::default(), Ok(()));
        world.lend_resource(|world, tweens: &mut Tweens<FIXED>| {
            tweens.playing.retain_mut(|playback| {
                if presents && let Err(error) = playback.tween.expect_cosmetic() {
                    refusal = Err(error);
                    return false;
                }
                !playback.tween.has_lost_its_target(world)
                    && attempts.make(|| self.advance(playback, seconds, world))
            });
        })?;
        self.make_calls::<FIXED>(world, &mut attempts);
        self.finish::<FIXED>(world);
        Ok(attempts.outcome().and(refusal)?)
    }

    fn advance(&mut self, playback: &mut PlayingTween, seconds: [f32; 2], world: &mut World) {
        let (of, due) = (playback.id(), &mut self.due);
        let mut note = |played: f64, call: &Call| {
            due.push(Due { played, place: due.len(), of, call: call.clone() });
        };
        if playback.advance(seconds, world, &mut note) {
            self.finished.push(of);
        }
    }

    fn make_calls<const FIXED: bool>(&mut self, world: &mut World, attempts: &mut Attempts) {
        self.due.sort_unstable_by(|a, b| a.played.total_cmp(&b.played).then(a.place.cmp(&b.place)));
        for Due { of, call, .. } in self.due.drain(..) {
            // An earlier call may have stopped its timeline, or sent it elsewhere.
            if find::<FIXED>(world, of).is_some_and(|playback| !playback.is_about_to_jump()) {
                attempts.make(|| call(world));
            }
        }
    }

    fn finish<const FIXED: bool>(&mut self, world: &mut World) {
        for id in self.finished.drain(..) {
            if find::<FIXED>(world, id).is_some_and(PlayingTween::is_finished) {
                world.send(TweenFinished::<FIXED> { id });
            }
        }
        if let Ok(tweens) = world.resource_mut::<Tweens<FIXED>>() {
            tweens.playing.retain(|playback| !playback.is_over());
        }
    }
}

fn find<const FIXED: bool>(world: &World, id: TweenId) -> Option<&PlayingTween> {
    world.resource::<Tweens<FIXED>>().ok()?.get(id)
}
