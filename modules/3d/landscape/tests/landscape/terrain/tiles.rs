use std::collections::BTreeMap;

use glam::{DVec2, DVec3, dvec2, dvec3};
use warpweft_ecs::SyncTest;
use warpweft_ecs::prelude::*;
use warpweft_landscape::streaming::{CacheLimits, Focus};
use warpweft_landscape::terrain::*;
use warpweft_runtime::{Jobs, Services, Setup};

use super::{country, edge_height, meetings};

const EYE: DVec3 = dvec3(3.0, 2.0, 3.0);

fn small() -> Quadtree {
    Quadtree::default().with_levels(3).with_tile_size(16.0).with_range(46.0)
}

/// A world of one's own, with no engine and no renderer.
struct Bare {
    world: World,
    schedule: Schedule,
    services: Services,
}

impl Bare {
    fn new(ground: Ground, limits: CacheLimits) -> Self {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        schedule.add_phase("frame");
        world.insert_resource(DeltaTime::new(0.02).unwrap());
        let module = TerrainModule::new(ground)
            .with_quadtree(small())
            .with_limits(limits)
            .with_drawing(false);
        Setup::new(&mut world, &mut schedule, &mut services, |_| "frame").add(module).unwrap();
        Self { world, schedule, services }
    }

    fn frame(&mut self, eye: DVec3) {
        self.world.resource_mut::<Focus>().unwrap().0 = Some(eye);
        self.services.get::<Jobs>().unwrap().wait();
        self.services.begin_frame(0.02, &[]);
        self.services
            .with_context(|context| self.schedule.run_with(&mut self.world, context))
            .unwrap();
    }

    /// Plays until the hurry of the start is over.
    fn settled(mut self) -> Self {
        (0..32).for_each(|_| self.frame(EYE));
        self
    }

    fn tiles(&self) -> &Tiles {
        self.world.resource().unwrap()
    }

    /// Wherever two tiles touch, the skirt of the higher reaches down to the lower. Gives the widest gap.
    fn widest_closed_gap(&self) -> f64 {
        let (tiles, mut widest) = (self.tiles(), 0.0_f64);
        let skirts: BTreeMap<_, _> =
            tiles.instances().iter().map(|it| (it.key, f64::from(it.skirt))).collect();
        for (pair, at) in meetings(small(), &Vec::from_iter(skirts.keys().copied())) {
            let height = |key| {
                edge_height(
                    small(),
                    key,
                    tiles.cache().get(key).unwrap().value,
                    at,
                    &tiles.viewpoint(),
                )
            };
            let [a, b] = pair.map(height);
            assert!(
                a - skirts[&pair[0]] <= b && b - skirts[&pair[1]] <= a,
                "{pair:?} leave a gap at {at}"
            );
            widest = widest.max((a - b).abs());
        }
        widest
    }
}

#[test]
fn a_tile_shares_its_edge_with_its_neighbor_and_its_coarse_half_with_its_parent() {
    let ground = country(DVec2::ZERO);
    let tile = |level, x| Tile::new(&ground, &small(), TileKey { level, x, z: 0 }).unwrap();
    let (left, right, parent) = (tile(0, 0), tile(0, 1), tile(1, 0));
    for (row, half) in (0..66).flat_map(|row| [(row, 0), (row, 33)]) {
        assert_eq!(left.surface()[row * 66 + half + 32], right.surface()[row * 66 + half]);
    }
    for (x, z) in (0..17 * 17).map(|at| (at % 17, at / 17)) {
        assert_eq!(left.heights()[2 * (z * 33 + x)], [parent.heights()[z * 33 + x][0]; 2]);
        for top in [0, 33] {
            assert_eq!(
                left.surface()[(top + 2 * z) * 66 + 33 + 2 * x],
                parent.surface()[(top + z) * 66 + x]
            );
        }
    }
    assert_eq!(left.heights()[33 + 3][0], ground.height(dvec2(1.5, 0.5)));
}

#[test]
fn the_first_view_and_the_view_after_a_leap_are_complete_in_two_frames() {
    let mut bare = Bare::new(Ground::default(), CacheLimits::default());
    for eye in [EYE, dvec3(5e4, 2.0, 0.0)] {
        bare.frame(eye);
        assert!(!bare.tiles().is_complete());
        bare.frame(eye);
        assert!(bare.tiles().is_complete());
        (0..40).for_each(|_| bare.frame(eye));
    }
}

#[test]
fn an_invalidated_area_is_made_again_eight_at_a_time_and_shows_no_gap_meanwhile() {
    let mut bare = Bare::new(Ground::default(), CacheLimits::default()).settled();
    let (count, hill) = (
        bare.tiles().instances().len(),
        Feature::Hill { at: DVec2::ZERO, radius: 30.0, height: 50.0 },
    );
    let (ground, changed) = (Ground::default().with_feature(hill.clone()), hill.area());
    bare.world.resource_mut::<Terrain>().unwrap().set_base(ground.clone());

    let (mut made, mut widest) = (Vec::new(), 0.0_f64);
    while made.is_empty() || !bare.tiles().is_complete() {
        bare.frame(EYE);
        assert!(bare.tiles().uploads().count() <= 8 && bare.tiles().instances().len() == count);
        made.extend(bare.tiles().uploads().map(|tile| tile.key));
        widest = widest.max(bare.widest_closed_gap());
    }
    assert!(widest > 10.0, "{widest}");
    assert!(made.iter().all(|&key| small().area(key).grown(4.0).touches(&changed)));
    for tile in bare.tiles().cache().iter() {
        assert!(*tile.value == Tile::new(&ground, &small(), tile.key).unwrap());
    }
}

#[test]
fn a_tile_is_given_up_at_its_third_failure_and_its_ancestor_stays_with_no_gap() {
    let rough = Ground::default().with_feature(GroundNoise::ridged(1, 9.0, 8.0).with_octaves(1));
    // Only the finest level has a vertex there.
    let ground =
        Ground::from_fn(move |at| if at == dvec2(7.5, 7.5) { f32::NAN } else { rough.height(at) });
    let mut bare = Bare::new(ground, CacheLimits::default());
    let failures = [(); 7].map(|()| {
        bare.frame(EYE);
        bare.tiles().failures().len()
    });
    assert_eq!(failures, [0, 0, 0, 1, 0, 0, 0]);

    let under = bare.tiles().instances().iter().filter(|tile| tile.area.contains(dvec2(7.5, 7.5)));
    assert!(under.map(|tile| (tile.key.level, tile.makeshift)).eq([(1, true)]));
    assert!(bare.widest_closed_gap() > 0.2);
}

#[test]
fn a_flight_allocates_nothing_and_its_uploads_and_evictions_keep_an_atlas_right() {
    let mut bare =
        Bare::new(Ground::default(), CacheLimits::default().with_capacity(200)).settled();
    let mut atlas = [None; 200];
    bare.tiles().cache().iter().for_each(|tile| atlas[usize::from(tile.slot)] = Some(tile.key));
    let mut evictions = 0;
    let flight = allocation_counter::measure(|| {
        for frame in 0..150 {
            bare.frame(EYE + dvec3(1.7, 0.0, 0.9) * f64::from(frame));
            let tiles = bare.tiles();
            for &(key, slot) in tiles.evictions() {
                // One that arrives and is freed in the same frame was never uploaded.
                assert!(atlas[usize::from(slot)].take().is_none_or(|held| held == key));
                evictions += 1;
            }
            tiles.uploads().for_each(|tile| atlas[usize::from(tile.slot)] = Some(tile.key));
            assert!(
                tiles
                    .instances()
                    .iter()
                    .all(|tile| atlas[usize::from(tile.slot)] == Some(tile.key))
            );
        }
    });
    assert!(evictions > 200 && bare.tiles().cache().iter().count() <= 200, "{evictions}");
    assert_eq!(flight.count_total, 0);
}

#[test]
fn the_least_cache_that_is_allowed_completes_its_view_after_each_leap() {
    let limits = (1..).map(|capacity| CacheLimits::default().with_capacity(capacity));
    let least = limits.into_iter().find(|&it| Tiles::new(small(), it).is_ok()).unwrap();
    let mut bare = Bare::new(Ground::default(), least);
    for x in [0.0, 50_000.0, f64::NAN, -32.0] {
        (0..30).for_each(|_| bare.frame(dvec3(x, 1.0, 0.0)));
        assert_eq!(bare.tiles().is_complete(), x.is_finite(), "at {x}");
    }
}

#[test]
fn sizes_and_numbers_that_make_no_sense_are_refused_by_name() {
    let (tree, limits) = (Quadtree::default(), CacheLimits::default());
    let refusal = |tree, limits| Tiles::new(tree, limits).err().unwrap().to_string();
    assert_eq!(
        refusal(tree.with_tile_size(16.0).with_range(45.0), limits),
        "`quadtree.range` is 45; make it from 45.26 to 256"
    );
    assert!(
        refusal(tree.with_levels(12), limits)
            .starts_with("`limits.capacity` is 1024; make it from 1")
    );
    assert!(refusal(tree, limits.with_at_once(0)).starts_with("`limits.at_once` is 0"));
    assert!(Tiles::new(tree.with_levels(9), limits).is_ok());

    let ground = country(DVec2::ZERO).with_feature(GroundNoise::new(1, f32::NAN, 1.0));
    assert_eq!(ground.check().unwrap_err().what, "features[5].noise.wavelength");
}

#[test]
fn it_passes_the_sync_test() {
    let Bare { mut world, mut schedule, mut services } =
        Bare::new(Ground::default(), CacheLimits::default()).settled();
    let mut test = SyncTest::new(3);
    for _ in 0..6 {
        test.advance(&mut world, |world| services.with_context(|it| schedule.run_with(world, it)))
            .unwrap();
    }
    assert!(world.resource::<Tiles>().unwrap().is_complete());
}
