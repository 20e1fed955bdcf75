//! What the view puts on the stage.

mod chunks;
mod images;
mod layers;
mod objects;
mod tiles;

use std::sync::Arc;
use std::time::Duration;

use warpweft_assets::{Assets, AssetsModule, Handle, Image};
use warpweft_backend_api::MemoryStorage;
use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_runtime::{Engine, Failures, Jobs};
use warpweft_stage::{Camera, Color, Instance, Sorting, Sprite, Stage, StageModule};
use warpweft_transform::Transform2d;

use crate::*;

const FIRST: Tile = Tile::new(1);

/// An engine whose window starts by showing the world from (0, 0) to (200, 100).
struct Game {
    engine: Engine,
    /// The last map to be shown.
    shown: Option<Map>,
}

impl Game {
    fn new() -> Self {
        Self::with(TilemapModule::default(), &Files::new())
    }

    fn with(module: TilemapModule, files: &Files) -> Self {
        let storage = MemoryStorage::new();
        files.0.iter().for_each(|(path, bytes)| storage.insert_asset(path, &**bytes).unwrap());
        let camera = Camera::default().with_position(vec2(100.0, 50.0));
        let stage = StageModule::default().with_camera(camera).with_sorting(Sorting::Y);
        let builder = Engine::builder("test")
            .with_threads(Threads::single())
            .with_jobs(Jobs::on_main_thread(Duration::from_secs(60)))
            .with(AssetsModule::default().with_storage(Arc::new(storage)))
            .with(stage.with_failures_shown(false).with_page_side(256))
            .with(module);
        Self {
            engine: builder.start(Headless::new().with_size([200, 100]).devices()).unwrap(),
            shown: None,
        }
    }

    fn world(&mut self) -> &mut World {
        self.engine.world_mut().unwrap()
    }

    fn assets(&mut self) -> &mut Assets {
        self.engine.services_mut().get_mut().unwrap()
    }

    fn look_at(&mut self, point: Vec2) {
        self.world().resource_mut::<Camera>().unwrap().position = point;
    }

    fn image(&mut self, name: &str, width: u32, height: u32) -> Picture {
        let image = Image::from_fn(width, height, |_, _| [255; 4]).unwrap();
        Picture::new(self.assets().add(name, image), uvec2(width, height))
    }

    /// A map with one layer, `a`, and a tileset of one row of four tiles of this size.
    fn map(&mut self, layout: Layout, tile: [u32; 2], cells: &[(i32, i32, Tile)]) -> Map {
        let sheet = self.image("sheet", tile[0] * 4, tile[1]);
        with_tileset(layout, Tileset::new("tiles", sheet, tile.into()), cells)
    }

    fn show(&mut self, map: Map, more: impl Bundle) -> Entity {
        self.shown = Some(map.clone());
        let handle = self.assets().add("map", map);
        self.world().spawn((Tilemap::new(handle), more))
    }

    fn paint(&mut self, entity: Entity, layer: usize, cell: IVec2, brush: TileBrush) {
        let tilemap = self.engine.world_mut().unwrap().get_mut::<Tilemap>(entity).unwrap();
        tilemap.paint(self.shown.as_ref().unwrap(), layer, cell, brush).unwrap();
    }

    fn stats(&mut self) -> (usize, usize) {
        let stats = self.world().resource::<MapStats>().unwrap();
        (stats.chunks, stats.built)
    }

    fn stage(&self) -> &Stage {
        self.engine.services().get().unwrap()
    }

    fn failures(&self) -> Vec<String> {
        self.engine.services().get::<Failures>().unwrap().iter().map(ToString::to_string).collect()
    }

    /// Plays a frame, and gives what it drew from the bottom up.
    fn draw_after(&mut self, seconds: f32) -> Vec<Instance> {
        self.engine.frame(seconds);
        self.stage().batches().flat_map(|batch| batch.instances).copied().collect()
    }

    #[track_caller]
    fn draw(&mut self) -> Vec<Instance> {
        let drawn = self.draw_after(1.0 / 60.0);
        assert_eq!(self.failures(), [""; 0]);
        drawn
    }

    #[track_caller]
    fn areas(&mut self) -> Vec<Rect> {
        self.draw().iter().map(bounds).collect()
    }

    /// The left, top, width and height that an instance shows of an image.
    #[track_caller]
    fn region(&self, instance: &Instance, image: &str) -> [u16; 4] {
        let assets = self.engine.services().get().unwrap();
        let (_, whole) = self.stage().locate(&Handle::new(image), assets).unwrap();
        let part = instance.region().unwrap();
        [part.x - whole.x, part.y - whole.y, part.width, part.height]
    }
}

fn with_tileset(layout: Layout, tileset: Tileset, cells: &[(i32, i32, Tile)]) -> Map {
    let (mut map, mut layer) = (Map::new(layout), TileLayer::new(layout));
    map.add_tileset(tileset);
    cells.iter().for_each(|&(x, y, tile)| layer.set_tile(ivec2(x, y), tile));
    map.add_layer(MapLayer::new("a", layer));
    map
}

fn squares() -> Layout {
    Layout::new(uvec2(8, 8), uvec2(16, 16))
}

/// The cells from `-half` up to `half` along both axes.
fn block(half: i32) -> Vec<(i32, i32, Tile)> {
    (-half..half).flat_map(|y| (-half..half).map(move |x| (x, y, FIRST))).collect()
}

fn bounds(instance: &Instance) -> Rect {
    Rect { min: instance.bounds().min, max: instance.bounds().max }
}
