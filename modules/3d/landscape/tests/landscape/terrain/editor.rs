//! A level editor's use of the ground: edits, undo and saves, with no engine.

use glam::{DVec2, DVec3, dvec2};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use warpweft_ecs::Codecs;
use warpweft_ecs::prelude::*;
use warpweft_landscape::streaming::CacheLimits;
use warpweft_landscape::terrain::*;
use warpweft_runtime::{Jobs, Services};

use super::seeded;

#[derive(Resource, Clone, Serialize, Deserialize)]
struct Level(Ground);

struct Editor {
    world: World,
    terrain: Terrain,
    tiles: Tiles,
    services: Services,
}

impl Editor {
    fn new(ground: Ground) -> Self {
        let mut world = World::new();
        world.insert_resource(Level(ground));
        let quadtree = Quadtree::default().with_levels(1).with_range(46.0);
        let tiles = Tiles::new(quadtree, CacheLimits::default()).unwrap();
        Self { world, terrain: Terrain::default(), tiles, services: Services::new() }
    }

    fn ground(&mut self) -> &mut Ground {
        &mut self.world.resource_mut::<Level>().unwrap().0
    }

    /// Brings the tiles up to date with the level, and gives how many were made.
    fn refresh(&mut self) -> usize {
        let ground = self.ground().clone();
        self.terrain.set_base(ground.clone());
        let (jobs, mut made) = (self.services.get::<Jobs>().unwrap().clone(), 0);
        for _ in 0..20 {
            self.tiles.update(&self.terrain, DVec3::ZERO, &jobs);
            made += self.tiles.uploads().count();
            jobs.wait();
            self.services.begin_frame(0.02, &[]);
        }
        assert!(self.tiles.is_complete());
        for held in self.tiles.cache().iter() {
            assert!(*held.value == Tile::new(&ground, &self.tiles.quadtree(), held.key).unwrap());
        }
        made
    }
}

fn hill(x: f64) -> Feature {
    Feature::Hill { at: dvec2(x, 8.0), radius: 5.0, height: 10.0 }
}

#[test]
fn an_edit_its_undo_and_a_load_each_remake_just_the_tiles_that_they_touch() -> SystemResult {
    let mut codecs = Codecs::new();
    codecs.resource::<Level>("level", 1)?;
    let mut editor = Editor::new(Ground::default().with_features([hill(-24.0), hill(-8.0)]));
    assert!(editor.refresh() > 30);
    let (before, checksum) = (editor.world.checkpoint()?, editor.world.checksum());

    let first = &mut editor.ground().features_mut()[0];
    *first = first.clone().moved_by(dvec2(48.0, 0.0));
    assert_eq!((editor.refresh(), editor.terrain.ground().height(dvec2(24.0, 8.0))), (2, 10.0));
    assert!(editor.world.checksum() != checksum && editor.world.unhashed().is_empty());
    let file = codecs.save(&editor.world)?.to_bytes()?;

    editor.world.restore(&before)?;
    assert_eq!((editor.refresh(), editor.world.checksum()), (2, checksum));
    editor.ground().features_mut().remove(0);
    assert_eq!(editor.refresh(), 1);

    editor.world.load(codecs.read(&file)?)?;
    assert_eq!(editor.refresh(), 1);
    assert_eq!(editor.terrain.base().features(), [hill(24.0), hill(-8.0)]);
    Ok(())
}

#[test]
fn paint_and_a_function_change_all_the_ground_and_an_equal_ground_changes_none() {
    let (mut terrain, mut cursor) = (Terrain::default(), TerrainCursor::default());
    let mut changes = |ground: &Ground| {
        terrain.set_base(ground.clone());
        Vec::from_iter(terrain.changes_since(&mut cursor))
    };
    assert_eq!(changes(&Ground::default()), []);
    let mut ground = Ground::from_fn(|_| 1.0);
    assert_eq!((changes(&ground), changes(&ground)), (vec![Area::EVERYWHERE], vec![]));
    ground.paths_mut().push(Footpath::new([DVec2::ZERO], 3.0));
    assert_eq!(changes(&ground), [ground.paths()[0].area()]);
    ground.paint_mut().sand_below = 2.0;
    assert_eq!(changes(&ground), [Area::EVERYWHERE]);
}

fn each_kind() -> [Feature; 7] {
    let (at, to) = (DVec2::ZERO, dvec2(16.0, 16.0));
    let patch = Mask::around([at]).with_fall(8.0, 16.0);
    [
        Feature::Hill { at, radius: 16.0, height: 5.0 },
        Feature::Cliff { from: at, to, height: 5.0, width: 4.0, depth: 16.0 },
        Feature::Ridge { line: vec![at, to], radius: 8.0, height: 5.0 },
        Feature::Plateau { at, radius: 8.0, edge: 8.0, height: 5.0 },
        Feature::Level { at, radius: 8.0, edge: 8.0, height: 2.0 },
        GroundNoise::new(1, 9.0, 5.0).with_mask(patch).into(),
        Heightmap::new(Area::of([at, to]), 2, [0.0, 4.0, 1.0, 9.0]).into(),
    ]
}

#[test]
fn every_kind_of_feature_moves_and_the_checksum_notices() {
    let offset = dvec2(64.0, -32.0);
    for feature in each_kind() {
        let (Area { min, max }, moved) = (feature.area(), feature.clone().moved_by(offset));
        assert_eq!(moved.area(), Area { min: min + offset, max: max + offset });
        let [before, after] = [feature, moved].map(|it| {
            let mut world = World::new();
            world.insert_resource(Level(Ground::default().with_feature(it)));
            world.checksum()
        });
        assert_ne!(before, after);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_height_changes_outside_the_areas_that_are_invalidated(
        picks in [prop::collection::vec(0..7_usize, 0..5), prop::collection::vec(0..7_usize, 0..5)],
    ) {
        let pick = |kind: &usize| each_kind()[*kind].clone().moved_by(DVec2::X * *kind as f64 * 12.0);
        let [old, new] = picks.map(|kinds| Ground::default().with_features(kinds.iter().map(pick)));
        let (mut terrain, mut cursor) = (Terrain::new(old.clone()), TerrainCursor::default());
        assert!(terrain.changes_since(&mut cursor).eq([Area::EVERYWHERE]));
        terrain.set_base(new);
        let areas = Vec::from_iter(terrain.changes_since(&mut cursor));
        for at in (-20..100).map(|x| dvec2(x.into(), 3.0)) {
            prop_assert!(old.height(at) == terrain.ground().height(at) || areas.iter().any(|it| it.contains(at)));
        }
    }
}
