//! The game as the harness runs it, and the pilots who play the demo with a gamepad.

mod flight;
mod pad;
mod route;
mod walk;

use std::cell::RefCell;

use example_harness::Game;
use valley_world::{Saves, Travels, Valley};
use warpweft::backend::PlatformEvent;
use warpweft::prelude::*;
use warpweft::runtime::{Error, Quality};

use pad::Pad;
use walk::Walker;

const ID: &str = "warpweft-valley";
/// A pilot rests this long at the start, so that a short run shows the opening view.
const REST_FRAMES: u32 = 40;

#[derive(Clone)]
pub(crate) struct Mounted {
    valley: Valley,
    quality: Option<Quality>,
    pilot: RefCell<(Walker, Pad)>,
}

impl Mounted {
    pub(crate) fn new(valley: Valley, quality: Option<Quality>) -> Self {
        Self { valley, quality, pilot: RefCell::default() }
    }
}

fn engine(valley: Valley, quality: Quality) -> EngineBuilder {
    let set_quality = move |setup: &mut Setup<'_>| {
        setup.services().get_mut::<Settings>()?.quality = quality;
        Ok(())
    };
    Engine::builder(ID)
        .with_window(|window| window.with_title("Valley").with_size([1280, 720]))
        .with(set_quality)
        .with(valley)
}

impl Game for Mounted {
    const NAME: &'static str = "valley";

    fn build(&self) -> EngineBuilder {
        engine(self.valley.clone(), self.quality.unwrap_or(Quality::Medium))
    }

    fn build_for_a_person(&self) -> EngineBuilder {
        let saves = match self.valley.saves.clone() {
            Saves::Nowhere => Saves::Storage,
            chosen => chosen,
        };
        let adapts_tier = self.quality.is_none();
        engine(
            Valley { saves, adapts_tier, ..self.valley.clone() },
            self.quality.unwrap_or(Quality::High),
        )
    }

    fn script(&self, frame: u32, engine: &Engine, events: &mut Vec<PlatformEvent>) {
        let Some(world) = engine.world().ok().filter(|_| frame >= REST_FRAMES) else { return };
        events.extend((frame == REST_FRAMES).then_some(PlatformEvent::PadConnected(pad::ID)));
        let (walker, before) = &mut *self.pilot.borrow_mut();
        let pad = flight::pilot(world).or_else(|| walker.pilot(world)).unwrap_or_default();
        pad.report(&std::mem::replace(before, pad), events);
    }

    fn counts(&self, engine: &Engine) -> Result<Vec<(&'static str, u64)>, Error> {
        let travels = engine.world()?.resource::<Travels>()?;
        let areas = travels.visited.iter().filter(|&&is_visited| is_visited).count();
        let mut counts = vec![("areas", areas as u64), ("metres", travels.meters as u64)];
        counts.extend(self.pilot.borrow().0.counts(engine.world()?).into_iter().flatten());
        Ok(counts)
    }
}
