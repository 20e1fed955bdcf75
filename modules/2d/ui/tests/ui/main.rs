//! The public API of `warpweft-ui`, a module a topic. Input comes from the headless platform.

mod bindings;
mod blocking;
mod controls;
mod cost;
mod dialogs;
mod fields;
mod focus;
mod interruptions;
mod items;
mod kit;
mod layout;
mod monkey;
mod scrolling;
mod text;
mod worlds;

use glam::{Vec2, vec2};
use warpweft_assets::{Assets, Image};
use warpweft_backend_api::PlatformEvent;
use warpweft_ecs::prelude::*;
use warpweft_headless::{Headless, Probe};
use warpweft_i18n::{Catalog, Languages, tr};
use warpweft_input::{Key, MouseButton, PadAxis, PadButton, PadId, TouchPhase};
use warpweft_procgen::Random;
use warpweft_runtime::{Engine, Failures, Module, Setup, When};
use warpweft_stage::{Camera, Color, Rect, Sprite, StageModule};
use warpweft_ui::*;

const FRAME: f32 = 1.0 / 60.0;
const DESK: [u32; 2] = [1280, 720];
const PHONE: [u32; 2] = [390, 844];
const ODD: [f32; 6] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0];

/// A game's own event.
#[derive(Event, Clone, Debug, PartialEq)]
enum Said {
    Yes,
    No,
    Flag(bool),
    Number(f32),
    Index(usize),
    Marked(usize),
    Text(String),
    Move(GridCell, GridCell),
}

#[derive(Default)]
struct Heard {
    said: Vec<Said>,
    deeds: Vec<(Entity, Deed)>,
}

fn listen(setup: &mut Setup<'_>) -> SystemResult {
    setup.services().provide(|_| Heard::default());
    let note = |mut said: EventReader<Said>,
                mut all: EventReader<UiEvent>,
                mut heard: OutsideMut<Heard>| {
        heard.said.extend(said.read().cloned());
        heard.deeds.extend(all.read().map(|event| (event.widget, event.deed.clone())));
    };
    setup.add_system(When::Update, note);
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hand {
    Mouse,
    Touch,
    Keys,
    Pad,
}

const HANDS: [Hand; 4] = [Hand::Mouse, Hand::Touch, Hand::Keys, Hand::Pad];
const POINTERS: [Hand; 2] = [Hand::Mouse, Hand::Touch];

struct Game {
    engine: Engine,
    probe: Probe,
}

impl Game {
    fn on(backend: Headless, module: impl Module) -> Self {
        let stage = StageModule::default().with_failures_shown(false);
        let game = Engine::builder("test").with_threads(Threads::single()).with(stage).with(module);
        // One job in each frame, so that a test knows when an asset arrives.
        let game =
            game.with_jobs(warpweft_runtime::Jobs::on_main_thread(std::time::Duration::ZERO));
        Self { probe: backend.probe(), engine: game.with(listen).start(backend.devices()).unwrap() }
    }

    fn sized(size: [u32; 2]) -> Self {
        Self::on(Headless::new().with_size(size), UiModule::default())
    }

    fn new() -> Self {
        Self::sized(DESK)
    }

    fn showing(node: Node<impl Bundle>) -> Self {
        let mut game = Self::new();
        game.show(node);
        game
    }

    fn show(&mut self, node: Node<impl Bundle>) -> Entity {
        let root = node.spawn(self.world());
        self.frame();
        root
    }

    fn world(&mut self) -> &mut World {
        self.engine.world_mut().unwrap()
    }

    /// The world that has the UI.
    fn front(&self) -> &World {
        self.engine.overlay().unwrap_or(self.engine.world().unwrap())
    }

    fn ui(&self) -> &Ui {
        self.front().resource().unwrap()
    }

    fn resource<R: Resource>(&mut self) -> &mut R {
        self.world().resource_mut().unwrap()
    }

    fn restyle(&mut self, change: impl FnOnce(Theme) -> Theme) {
        *self.resource() = change(self.resource::<Theme>().clone());
        self.frame();
    }

    fn service<T: 'static>(&mut self) -> &mut T {
        self.engine.services_mut().get_mut().unwrap()
    }

    /// The frontmost widget that has a component.
    #[track_caller]
    fn widget<C: Component>(&self) -> Entity {
        self.ui().widgets().filter(|&widget| self.front().has::<C>(widget)).last().unwrap()
    }

    #[track_caller]
    fn the<C: Component<Mutability = warpweft_ecs::Mutable>>(&mut self) -> &mut C {
        let widget = self.widget::<C>();
        self.world().get_mut(widget).unwrap()
    }

    #[track_caller]
    fn rect<C: Component>(&self) -> Rect {
        self.ui().rect(self.widget::<C>()).unwrap()
    }

    #[track_caller]
    fn item<C: Component>(&self, index: usize) -> Vec2 {
        self.ui().item_rect(self.widget::<C>(), index).unwrap().center()
    }

    fn texts(&self) -> Vec<&str> {
        self.ui().texts().map(|shown| shown.text).collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.texts().contains(&text)
    }

    #[track_caller]
    fn text(&self, text: &str) -> ShownText<'_> {
        let found = self.ui().texts().rfind(|shown| shown.text == text);
        found.unwrap_or_else(|| panic!("{text:?} is not among {:?}", self.texts()))
    }

    /// What the widget with the focus says.
    fn focused(&self) -> &str {
        let own = self.ui().texts().find(|shown| Some(shown.widget) == self.ui().focused());
        own.map_or("", |shown| shown.text)
    }

    fn said(&mut self) -> Vec<Said> {
        std::mem::take(&mut self.service::<Heard>().said)
    }

    fn deeds(&mut self) -> Vec<(Entity, Deed)> {
        std::mem::take(&mut self.service::<Heard>().deeds)
    }

    fn sprite(&mut self, width: u32, height: u32) -> Sprite {
        let image = Image::from_fn(width, height, |_, _| [255; 4]).unwrap();
        Sprite::new(self.service::<Assets>().add(&format!("art {width} {height}"), image))
    }

    #[track_caller]
    fn frame(&mut self) -> &mut Self {
        self.wait(FRAME)
    }

    /// Plays frames in which nothing fails.
    #[track_caller]
    fn wait(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds / FRAME).round() as u32).for_each(|_| self.engine.frame(FRAME));
        if let Some(failure) = self.service::<Failures>().iter().next() {
            panic!("{failure}");
        }
        self
    }

    /// Plays a frame for each event.
    #[track_caller]
    fn send(&mut self, events: impl IntoIterator<Item = PlatformEvent>) -> &mut Self {
        for event in events {
            self.probe.send(event);
            self.frame();
        }
        self
    }

    /// Plays one frame for all the events.
    fn at_once(&mut self, events: impl IntoIterator<Item = PlatformEvent>) -> &mut Self {
        events.into_iter().for_each(|event| self.probe.send(event));
        self.frame()
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.send([PlatformEvent::key_down(key), PlatformEvent::key_up(key)])
    }

    fn chord(&mut self, modifier: Key, key: Key) -> &mut Self {
        self.send([PlatformEvent::key_down(modifier)])
            .key(key)
            .send([PlatformEvent::key_up(modifier)])
    }

    fn pad(&mut self, button: PadButton) -> &mut Self {
        self.send([true, false].map(|pressed| PlatformEvent::PadButton {
            pad: PadId(0),
            button,
            pressed,
        }))
    }

    /// Presses a key, or what a pad has in its place.
    fn push(&mut self, hand: Hand, key: Key) -> &mut Self {
        match key {
            _ if hand != Hand::Pad => self.key(key),
            Key::Up => self.pad(PadButton::Up),
            Key::Down => self.pad(PadButton::Down),
            Key::Left => self.pad(PadButton::Left),
            Key::Right => self.pad(PadButton::Right),
            Key::Tab => self.pad(PadButton::Select),
            Key::Escape => self.pad(PadButton::East),
            _ => self.pad(PadButton::South),
        }
    }

    fn write(&mut self, text: &str) -> &mut Self {
        self.send(text.chars().map(PlatformEvent::Text))
    }

    fn hover(&mut self, at: Vec2) -> &mut Self {
        self.send([pointer(Hand::Mouse, TouchPhase::Moved, at)])
    }

    fn tap(&mut self, hand: Hand, at: Vec2) -> &mut Self {
        self.send([TouchPhase::Started, TouchPhase::Ended].map(|phase| pointer(hand, phase, at)))
    }

    /// Presses, and moves in four frames.
    fn pull(&mut self, hand: Hand, from: Vec2, to: Vec2) -> &mut Self {
        let moves =
            [0.25, 0.5, 0.75, 1.0].map(|it| pointer(hand, TouchPhase::Moved, from.lerp(to, it)));
        self.send([pointer(hand, TouchPhase::Started, from)]).send(moves)
    }

    /// Comes to rest before it lets go.
    fn drag(&mut self, hand: Hand, from: Vec2, to: Vec2) -> &mut Self {
        self.pull(hand, from, to).wait(0.2).send([pointer(hand, TouchPhase::Ended, to)])
    }

    /// Presses the widget that says something, as a player with that device would.
    #[track_caller]
    fn press(&mut self, hand: Hand, text: &str) -> &mut Self {
        let ShownText { widget, rect, .. } = self.text(text);
        if POINTERS.contains(&hand) {
            return self.tap(hand, rect.center());
        }
        let is_reached = (0..30).any(|_| {
            self.ui().focused() == Some(widget)
                || self.push(hand, Key::Tab).ui().focused() == Some(widget)
        });
        assert!(is_reached, "the focus never came to {text:?}");
        self.push(hand, Key::Enter)
    }

    /// The boxes of a widget that have a fill.
    fn boxes(&self, widget: Entity, color: Color) -> Vec<Rect> {
        let is_filled = |mark: &&Mark| matches!(mark.ink, Ink::Box { fill, .. } if fill == color);
        let marks = self.ui().picture().marks().iter().filter(is_filled);
        marks.filter(|mark| mark.widget == widget).map(|mark| mark.rect).collect()
    }

    fn images(&self) -> Vec<Rect> {
        let marks = self.ui().picture().marks().iter();
        marks.filter(|mark| matches!(mark.ink, Ink::Image(..))).map(|mark| mark.rect).collect()
    }

    fn has_ring(&self) -> bool {
        let is_ring = |ink: &Ink| matches!(ink, Ink::Box { border, .. } if border.0 == Colors::default().focus);
        self.ui().picture().marks().iter().any(|mark| is_ring(&mark.ink))
    }

    #[track_caller]
    fn assert_flawless(&self) {
        assert_eq!(Vec::from_iter(self.ui().flaws().iter().map(Flaw::to_string)), [""; 0]);
    }
}

fn pointer(hand: Hand, phase: TouchPhase, at: Vec2) -> PlatformEvent {
    let (position, pressed) = (at.to_array(), phase == TouchPhase::Started);
    match phase {
        _ if hand == Hand::Touch => PlatformEvent::Touch { id: 7, phase, position },
        TouchPhase::Moved => PlatformEvent::MouseMoved { position },
        _ => PlatformEvent::MouseButton { button: MouseButton::Left, pressed, position },
    }
}

/// Buttons that say their numbers, and send them.
fn buttons(count: usize) -> Vec<Node<PushButton>> {
    (0..count).map(|index| button(index.to_string()).on_press(Said::Index(index))).collect()
}

fn is_within(inner: Rect, outer: Rect) -> bool {
    outer.union(inner) == outer
}

fn screen([width, height]: [u32; 2]) -> Rect {
    Rect::new(0.0, 0.0, width as f32, height as f32)
}

/// Gives the same numbers in each run, each below what it is asked for.
fn dice() -> impl FnMut(u32) -> u32 {
    let mut random = Random::new(1);
    move |limit| random.within(0..=limit - 1)
}
