//! A running game, and the ways of looking into it.

use example_harness::{FRAME_SECONDS, Game};
use village::{Action, Hero, Interest, Place, Progress, Screen, Tally, Village};
use warpweft::backend::{Devices, PlatformEvent};
use warpweft::effects::Transitions;
use warpweft::i18n::{Languages, Message};
use warpweft::prelude::*;
use warpweft::runtime::Failures;

use crate::hand::{Hand, Target};

pub(crate) struct Rig {
    game: Village,
    pub(crate) engine: Engine,
}

/// With no sound device, so that no music is made.
pub(crate) fn silent(size: [u32; 2]) -> Devices {
    Headless::new().with_size(size).with_audio(None).devices()
}

/// With real drawing, and none of the user's saves.
pub(crate) fn offscreen(size: [u32; 2]) -> Devices {
    let mut devices = Miniquad::offscreen(size).unwrap();
    devices.storage = silent(size).storage;
    devices
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::at_the_title(silent([1280, 720])).begun()
    }

    /// Goes from the title to a new game.
    pub(crate) fn begun(mut self) -> Self {
        Hand::Keys.press(&mut self, warpweft::i18n::tr!("New game"));
        self.hold(Key::Enter, 1);
        self.settle();
        self
    }

    pub(crate) fn at_the_title(devices: Devices) -> Self {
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
        let frame = self.service::<Clock>().frame() as u32;
        self.game.script(frame, &self.engine, &mut events);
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

    pub(crate) fn service<T: 'static>(&self) -> &T {
        self.engine.services().get().unwrap()
    }

    pub(crate) fn overlay(&self) -> &World {
        self.engine.overlay().unwrap()
    }

    pub(crate) fn size(&self) -> Vec2 {
        self.service::<Window>().size().map(|side| side as f32).into()
    }

    pub(crate) fn say(&self, words: &Message) -> String {
        self.service::<Languages>().text(words)
    }

    /// The one in front.
    pub(crate) fn screen(&self) -> Option<Screen> {
        self.ui().widgets().filter_map(|widget| self.overlay().get(widget).ok()).last().copied()
    }

    pub(crate) fn option(&self, select: Entity, index: usize) -> Target {
        let children = |it| self.overlay().get::<Children>(it).unwrap();
        (children(children(children(select)[0])[0])[index], None)
    }

    pub(crate) fn bindings(&self, action: Action) -> Vec<Button> {
        let keymap = self.service::<Input<Action>>().keymap(0).unwrap();
        keymap.bindings(action).map(|binding| binding.button()).collect()
    }

    pub(crate) fn progress(&mut self) -> &mut Progress {
        self.world().resource_mut().unwrap()
    }

    pub(crate) fn stand_by(&mut self, wanted: &Interest) {
        let things = self.world().query::<(&Interest, &Transform2d)>();
        let at = things.iter().find(|thing| thing.0 == wanted).unwrap().1.position;
        *self.feet() = at + vec2(0.0, 12.0);
        self.frames(3, &[]);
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
