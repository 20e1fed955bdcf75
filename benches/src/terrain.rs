//! The terrain's generators and each frame's selections, with one view in worlds of two sizes. They have
//! no peer.

use std::hint::black_box;

use warpweft_assets::AssetsModule;
use warpweft_ecs::Threads;
use warpweft_headless::Headless;
use warpweft_landscape::streaming::{Cache, CacheLists, Catalog, Focus, Regions, RegionsModule};
use warpweft_landscape::terrain::{
    Feature, Footpath, Ground, GroundNoise, Mask, Quadtree, Sample, TerrainModule, Tile, TileKey,
    Tiles,
};
use warpweft_runtime::math::{DVec2, dvec2, dvec3};
use warpweft_runtime::{Engine, EngineBuilder, Jobs};

use crate::effects::FRAME;
use crate::harness::Contender;

/// How many sites a world has. Each has a hill and a path, or a region, and they are 4 km apart.
pub const WORLDS: [usize; 2] = [1, 10_000];

/// Each case, by its name. It is given one of [`WORLDS`].
pub const CASES: [(&str, fn(usize) -> Contender); 5] = [
    ("terrain/tile", tile),
    ("terrain/samples", samples),
    ("terrain/selection", selection),
    ("terrain/cache", cache),
    ("terrain/regions", regions),
];

fn sites(count: usize) -> impl Iterator<Item = DVec2> + Clone {
    (0..count).map(|site| dvec2((site % 100) as f64, (site / 100) as f64) * 4000.0)
}

fn ground(count: usize) -> Ground {
    let far_out = Mask::around([DVec2::ZERO]).with_rise(0.0, 3000.0);
    Ground::default()
        .with_feature(GroundNoise::new(1, 250.0, 12.0))
        .with_feature(GroundNoise::ridged(2, 2000.0, 900.0).with_mask(far_out))
        .with_features(sites(count).map(|at| Feature::Hill { at, radius: 200.0, height: 30.0 }))
        .with_paths(sites(count).map(|at| Footpath::new([at, at + 150.0], 3.0)))
}

/// A run makes one tile, with eleven octaves of noise, a hill and a path.
fn tile(sites: usize) -> Contender {
    let key = TileKey { level: 1, x: 0, z: 0 };
    let top = move |ground: &mut Ground| {
        Tile::new(ground, &Quadtree::default(), key).map_or(0, |it| it.span()[1].to_bits().into())
    };
    Contender::new(ground(sites), move |ground| _ = black_box(top(ground)), top)
}

/// A run fills 64 by 64 samples of the same ground.
fn samples(sites: usize) -> Contender {
    Contender::new(
        (ground(sites), vec![Sample::default(); 64 * 64]),
        |(ground, samples)| ground.fill_samples(DVec2::ZERO, 1.0, 64, samples),
        |(_, samples)| samples.iter().map(|sample| u64::from(sample.color[1])).sum(),
    )
}

/// A run is one frame that selects among eight levels of cached tiles, and draws nothing.
fn selection(sites: usize) -> Contender {
    let terrain =
        TerrainModule::new(ground(sites)).with_quadtree(Quadtree::default().with_levels(8));
    frames(Engine::builder("bench").with(terrain.with_drawing(false)), |engine| {
        Some(engine.world().ok()?.resource::<Tiles>().ok()?.instances().len())
    })
}

/// A run moves a view of 400 keys on by eight, round a world that outgrows the cache by eight keys for each
/// site. So it asks for eight, and frees eight.
fn cache(sites: usize) -> Contender {
    let keys = 1024 + 8 * sites as i32;
    let step = move |(cache, lists, first): &mut (Cache<TileKey, ()>, CacheLists<TileKey>, i32)| {
        *first = (*first + 8) % keys;
        lists.wanted.clear();
        lists.wanted.extend((*first..*first + 400).map(|x| TileKey {
            level: 0,
            x: x % keys,
            z: 0,
        }));
        cache.update(lists);
        for request in 0..cache.requests().len() {
            cache.succeed(cache.requests()[request], ());
        }
    };
    let mut state = Default::default();
    (0..200).for_each(|_| step(&mut state));
    Contender::new(state, step, |(cache, ..)| cache.evictions().len() as u64)
}

/// A run is one frame that finds the regions near the focus, of which there is one.
fn regions(count: usize) -> Contender {
    let catalog = sites(count).enumerate().fold(Catalog::default(), |catalog, (index, at)| {
        catalog.with_region(&format!("{index}.json"), [at, at + dvec2(200.0, 0.0), at + 200.0])
    });
    let game = Engine::builder("bench")
        .with(AssetsModule::default().with_embedded("0.json", br#"{ "version": 1 }"#))
        .with(RegionsModule::new(catalog).with_drawing(false));
    frames(game, |engine| Some(engine.world().ok()?.resource::<Regions>().ok()?.loaded().count()))
}

fn frames(game: EngineBuilder, count: fn(&Engine) -> Option<usize>) -> Contender {
    let jobs = Jobs::default();
    let game = game.with_threads(Threads::single()).with_jobs(jobs.clone());
    let mut engine = game.start(Headless::new().devices()).expect("its numbers are in range");
    for _ in 0..10 {
        if let Ok(world) = engine.world_mut() {
            world.insert_resource(Focus(Some(dvec3(5.0, 35.0, 9.0))));
        }
        engine.frame(FRAME);
        jobs.wait();
    }
    assert!(count(&engine) > Some(0), "the view has loaded");
    Contender::new(engine, |engine| engine.frame(FRAME), move |it| count(it).unwrap_or(0) as u64)
}
