//! Assets as a game meets them: on an engine, with the headless backend.

mod direct;
mod freeing;
mod handles;
mod images;
mod loaders;
mod loading;
mod meshes;
mod prepainter;
#[cfg(feature = "reload")]
mod reloading;
mod sheets;
mod text;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use warpweft_assets::*;
use warpweft_backend_api::{MemoryStorage, Storage};
use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_runtime::{Engine, Failures, Jobs, Scene, Scenes, Setup};

/// An engine whose jobs all end at the start of the next frame, so that every run is the same.
struct Game {
    engine: Engine,
    storage: MemoryStorage,
}

impl Game {
    fn new() -> Self {
        Self::with(AssetsModule::default())
    }

    fn with(module: AssetsModule) -> Self {
        let storage = MemoryStorage::new();
        let jobs = Jobs::on_main_thread(Duration::MAX / 2);
        let devices = Headless::new().with_storage(storage.clone()).devices();
        let engine = Engine::builder("test").with(module).with_jobs(jobs).start(devices).unwrap();
        Self { engine, storage }
    }

    fn write(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.storage.insert_asset(path, bytes).unwrap();
    }

    fn assets(&mut self) -> &mut Assets {
        self.engine.services_mut().get_mut().unwrap()
    }

    /// Runs frames of an eighth of a second.
    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.engine.frame(0.125));
    }

    /// Runs frames until every load has ended.
    fn settle(&mut self) {
        for _ in 0..20_000 {
            self.engine.frame(0.0);
            if self.assets().progress().is_done() {
                return;
            }
        }
        panic!("the loads never end");
    }

    /// Loads a file to the end.
    fn load<T: Asset + Clone>(&mut self, path: &str) -> Result<T, LoadError> {
        let handle = self.assets().load(path);
        self.settle();
        let assets = self.assets();
        match assets.status(&handle) {
            AssetStatus::Failed(error) => Err(error.cause.clone()),
            _ => Ok(T::clone(assets.get(&handle).unwrap())),
        }
    }

    fn text(&mut self, handle: &Handle<String>) -> Option<&str> {
        self.assets().get(handle).map(String::as_str)
    }

    /// Each report's message and count.
    fn reports(&self) -> Vec<(String, u64)> {
        let failures = self.engine.services().get::<Failures>().unwrap();
        failures.iter().map(|failure| (failure.message().into(), failure.count())).collect()
    }
}

/// A document that names other files, a line each: `read` one into itself, or `load` an image.
#[derive(Clone, Debug, Default)]
struct Map {
    parts: Vec<String>,
    images: Vec<Handle<Image>>,
}

fn load_map(file: &AssetFile) -> Result<Map, LoadError> {
    let (text, mut map) = (file.text()?, Map::default());
    let named = |verb| text.lines().filter_map(move |line| line.strip_prefix(verb));
    for part in Vec::from_iter(named("read ").map(|path| file.read(path))) {
        map.parts.push(decode_text(part?)?.into());
    }
    map.images.extend(named("load ").map(|path| file.load(path)));
    Ok(map)
}

/// A PNG file of one colour.
fn png_file(width: u32, height: u32, colour: [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = colour.repeat((width * height) as usize);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

fn dot() -> Vec<u8> {
    png_file(1, 1, [255; 4])
}

fn counts(progress: Progress) -> (usize, usize, usize) {
    (progress.done, progress.failed, progress.total)
}
