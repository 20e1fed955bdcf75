//! The public API, a module a topic. Only `pixels` needs a GPU.

mod atlas;
mod camera;
mod canvas;
mod devices;
mod order;
mod picking;
mod pixels;
mod shapes;
mod sprites;
mod text;
mod worlds;

use glam::{Vec2, vec2};
use warpweft_assets::{Assets, Handle, Image};
use warpweft_backend_api::Devices;
use warpweft_ecs::prelude::*;
use warpweft_headless::{Headless, Probe};
use warpweft_runtime::{Engine, Failures, Jobs, Setup, When};
use warpweft_stage::*;
use warpweft_transform::Transform2d;

const SIZE: [u32; 2] = [200, 100];
const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// An engine whose window shows the world from (0, 0) to (200, 100), pixel for pixel.
struct Game {
    engine: Engine,
    probe: Probe,
}

fn module() -> StageModule {
    let camera = Camera::default().with_position(vec2(100.0, 50.0)).with_background(Color::BLACK);
    StageModule::default().with_camera(camera).with_failures_shown(false)
}

impl Game {
    fn new() -> Self {
        Self::with(module(), |_| {})
    }

    fn with(module: StageModule, add: impl Fn(&mut Setup<'_>) + 'static) -> Self {
        Self::on(Headless::new().with_size(SIZE), module, add)
    }

    fn on(backend: Headless, module: StageModule, add: impl Fn(&mut Setup<'_>) + 'static) -> Self {
        Self::start(backend.probe(), backend.devices(), module, add)
    }

    fn start(
        probe: Probe,
        devices: Devices,
        module: StageModule,
        add: impl Fn(&mut Setup<'_>) + 'static,
    ) -> Self {
        let builder = Engine::builder("test")
            .with_threads(Threads::single())
            .with_jobs(Jobs::on_main_thread(std::time::Duration::from_secs(60)));
        let added = move |setup: &mut Setup<'_>| {
            add(setup);
            Ok(())
        };
        Self { engine: builder.with(module).with(added).start(devices).unwrap(), probe }
    }

    /// One whose canvas is painted in every frame.
    fn painting(paint: impl Fn(&mut Canvas) + Clone + Send + Sync + 'static) -> Self {
        Self::with(module(), move |setup| {
            let paint = paint.clone();
            setup.add_system(When::Draw, move |mut canvas: OutsideMut<Canvas>| paint(&mut canvas));
        })
    }

    fn world(&mut self) -> &mut World {
        self.engine.world_mut().unwrap()
    }

    fn service<T: 'static>(&mut self) -> &mut T {
        self.engine.services_mut().get_mut().unwrap()
    }

    fn camera(&mut self) -> &mut Camera {
        self.world().resource_mut().unwrap()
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
        self.engine.services().get::<Stage>().unwrap().batches().collect()
    }

    /// Plays a frame in which nothing fails, and gives what it drew from the bottom up.
    #[track_caller]
    fn draw(&mut self) -> Vec<Instance> {
        self.engine.frame(1.0 / 60.0);
        assert_eq!(self.failures(), [""; 0]);
        self.batches().iter().flat_map(|batch| batch.instances).copied().collect()
    }

    /// The numbers of the [`marks`](mark) that a frame draws, from the bottom up.
    #[track_caller]
    fn order(&mut self) -> Vec<u8> {
        self.draw().iter().map(|instance| instance.color().r).collect()
    }

    #[track_caller]
    fn assert_warm_frames_allocate_nothing(&mut self, mut before: impl FnMut(&mut Self, u32)) {
        let mut frame = |number| {
            before(self, number);
            self.engine.frame(1.0 / 60.0);
        };
        (0..8).for_each(&mut frame);
        assert_eq!(allocation_counter::measure(|| (8..80).for_each(frame)).count_total, 0);
        assert!(!self.draw().is_empty());
    }
}

/// A small square that is known by its number.
fn mark(number: u8) -> Sprite {
    Sprite::colored(Color::rgb(number, 0, 0), 10.0, 10.0)
}

fn bounds_of(instances: &[Instance]) -> Rect {
    instances.iter().map(Instance::bounds).reduce(|all, one| all.union(one)).unwrap()
}

#[track_caller]
fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.abs_diff_eq(vec2(x, y), 1e-2), "{found} is not [{x}, {y}]");
}

/// Numbers below a bound, the same in every run.
fn dice() -> impl FnMut(u32) -> u32 {
    let mut state = 7_u64;
    move |bound| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as u32 % bound
    }
}
