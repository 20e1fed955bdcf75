//! The public API, a module a topic. Only `pixels` needs a GPU.

mod ambient;
mod bare;
mod cameras;
mod floating;
mod hits;
mod light;
mod parallax;
mod particles;
mod pixels;
mod transitions;

use glam::{Vec2, vec2};
use warpweft_assets::{Assets, Handle, Image};
use warpweft_backend_api::Devices;
use warpweft_ecs::prelude::*;
use warpweft_effects::*;
use warpweft_headless::Headless;
use warpweft_runtime::{
    Engine, Failures, FixedTime, Jobs, Module, Scene, Scenes, Settings, Setup, When,
};
use warpweft_stage::*;
use warpweft_transform::Transform2d;

const WINDOW: [u32; 2] = [640, 360];
const FRAME: f32 = 1.0 / 60.0;
const RED: Color = Color::rgb(255, 0, 0);
const BAD_NUMBERS: [f32; 5] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, f32::MAX];

/// An engine that shows the world from (0, 0) to (320, 180), doubled.
struct Game(Engine);

impl Game {
    fn new(module: impl Module) -> Self {
        Self::on(Headless::new().with_size(WINDOW).devices(), module)
    }

    fn on(devices: Devices, module: impl Module) -> Self {
        let stage = StageModule::default().with_camera(Camera::pixel_art(320.0, 180.0));
        let builder = Engine::builder("test")
            .with_threads(Threads::single())
            .with_jobs(Jobs::on_main_thread(std::time::Duration::from_secs(60)))
            .with(stage.with_sorting(Sorting::Y).with_failures_shown(false));
        Self(builder.with(module).start(devices).unwrap())
    }

    /// The same under a camera that does not snap.
    fn smooth(mut self) -> Self {
        self.resource::<Camera>().snap = false;
        self
    }

    fn world(&mut self) -> &mut World {
        self.0.world_mut().unwrap()
    }

    fn resource<T: Resource>(&mut self) -> &mut T {
        self.world().resource_mut().unwrap()
    }

    fn service<T: 'static>(&mut self) -> &mut T {
        self.0.services_mut().get_mut().unwrap()
    }

    fn put(&mut self, x: f32, y: f32, bundle: impl Bundle) -> Entity {
        self.world().spawn((Transform2d::at(x, y), bundle))
    }

    fn image(&mut self, name: &str, width: u32, height: u32) -> Handle<Image> {
        self.service::<Assets>().add(name, Image::from_fn(width, height, |_, _| [255; 4]).unwrap())
    }

    fn failures(&mut self) -> Vec<String> {
        self.service::<Failures>().iter().map(ToString::to_string).collect()
    }

    fn batches(&self) -> Vec<Batch<'_>> {
        self.0.services().get::<Stage>().unwrap().batches().collect()
    }

    fn drawn(&self) -> Vec<Instance> {
        self.batches().iter().flat_map(|batch| batch.instances).copied().collect()
    }

    /// Plays a frame in which nothing fails, and gives what it drew from the bottom up.
    #[track_caller]
    fn frame(&mut self, seconds: f32) -> Vec<Instance> {
        self.play(1, seconds)
    }

    #[track_caller]
    fn play(&mut self, frames: u32, seconds: f32) -> Vec<Instance> {
        (0..frames).for_each(|_| self.0.frame(seconds));
        assert_eq!(self.failures(), [""; 0]);
        self.drawn()
    }

    #[track_caller]
    fn assert_warm_frames_allocate_nothing(&mut self, mut before: impl FnMut(&mut Self, u32)) {
        let mut frame = |number| {
            before(self, number);
            self.0.frame(1.0 / 20.0);
        };
        (0..40).for_each(&mut frame);
        assert_eq!(allocation_counter::measure(|| (40..70).for_each(frame)).count_total, 0);
        assert!(!self.play(0, 0.0).is_empty());
    }
}

/// A scene that covers another, and has only the engine's modules.
struct Menu;

impl Scene for Menu {}

/// A module, with a system that sends an event in one fixed step.
fn sending<M: Module + Clone, E: Event + Clone>(module: M, step: u64, event: E) -> impl Module {
    move |setup: &mut Setup<'_>| {
        let event = event.clone();
        let send = move |time: Res<FixedTime>, mut events: EventWriter<E>| {
            events.send_batch((time.steps() == step).then(|| event.clone()));
        };
        setup.add(module.clone())?.add_system(When::Fixed, send);
        Ok(())
    }
}

/// Plays for some sixths of a second, which is where the two rates meet.
#[track_caller]
fn assert_alike_at_30_and_144(sixths: u32, start: impl Fn() -> Game) {
    let [slow, fast] = [30, 144].map(|rate| {
        let mut game = start();
        game.play(rate * sixths / 6, 1.0 / rate as f32);
        // Off the border between two steps, which rounding could put on either side.
        game.frame(0.004)
    });
    assert!(!slow.is_empty());
    assert_eq!(slow.len(), fast.len());
    for (slow, fast) in slow.iter().zip(&fast) {
        let [one, other] = [slow, fast].map(|it| <[u8; 4]>::from(it.color()));
        let is_alike = slow.corner().abs_diff_eq(fast.corner(), 0.02)
            && slow.bounds().size().abs_diff_eq(fast.bounds().size(), 0.02)
            && (0..4).all(|at| one[at].abs_diff(other[at]) <= 1)
            && slow.region() == fast.region();
        assert!(is_alike, "{slow:?} is not {fast:?}");
    }
}

/// Each is upright and on the grid, and shows any image at its own size.
#[track_caller]
fn assert_whole_pixels(drawn: &[Instance]) {
    assert!(!drawn.is_empty());
    for one in drawn {
        let ([x, y], corner) = (one.axes(), one.corner());
        let size = vec2(x.x, y.y);
        let is_whole = (x.y, y.x) == (0.0, 0.0) && corner.round() == corner && size.round() == size;
        assert!(is_whole && one.region().is_none_or(|it| it.size() == size), "{one:?}");
    }
}

fn colored(drawn: &[Instance], color: Color) -> Vec<Rect> {
    let has_hue = |it: &&Instance| Color { a: color.a, ..it.color() } == color;
    drawn.iter().filter(has_hue).map(Instance::bounds).collect()
}

fn union(rects: &[Rect]) -> Rect {
    rects.iter().fold(rects[0], |all, one| all.union(*one))
}

#[track_caller]
fn assert_close(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not {wanted}");
}
