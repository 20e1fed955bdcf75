//! The whole game in an engine, and the ways of looking into it.

use arena::client::{Arena, Control, Tally};
use arena::view::Figure;
use example_harness::{FRAME_SECONDS, Game};
use warpweft::backend::{Devices, PlatformEvent};
use warpweft::prelude::*;
use warpweft::runtime::Failures;
use warpweft::ui::Ui;

pub(crate) struct Sitting {
    game: Arena,
    pub(crate) engine: Engine,
}

pub(crate) fn arena(bots: u8, latency: u32) -> Arena {
    Arena { url: None, room: "room".into(), name: "Player".into(), bots, latency, seed: 1 }
}

impl Sitting {
    /// With no drawing, which is most of a debug build's time.
    pub(crate) fn new(game: Arena) -> Self {
        let mut sitting = Self::on(game, Headless::new().with_size([1280, 720]).devices());
        sitting.frames(60, &[]);
        sitting.draw(false);
        sitting
    }

    pub(crate) fn on(game: Arena, devices: Devices) -> Self {
        let engine = game.build().with_settings(Settings::default()).start(devices).unwrap();
        Self { game, engine }
    }

    pub(crate) fn draw(&mut self, draws: bool) {
        self.engine.services_mut().get_mut::<Window>().unwrap().withhold_drawing(!draws);
    }

    /// The events come before the earliest of them.
    pub(crate) fn frames(&mut self, count: u32, mut events: &[PlatformEvent]) {
        for _ in 0..count {
            self.frame(std::mem::take(&mut events));
            assert_eq!(self.service::<Failures>().iter().next(), None);
        }
    }

    pub(crate) fn frame(&mut self, events: &[PlatformEvent]) {
        self.service::<Jobs>().wait();
        self.engine.frame_with(FRAME_SECONDS, events);
    }

    pub(crate) fn follow_script(&mut self, count: u32) {
        for _ in 0..count {
            let (frame, mut events) = (self.service::<Clock>().frame() as u32, Vec::new());
            self.game.script(frame, &self.engine, &mut events);
            self.frames(1, &events);
        }
    }

    /// Clicks a share of the way along a widget.
    pub(crate) fn click(&mut self, control: Control, along: f32) {
        let widgets = self.engine.world().unwrap().query::<(Entity, &Control)>();
        let widget = widgets.iter().find(|(_, other)| **other == control).unwrap().0;
        let rect = self.resource::<Ui>().rect(widget).unwrap();
        let position = [rect.min.lerp(rect.max, along).x, rect.center().y];
        for pressed in [true, false] {
            let button =
                PlatformEvent::MouseButton { button: MouseButton::Left, pressed, position };
            self.frames(1, &[PlatformEvent::MouseMoved { position }, button]);
        }
    }

    pub(crate) fn service<T: 'static>(&self) -> &T {
        self.engine.services().get().unwrap()
    }

    pub(crate) fn resource<R: Resource>(&self) -> &R {
        self.engine.world().unwrap().resource().unwrap()
    }

    pub(crate) fn tally(&self) -> Tally {
        *self.resource()
    }

    pub(crate) fn figures(&self) -> Vec<Figure> {
        self.engine.world().unwrap().query::<&Figure>().iter().cloned().collect()
    }

    pub(crate) fn me(&self) -> Figure {
        self.figures().into_iter().find(|figure| figure.is_mine).unwrap()
    }
}
