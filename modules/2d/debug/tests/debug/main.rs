//! The overlay as a developer uses it: by the platform's events, on the headless backend.

mod cost;
mod figures;
#[cfg(all(feature = "nav", feature = "physics"))]
mod gizmos;
mod input;
mod inspector;
mod time;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::{Key, MouseButton, PlatformEvent};
use warpweft_debug::{DebugModule, Debugger};
use warpweft_ecs::{Codecs, prelude::*};
use warpweft_headless::{Headless, Probe};
use warpweft_runtime::math::{Vec2, vec2};
use warpweft_runtime::{Clock, Engine, Failures, Setup, When};
use warpweft_stage::{Rect, Stage, StageModule};
use warpweft_transform::Transform2d;

const FRAME: f32 = 1.0 / 60.0;
/// Enough frames for the figures to be renewed.
const A_READING: u32 = 16;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hero {
    name: String,
    health: u8,
    speed: f32,
    luck: f64,
    stance: Stance,
    home: [f32; 2],
}

#[derive(Inspect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stance {
    Bold,
    Wary,
}

fn hero() -> Hero {
    let (name, stance) = ("Ada".into(), Stance::Bold);
    Hero { name, health: 77, speed: 0.1, luck: 0.1 + 0.2, stance, home: [3.0, 4.5] }
}

#[derive(Component, Clone)]
struct Seed(u32);

/// A simulation that spawns, despawns and keeps state in a system, in steps and in frames.
fn garden(setup: &mut Setup<'_>) -> SystemResult {
    fn grow(mut seeds: Query<(Entity, &mut Seed)>, mut roll: Local<u32>, mut commands: Commands) {
        *roll = roll.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        commands.spawn(Seed(*roll % 100));
        seeds.for_each(|(entity, seed)| {
            seed.0 += *roll % 7;
            if seed.0 > 120 {
                commands.despawn(entity);
            }
        });
    }
    fn water(mut seeds: Query<&mut Seed>) {
        seeds.for_each(|seed| seed.0 += 1);
    }
    setup.add_system(When::Fixed, grow).add_system(When::Update, water);
    Ok(())
}

fn nothing(_: &mut Setup<'_>) -> SystemResult {
    Ok(())
}

fn module() -> DebugModule {
    let mut codecs = Codecs::new();
    codecs.component::<Hero>("hero", 1).unwrap();
    DebugModule::default().with_codecs(codecs)
}

fn mouse(pressed: bool, at: Vec2) -> PlatformEvent {
    PlatformEvent::MouseButton { button: MouseButton::Left, pressed, position: at.into() }
}

fn moved(to: Vec2) -> PlatformEvent {
    PlatformEvent::MouseMoved { position: to.into() }
}

struct Game {
    engine: Engine,
    probe: Probe,
}

impl Game {
    fn new(debug: DebugModule, game: fn(&mut Setup<'_>) -> SystemResult) -> Self {
        Self::on(Headless::new().with_size([1280, 720]), debug, game)
    }

    fn on(
        headless: Headless,
        debug: DebugModule,
        game: fn(&mut Setup<'_>) -> SystemResult,
    ) -> Self {
        let stage = StageModule::default().with_failures_shown(false);
        let builder = Engine::builder("test").with_threads(Threads::single());
        let builder = builder.with(stage).with(game).with(debug);
        Self { probe: headless.probe(), engine: builder.start(headless.devices()).unwrap() }
    }

    fn open(mut self) -> Self {
        self.tap(Key::F3);
        self
    }

    /// Runs a frame that has these events.
    fn send(&mut self, events: impl IntoIterator<Item = PlatformEvent>) {
        events.into_iter().for_each(|event| self.probe.send(event));
        self.engine.frame(FRAME);
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.send([]));
    }

    fn tap(&mut self, key: Key) {
        self.send([PlatformEvent::key_down(key), PlatformEvent::key_up(key)]);
    }

    fn type_in(&mut self, text: &str) {
        self.send(text.chars().map(PlatformEvent::Text));
    }

    /// Runs the frame of a click, and the one that shows what it did.
    fn click_at(&mut self, point: Vec2) {
        self.send([mouse(true, point), mouse(false, point)]);
        self.wait(1);
    }

    fn click(&mut self, text: &str) {
        self.click_at(self.place(text).center());
    }

    fn words(&self) -> Vec<(&str, Rect)> {
        self.engine.services().get::<Debugger>().unwrap().words().collect()
    }

    fn texts(&self) -> Vec<&str> {
        self.words().into_iter().map(|(text, _)| text).collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.texts().contains(&text)
    }

    fn place(&self, text: &str) -> Rect {
        let word = self.words().into_iter().find(|(word, _)| *word == text);
        word.unwrap_or_else(|| panic!("no `{text}` in {:?}", self.texts())).1
    }

    /// The nearest text to the right of a name.
    fn value(&self, name: &str) -> &str {
        let (name, mut words) = (self.place(name), self.words());
        words.retain(|(_, at)| (at.min.y - name.min.y).abs() < 2.0 && at.min.x > name.min.x);
        words.iter().min_by_key(|(_, at)| at.min.x as u32).unwrap().0
    }

    fn world(&mut self) -> &mut World {
        self.engine.world_mut().unwrap()
    }

    fn service<T: 'static>(&mut self) -> &mut T {
        self.engine.services_mut().get_mut().unwrap()
    }

    /// The bounds and the colour of everything that was drawn.
    fn drawn(&mut self) -> Vec<(Rect, warpweft_stage::Color)> {
        let instances = self.service::<Stage>().batches().flat_map(|batch| batch.instances);
        instances.map(|instance| (instance.bounds(), instance.color())).collect()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        let mut failures = self.service::<Failures>().iter().filter(|it| it.source() != "test");
        assert!(std::thread::panicking() || failures.next().is_none(), "something failed");
    }
}
