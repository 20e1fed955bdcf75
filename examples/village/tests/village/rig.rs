//! A running game, and the ways of looking into it.

use example_harness::{FRAME_SECONDS, Game};
use village::{Hero, Place, Tally, Village};
use warpweft::backend::{Devices, PlatformEvent};
use warpweft::effects::Transitions;
use warpweft::prelude::*;
use warpweft::runtime::Failures;

pub(crate) struct Rig {
    game: Village,
    pub(crate) engine: Engine,
}

impl Rig {
    /// With no sound device, so that no music is made.
    pub(crate) fn new() -> Self {
        let mut devices = Headless::new().with_size([1280, 720]).devices();
        devices.audio = None;
        Self::on(devices)
    }

    /// Plays until the village shows.
    pub(crate) fn on(devices: Devices) -> Self {
        let game = Village::new(1, None, None);
        let engine = game.build().with_settings(Settings::default()).start(devices).unwrap();
        let mut rig = Self { game, engine };
        while rig.engine.services().get::<Scenes>().unwrap().loading().is_some() {
            rig.frames(1, &[]);
        }
        rig.settle();
        rig
    }

    /// The events come before the earliest of them.
    pub(crate) fn frames(&mut self, count: usize, mut events: &[PlatformEvent]) {
        for _ in 0..count {
            self.engine.services().get::<Jobs>().unwrap().wait();
            self.engine.frame_with(FRAME_SECONDS, std::mem::take(&mut events));
            assert_eq!(self.engine.services().get::<Failures>().unwrap().iter().next(), None);
        }
    }

    pub(crate) fn scripted_frame(&mut self) {
        let mut events = Vec::new();
        self.game.script(0, &self.engine, &mut events);
        self.frames(1, &events);
    }

    pub(crate) fn hold(&mut self, key: Key, frames: usize) {
        self.frames(frames, &[PlatformEvent::key_down(key)]);
        self.frames(1, &[PlatformEvent::key_up(key)]);
    }

    /// Waits out a transition.
    pub(crate) fn settle(&mut self) {
        while self.engine.services().get::<Transitions>().unwrap().is_busy() {
            self.frames(1, &[]);
        }
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.engine.world_mut().unwrap()
    }

    pub(crate) fn get<R: Resource>(&self) -> &R {
        self.engine.world().unwrap().resource().unwrap()
    }

    pub(crate) fn tally(&self) -> Tally {
        *self.get()
    }

    pub(crate) fn hero<C: Component<Mutability = warpweft::ecs::Mutable>>(&mut self) -> &mut C {
        let hero = self.world().query_filtered::<Entity, With<Hero>>().single().unwrap();
        self.world().get_mut(hero).unwrap()
    }

    pub(crate) fn feet(&mut self) -> &mut Vec2 {
        &mut self.hero::<Transform2d>().position
    }

    pub(crate) fn enter_the_cave(&mut self) {
        *self.feet() = vec2(544.0, 80.0);
        self.hold(Key::W, 10);
        self.settle();
        assert_eq!(*self.get::<Place>(), Place::Cave);
    }
}
