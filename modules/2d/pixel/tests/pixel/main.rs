//! The public API of `warpweft-pixel`, a module a topic.

mod brush;
mod darkness;
mod evaporation;
mod outlines;
mod paint_layers;
mod pixel_layer;
mod sway;
mod tones;
mod vignette;
mod worlds;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{Receiver, channel};

use glam::{Affine2, IVec2, Vec2, ivec2, vec2};
use warpweft_assets::{Assets, Handle, Image};
use warpweft_backend_api::Command;
use warpweft_ecs::prelude::*;
use warpweft_headless::{Headless, Probe};
use warpweft_pixel::*;
use warpweft_procgen::Random;
use warpweft_runtime::{Engine, Failures, Module, Settings, Setup, When};
use warpweft_stage::{Camera, Color, Depth, Instance, Rect, Sorting, Sprite, Stage, StageModule};
use warpweft_transform::Transform2d;

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);
const GREYS: Ramp = Ramp::hex([0x101010, 0x404040, 0x808080, 0xc0c0c0, 0xf0f0f0]);
const ODD: [f32; 7] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, -1.0, 0.0];

/// The pixels that are not clear, by x and y.
type Pixels = BTreeMap<(i32, i32), Color>;

fn blank(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |_, _| [0; 4]).unwrap()
}

fn pixels_of(image: &Image) -> Pixels {
    let width = image.size()[0] as i32;
    let all = (0..).zip(image.pixels()).filter(|(_, pixel)| pixel[3] > 0);
    all.map(|(index, &pixel)| ((index % width, index / width), pixel.into())).collect()
}

/// The least and the greatest x and y.
fn extent(pixels: &Pixels) -> [IVec2; 2] {
    let points = || pixels.keys().map(|&point| IVec2::from(point));
    [points().reduce(IVec2::min).unwrap(), points().reduce(IVec2::max).unwrap()]
}

/// A world of 96 by 64 in view, at twice its size, on a GPU that keeps what is written to it.
struct Game {
    engine: Engine,
    probe: Probe,
    writes: Option<Receiver<([u32; 2], Image)>>,
    /// The atlas page, as the pictures that were last written to it.
    page: BTreeMap<[u32; 2], Image>,
    uploads: usize,
}

impl Game {
    fn new(module: impl Module) -> Self {
        let (mut game, (send, writes)) = (Self::unwatched(module), channel());
        game.probe.watch(move |command| {
            if let Command::WriteTexture { rect, bytes, .. } = command {
                let image = Image::from_bytes(rect.size[0], rect.size[1], bytes.to_vec());
                send.send((rect.origin, image.unwrap())).unwrap();
            }
        });
        game.writes = Some(writes);
        game
    }

    fn unwatched(module: impl Module) -> Self {
        let backend = Headless::new().with_size([192, 128]);
        let stage = StageModule::default().with_camera(Camera::pixel_art(96.0, 64.0));
        let stage = stage.with_sorting(Sorting::Y).with_failures_shown(false);
        let game = Engine::builder("test").with_threads(Threads::single()).with(stage).with(module);
        let (probe, engine) = (backend.probe(), game.start(backend.devices()).unwrap());
        Self { engine, probe, writes: None, page: BTreeMap::new(), uploads: 0 }
    }

    fn world(&mut self) -> &mut World {
        self.engine.world_mut().unwrap()
    }

    fn resource<T: Resource>(&mut self) -> &mut T {
        self.world().resource_mut().unwrap()
    }

    fn service<T: 'static>(&mut self) -> &mut T {
        self.engine.services_mut().get_mut().unwrap()
    }

    fn settings(&mut self) -> &mut Settings {
        self.service()
    }

    fn add(&mut self, image: Image) -> Handle<Image> {
        self.service::<Assets>().add("art", image)
    }

    fn put(&mut self, x: f32, y: f32, bundle: impl Bundle) -> Entity {
        self.world().spawn((Transform2d::at(x, y), bundle))
    }

    /// Plays frames in which nothing fails, and counts the last one's uploads to textures.
    #[track_caller]
    fn play(&mut self, frames: u32, rate: f32) -> &mut Self {
        for _ in 0..frames {
            self.engine.frame(1.0 / rate);
            self.uploads = 0;
            for (corner, image) in self.writes.iter().flat_map(Receiver::try_iter) {
                self.page.insert(corner, image);
                self.uploads += 1;
            }
        }
        assert_eq!(
            Vec::from_iter(self.service::<Failures>().iter().map(ToString::to_string)),
            [""; 0]
        );
        self
    }

    #[track_caller]
    fn frame(&mut self) -> &mut Self {
        self.play(1, 60.0)
    }

    /// What the last frame drew from images, from the bottom up.
    fn drawn(&self) -> Vec<Instance> {
        let batches = self.engine.services().get::<Stage>().unwrap().batches();
        batches
            .flat_map(|batch| batch.instances)
            .filter(|it| it.region().is_some())
            .copied()
            .collect()
    }

    /// Those as the world's pixels, with premultiplied alpha. Each must lie on the grid, texel for pixel.
    fn shown(&self) -> Pixels {
        let mut pixels = Pixels::new();
        for instance in self.drawn() {
            let (region, [across, down]) = (instance.region().unwrap(), instance.axes());
            let (across, down) = (across / region.size().x, down / region.size().y);
            assert_eq!(
                (across.length(), down.length(), instance.corner().fract()),
                (1.0, 1.0, Vec2::ZERO)
            );
            let (x, y) = (u32::from(region.x), u32::from(region.y));
            let holds = |(at, image): &(&[u32; 2], &Image)| {
                image.pixel(x.wrapping_sub(at[0]), y.wrapping_sub(at[1])).is_some()
            };
            let (at, image) = self.page.iter().rfind(holds).unwrap();
            for (u, v) in (0..region.height).flat_map(|v| (0..region.width).map(move |u| (u, v))) {
                let texel =
                    image.pixel(x - at[0] + u32::from(u), y - at[1] + u32::from(v)).unwrap();
                if texel[3] > 0 {
                    let point = instance.corner()
                        + across * (f32::from(u) + 0.5)
                        + down * (f32::from(v) + 0.5);
                    pixels.insert(point.floor().as_ivec2().into(), texel.into());
                }
            }
        }
        pixels
    }
}

fn evaporate(
    game: &mut Game,
    sprite: &Sprite,
    at: Vec2,
    how: Evaporation,
) -> Result<(), PixelError> {
    let mut all = std::mem::take(game.resource::<Evaporations>());
    let outcome = all.start(sprite, Affine2::from_translation(at), how, game.service());
    *game.resource() = all;
    outcome
}

/// Compares each sixth of a second, which both rates land on, and wants the picture to change.
#[track_caller]
fn assert_alike_at_30_and_144(sixths: u32, start: impl Fn() -> Game) {
    let [slow, fast] = [30, 144].map(|rate| {
        let mut game = start();
        Vec::from_iter((0..sixths).map(|_| game.play(rate / 6, rate as f32).shown()))
    });
    assert!(slow == fast, "the pictures differ");
    assert!(slow.iter().any(|picture| picture != &slow[0]), "nothing moved");
}
