//! A whole frame of an engine that shows a map, with no GPU. It has no peer: it is run on a small map
//! and on a large one, which must cost the same.

use warpweft_assets::{Assets, Image};
use warpweft_ecs::Threads;
use warpweft_headless::Headless;
use warpweft_runtime::Engine;
use warpweft_runtime::math::{UVec2, ivec2, vec2};
use warpweft_stage::{Camera, Stage};
use warpweft_tilemap::{
    Layout, Map, MapLayer, Picture, Tile, TileLayer, Tilemap, TilemapModule, Tileset,
};

use super::{COVER, SHEET_SIDE, TILE_SIDE, cell};
use crate::harness::Contender;

/// The sides of the two maps.
pub const FRAME_SIDES: [usize; 2] = [128, 4096];

const WINDOW: [u32; 2] = [1280, 720];
/// The frames in which the camera crosses the first 128 cells and comes back, building chunks as it goes.
const LAP: u32 = 192;

/// A run is one frame of a square map of four layers. The checksum is the number of tiles drawn.
///
/// # Panics
/// If the engine does not start.
pub fn frame(side: usize) -> Contender {
    let builder =
        Engine::builder("maps").with_threads(Threads::single()).with(TilemapModule::default());
    let mut engine = builder.start(Headless::new().with_size(WINDOW).devices()).expect("it starts");
    let assets = engine.services_mut().get_mut::<Assets>().expect("the module adds them");
    let map = map(side, assets);
    let tilemap = Tilemap::new(assets.add("map", map));
    engine.world_mut().expect("it has a scene").spawn(tilemap);

    let mut frames = 0_u32;
    let run = move |engine: &mut Engine| {
        frames = (frames + 1) % LAP;
        let along = frames.abs_diff(LAP / 2) as f32;
        let camera = engine.world_mut().expect("it has a scene").resource_mut::<Camera>();
        camera.expect("the stage adds it").position = vec2(640.0, 360.0) + along * vec2(7.0, 12.0);
        engine.frame(1.0 / 60.0);
    };
    Contender::new(engine, run, |engine| {
        let stage = engine.services().get::<Stage>().expect("the module adds it");
        stage.batches().map(|batch| batch.instances.len() as u64).sum()
    })
}

fn map(side: usize, assets: &mut Assets) -> Map {
    let (pixels, tile_size) = (SHEET_SIDE * TILE_SIDE, UVec2::splat(TILE_SIDE));
    let image = Image::from_fn(pixels, pixels, |x, y| [x as u8, y as u8, 0, 255]);
    let sheet = Picture::new(assets.add("land", image.expect("it is small")), UVec2::splat(pixels));
    let mut map = Map::new(Layout::new(UVec2::splat(side as u32), tile_size));
    map.add_tileset(Tileset::new("land", sheet, tile_size));
    for index in 0..COVER.len() {
        let mut layer = TileLayer::new(map.layout);
        for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
            layer.set_tile(ivec2(x as i32, y as i32), Tile::new(cell(index, x, y)));
        }
        map.add_layer(MapLayer::new("layer", layer));
    }
    map
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_larger_map_shows_the_same_tiles_all_round_the_lap() {
        let mut maps = [128, 200].map(super::frame);
        for _ in 0..super::LAP / 24 {
            let [small, large] = maps.each_mut().map(|map| {
                map.time(24);
                map.checksum()
            });
            assert!(small == large && small > 80 * 45, "{small} and {large}");
        }
    }
}
