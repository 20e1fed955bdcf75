use warpweft_ecs::{
    Coverage, DeltaTime, Handling, Inspect, IntoSystem, Outside, Scratch, SystemResult, World,
};
use warpweft_runtime::{Clock, Module, Setup, When};

use crate::tween::Pass;
use crate::{Timers, TweenFinished, Tweens, timer};

/// Adds [`Tweens`] and [`Timers`], which run once a frame.
///
/// They are cosmetic. In a scene that rolls back they are left out, and tween only components that
/// are cosmetic or left out.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TweenModule;

/// Adds [`FixedTweens`](crate::FixedTweens) and [`FixedTimers`](crate::FixedTimers), which run in
/// each fixed step and roll back.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FixedTweenModule;

impl Module for TweenModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let presents = setup.rolls_back();
        if presents {
            let world = setup.world();
            world.handle_resource::<Tweens>(Handling::new().with_coverage(Coverage::LeftOut));
            world.handle_resource::<Timers>(Handling::new().with_coverage(Coverage::LeftOut));
            world.handle_event::<TweenFinished>(Handling::new().with_coverage(Coverage::LeftOut));
        }
        install::<false>(setup, [When::Tweens, When::Timers], presents);
        Ok(())
    }
}

impl Module for FixedTweenModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        install::<true>(setup, [When::FixedLate; 2], false);
        Ok(())
    }
}

fn install<const FIXED: bool>(setup: &mut Setup<'_>, [tweens, timers]: [When; 2], presents: bool) {
    let play = move |world: &mut World, clock: Option<Outside<Clock>>, mut pass: Scratch<Pass>| {
        pass.run::<FIXED>(world, seconds(world, clock, FIXED)?, presents)
    };
    let fire = |world: &mut World, clock: Option<Outside<Clock>>| -> SystemResult {
        Ok(timer::fire::<FIXED>(world, seconds(world, clock, FIXED)?)?)
    };
    setup.world().init_resource::<Tweens<FIXED>>();
    setup.world().init_resource::<Timers<FIXED>>();
    setup.add_system(tweens, play.named(if FIXED { "fixed tweens" } else { "tweens" }));
    setup.add_system(timers, fire.named(if FIXED { "fixed timers" } else { "timers" }));
}

/// Game time and real time. A step has only its own length, since a replay must get the same.
fn seconds(
    world: &World,
    clock: Option<Outside<Clock>>,
    is_fixed: bool,
) -> Result<[f32; 2], warpweft_ecs::Error> {
    let game = world.resource::<DeltaTime>()?.seconds();
    Ok([game, clock.filter(|_| !is_fixed).map_or(game, |clock| clock.real_delta())])
}

/// What counts in frames differs from one machine to the next, so no checksum takes it in.
pub(crate) fn handling<T: Clone + Inspect>(is_fixed: bool, tag: &'static str) -> Handling<T> {
    let coverage = if is_fixed { Coverage::Covered } else { Coverage::Cosmetic };
    Handling::new().with_clone().with_inspect().with_tag(tag).with_coverage(coverage)
}
