//! The generators of kits and vegetation, and whole frames that select it, with no GPU. They have no peer.

use std::hint::black_box;
use std::time::Duration;

use warpweft_ecs::Threads;
use warpweft_headless::Headless;
use warpweft_landscape::kits::{
    Arcade, Block, Column, Kit, Paving, Rock, Roof, Statue, Tree, Wall, foliage_image, merge,
};
use warpweft_landscape::terrain::{Area, Ground, GroundNoise, Mask, Terrain};
use warpweft_landscape::vegetation::{GrassModule, GroundCapture, Habitat, ScatterModule, Species};
use warpweft_render3d::{Camera3d, Renderer};
use warpweft_runtime::math::{Affine3A, DVec2, Vec3, dvec2};
use warpweft_runtime::{Engine, Jobs, Module, PureJob};
use warpweft_transform::Transform3d;

use crate::effects::FRAME;
use crate::harness::Contender;

/// How many hills a world has. They stand 6 km apart, so the view is the same in both.
pub const WORLDS: [usize; 2] = [4, 4096];

/// A name, and what sets it up for a size.
pub type Case = (&'static str, fn(usize) -> Contender);

/// What knows nothing of the world. The size is the seed.
pub const KITS: [Case; 13] = [
    ("kits/tree", |seed| job(Kit::Tree(Tree::default().with_seed(seed as u64)))),
    ("kits/conifer", |seed| job(Kit::Tree(Tree::conifer().with_seed(seed as u64)))),
    ("kits/rock", |seed| job(Kit::Rock(Rock::default().with_seed(seed as u64)))),
    ("kits/statue", |seed| job(Kit::Statue(Statue::default().with_seed(seed as u64)))),
    ("kits/box", |seed| job(Kit::Box(Block::default().with_seed(seed as u64)))),
    ("kits/column", |seed| job(Kit::Column(Column::default().with_seed(seed as u64)))),
    ("kits/arcade", |seed| job(Kit::Arcade(Arcade::default().with_seed(seed as u64)))),
    ("kits/wall", |seed| job(Kit::Wall(Wall::default().with_seed(seed as u64)))),
    ("kits/roof", |seed| job(Kit::Roof(Roof::default().with_seed(seed as u64)))),
    ("kits/paving", |seed| job(Kit::Paving(Paving::default().with_seed(seed as u64)))),
    ("kits/foliage", |_| {
        Contender::new(
            (),
            |()| drop(black_box(foliage_image())),
            |()| foliage_image().bytes().len() as u64,
        )
    }),
    ("kits/merge", merged),
    ("kits/impostor", impostor),
];

/// What should take as long in each of the [`WORLDS`].
pub const VEGETATION: [Case; 4] = [
    ("vegetation/capture", |hills| {
        let texels = |it: &mut Habitat| GroundCapture::new(it, DVec2::ZERO).heights().len() as u64;
        Contender::new(Habitat::new(world(hills)), move |it| _ = black_box(texels(it)), texels)
    }),
    ("vegetation/sow", |hills| {
        let habitat = Habitat::new(world(hills)).with_species([Species::conifers()]);
        // These are 28 by 28 of its squares.
        let area = Area::of([DVec2::ZERO, DVec2::splat(300.0)]);
        let trees = move |it: &mut Habitat| Species::default().grow(it, area).len() as u64;
        Contender::new(habitat, move |it| _ = black_box(trees(it)), trees)
    }),
    ("vegetation/grass_frame", |hills| frame(hills, GrassModule::default())),
    ("vegetation/scatter_frame", |hills| {
        let species =
            [Species::default(), Species::conifers(), Species::bushes(), Species::rocks()];
        frame(hills, ScatterModule::default().with_species(species))
    }),
];

fn world(hills: usize) -> Ground {
    let hill = |index: usize| {
        let center = dvec2((index % 64) as f64, (index / 64) as f64) * 6000.0;
        let mask = Mask::around([center]).with_fall(600.0, 1200.0);
        GroundNoise::new(index as u64, 300.0, 4.0).with_mask(mask).into()
    };
    Ground::default().with_features((0..hills).map(hill))
}

/// A run joins 32 columns, as for a region.
fn merged(seed: usize) -> Contender {
    let column = Kit::Column(Column::default().with_seed(seed as u64)).build();
    let vertices = |pieces: &mut Vec<_>| {
        let places = (0..32_u8).map(|at| Affine3A::from_translation(Vec3::X * f32::from(at)));
        let row = merge(places.flat_map(|at| pieces.iter().map(move |piece| (piece, at))));
        row.iter().flatten().map(|it| it.mesh.vertices().len() as u64).sum()
    };
    Contender::new(
        column.expect("it is valid"),
        move |it| _ = black_box::<u64>(vertices(it)),
        vertices,
    )
}

/// A run starts an engine with one species of tree, and waits for its meshes and its impostor. The checksum
/// is the number of engines that started.
fn impostor(seed: usize) -> Contender {
    let species = Species::default().with_kit(Kit::Tree(Tree::default().with_seed(seed as u64)));
    let start = move |started: &mut u64| {
        let jobs = Jobs::on_main_thread(Duration::MAX);
        let builder =
            Engine::builder("plants").with_threads(Threads::single()).with_jobs(jobs.clone());
        let engine = builder
            .with(ScatterModule::default().with_species([species]))
            .start(Headless::new().devices());
        jobs.wait();
        *started += u64::from(engine.is_ok());
    };
    Contender::new(0, start, |started| *started)
}

fn job<J: PureJob + Clone>(job: J) -> Contender {
    let checksum =
        |job: &mut J| postcard::to_allocvec(&job.clone().run()).map_or(0, |it| it.len() as u64);
    Contender::new(job, |job| drop(black_box(job.clone().run())), checksum)
}

/// A run is one frame, once all has loaded. The checksum is the number of instances drawn.
fn frame(hills: usize, module: impl Module) -> Contender {
    let builder = Engine::builder("plants").with_threads(Threads::single()).with(module);
    let mut engine = builder.start(Headless::new().devices()).expect("its species are valid");
    let (ground, world) = (world(hills), engine.world_mut().expect("it has a scene"));
    let eye = Transform3d::at(0.0, f64::from(ground.height(DVec2::ZERO)) + 2.0, 0.0);
    world.spawn((Camera3d::default(), eye));
    world.insert_resource(Terrain::new(ground));
    for _ in 0..20 {
        engine.services().get::<Jobs>().expect("every engine has them").wait();
        engine.frame(FRAME);
    }
    let drawn = |engine: &mut Engine| {
        let renderer = engine.services().get::<Renderer>().expect("the module adds it");
        renderer.draws().map(|draw| draw.count as u64).sum()
    };
    Contender::new(engine, |engine| engine.frame(FRAME), drawn)
}
