use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, dvec2, dvec3};
use warpweft_assets::{Assets, AssetsModule, Handle, Mesh};
use warpweft_ecs::prelude::*;
use warpweft_ecs::{EventCursor, SyncTest};
use warpweft_landscape::streaming::*;
use warpweft_landscape::terrain::{Area, Feature, Ground, Terrain, TerrainCursor};
use warpweft_render3d::{DrawOrder, RenderPass};
use warpweft_runtime::{Failures, Jobs, Services, Setup};

use super::files::RUIN;
use crate::rig::Rig;

const SQUARE: [DVec2; 4] =
    [dvec2(-90.0, -90.0), dvec2(90.0, -90.0), dvec2(90.0, 90.0), dvec2(-90.0, 90.0)];
const MOUND: &str = r#"{ "version": 1, "features": [{ "hill": { "at": [0, 0], "radius": 9, "height": 3 } }],
    "kits": [{ "kit": { "column": { "height": 5 } }, "at": [0, 0] }] }"#;

struct Trip {
    rig: Rig,
    events: EventCursor<RegionEvent>,
}

impl Trip {
    /// Each region is a file's name, its text, and how far its outline is moved along x.
    fn new(regions: &[(&'static str, &'static str, f64)]) -> Self {
        let (mut assets, mut catalog) = (AssetsModule::default(), Catalog::default());
        for &(file, text, x) in regions {
            assets = assets.with_embedded(file, text.as_bytes());
            catalog = catalog.with_region(file, SQUARE.map(|corner| corner + DVec2::X * x));
        }
        let embed = move |setup: &mut Setup<'_>| warpweft_runtime::Module::install(&assets, setup);
        let mut rig = Rig::headless(|it| it.with(embed).with(RegionsModule::new(catalog)));
        Self { events: EventCursor::new(rig.world()), rig }
    }

    /// Stays at a place along x, and tells what happened.
    fn go(&mut self, x: f64) -> Vec<RegionEvent> {
        self.rig.look(dvec3(x, 20.0, 30.0), DVec3::ZERO);
        let mut seen = Vec::new();
        for _ in 0..12 {
            self.rig.engine.frame(0.02);
            seen.extend(self.events.reader(self.rig.world()).unwrap().read().cloned());
        }
        seen
    }

    fn height(&mut self) -> f32 {
        self.rig.resource::<Terrain>().ground().height(DVec2::ZERO)
    }

    fn kits(&mut self) -> Vec<PlacedKit> {
        self.rig.resource::<Regions>().loaded().flat_map(|region| region.kits.to_vec()).collect()
    }
}

#[test]
fn a_region_comes_within_1500_m_of_its_outline_and_goes_when_far() {
    let (mut trip, mut seen) = (Trip::new(&[("ruin.json", RUIN, 0.0)]), TerrainCursor::default());
    let mut changes =
        |trip: &mut Trip| Vec::from_iter(trip.rig.resource::<Terrain>().changes_since(&mut seen));
    let hill = Area::of([DVec2::ZERO]).grown(80.0);
    assert_eq!((trip.go(1591.0), trip.height()), (vec![], 0.0));
    assert_eq!(
        (trip.go(1589.0), trip.height()),
        (vec![RegionEvent::Came("ruin.json".into())], 11.0)
    );
    assert_eq!(changes(&mut trip), [hill]);
    assert_eq!((trip.go(1700.0), changes(&mut trip)), (vec![], vec![]));

    let regions = trip.rig.resource::<Regions>();
    assert!(regions.at(dvec2(49.0, 0.0)).is_some() && regions.at(dvec2(51.0, 0.0)).is_none());
    let mesh = Handle::<Mesh>::new(trip.rig.renderer().draws().next().unwrap().shape);

    assert_eq!(
        (trip.go(1800.0), trip.height()),
        (vec![RegionEvent::Went("ruin.json".into())], 0.0)
    );
    assert_eq!((changes(&mut trip), trip.rig.renderer().draws().count()), (vec![hill], 0));
    trip.rig.play(90);
    assert!(trip.rig.service::<Assets>().get(&mesh).is_none(), "its meshes are freed");
}

#[test]
fn regions_join_the_ground_in_the_catalogues_order_whichever_loads_first() {
    for (first, second) in [(-1000.0, 1000.0), (1000.0, -1000.0)] {
        let mut trip = Trip::new(&[("ruin.json", RUIN, first), ("mound.json", MOUND, second)]);
        assert_eq!(trip.go(2000.0).len(), 1);
        trip.go(0.0);
        assert_eq!(trip.height(), 14.0);
        assert_eq!(trip.kits().last().unwrap().position.y, 14.0);
    }
}

#[test]
fn kits_stand_on_the_ground_share_their_meshes_and_are_one_draw_for_each_finish() {
    let mut trip = Trip::new(&[("ruin.json", RUIN, 0.0), ("mound.json", MOUND, 2000.0)]);
    trip.go(0.0);
    let lit =
        trip.rig.renderer().draws().filter(|it| it.pass == RenderPass::Lit(DrawOrder::Opaque));
    assert_eq!(lit.count(), 1);
    let kits = trip.kits();
    assert_eq!(
        [kits[0].position, kits[1].position],
        [dvec3(-3.0, 11.0, 0.0), dvec3(3.0, 11.5, 0.0)]
    );
    assert!(*kits[0].pieces == *kits[0].placement.kit.build().unwrap());
    let ahead = kits[1].transform(dvec3(3.0, 0.0, 0.0)).transform_point3(Vec3::NEG_Z);
    assert!(ahead.abs_diff_eq(Vec3::new(-1.995, 11.5, -0.141), 1e-3), "{ahead}");

    trip.go(1000.0);
    let kits = trip.kits();
    assert!([1, 3].iter().all(|&other| Arc::ptr_eq(&kits[0].pieces, &kits[other].pieces)));
}

#[test]
fn kits_follow_an_edit_of_the_ground_or_of_their_file() {
    let (mut trip, changed) =
        (Trip::new(&[("mound.json", MOUND, 0.0)]), [RegionEvent::Changed("mound.json".into())]);
    trip.go(0.0);
    trip.rig.resource::<Terrain>().invalidate(Area::EVERYWHERE);
    assert_eq!(trip.go(0.0), []);

    let hill = Feature::Hill { at: DVec2::ZERO, radius: 5.0, height: 2.0 };
    trip.rig.resource::<Terrain>().set_base(Ground::default().with_feature(hill));
    assert_eq!((trip.go(0.0), trip.kits()[0].position.y), (changed.to_vec(), 5.0));

    trip.rig.add("mound.json", Region::from_json(RUIN.as_bytes()).unwrap());
    assert_eq!((trip.go(0.0).last(), trip.kits().len(), trip.height()), (changed.last(), 3, 11.0));
}

#[test]
fn a_region_that_fails_is_reported_and_tried_three_times_and_the_others_come() {
    let bad = r#"{ "version": 1, "paths": [{ "line": [[0, 0]], "width": 0 }] }"#;
    let mut trip = Trip::new(&[("bad.json", bad, 0.0), ("mound.json", MOUND, 0.0)]);
    assert_eq!([trip.go(0.0), trip.go(0.0)].concat(), [RegionEvent::Came("mound.json".into())]);
    let failures = trip.rig.failures();
    assert!(
        matches!(&failures[..], [only] if only.contains("`bad.json`: `paths[0].width` is 0")),
        "{failures:?}"
    );
    assert_eq!((trip.rig.service::<Failures>().total(), trip.height()), (3, 3.0));
}

#[test]
fn a_frame_among_loaded_regions_allocates_nothing_and_their_shaders_were_ready() {
    let mut trip = Trip::new(&[("ruin.json", RUIN, 0.0)]);
    trip.go(9000.0);
    trip.rig.look(dvec3(0.0, 20.0, 30.0), DVec3::ZERO);
    assert_eq!(trip.rig.check_shaders(12), [""; 0]);
    let frames = allocation_counter::measure(|| (0..5).for_each(|_| trip.rig.engine.frame(0.02)));
    assert_eq!((frames.count_total, trip.kits().len()), (0, 3));
}

#[test]
fn a_bare_world_loads_regions_with_no_renderer_and_passes_the_sync_test() -> SystemResult {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("frame");
    Setup::new(&mut world, &mut schedule, &mut services, |_| "frame")
        .add(AssetsModule::default().with_embedded("ruin.json", RUIN.as_bytes()))?
        .add(
            RegionsModule::new(Catalog::default().with_region("ruin.json", SQUARE))
                .with_drawing(false),
        )?;
    world.insert_resource(DeltaTime::new(0.02)?);
    world.insert_resource(Focus(Some(DVec3::ZERO)));
    let mut test = SyncTest::new(3);
    for _ in 0..8 {
        services.get::<Jobs>()?.wait();
        services.begin_frame(0.02, &[]);
        test.advance(&mut world, |world| services.with_context(|it| schedule.run_with(world, it)))?;
    }
    assert_eq!(world.resource::<Regions>()?.loaded().map(|it| it.kits.len()).sum::<usize>(), 3);
    Ok(())
}

#[test]
fn a_region_with_too_many_vertices_is_reported_and_comes_without_its_kits() {
    let kits = [r#"{ "kit": { "arcade": {} }, "at": [0, 0] }"#; 2048].join(",");
    let file = format!(r#"{{ "version": 1, "kits": [{kits}] }}"#).leak();
    let mut trip = Trip::new(&[("city.json", file, 0.0)]);
    assert_eq!((trip.go(0.0), trip.kits()), (vec![RegionEvent::Came("city.json".into())], vec![]));
    let failures = trip.rig.failures();
    assert!(
        matches!(&failures[..], [only] if only.contains("`city.json`: `kits` have over 4000000")),
        "{failures:?}"
    );
}

#[test]
fn a_missing_file_is_reported_by_name_and_comes_once_it_is_there() {
    let catalog = Catalog::default().with_region("lost.json", SQUARE);
    let mut rig = Rig::headless(|it| it.with(RegionsModule::new(catalog)));
    let mut trip = Trip { events: EventCursor::new(rig.world()), rig };
    assert_eq!(trip.go(0.0), []);
    let failures = trip.rig.failures();
    assert!(matches!(&failures[..], [only] if only.contains("`lost.json`")), "{failures:?}");

    trip.rig.add("lost.json", Region::from_json(MOUND.as_bytes()).unwrap());
    assert_eq!((trip.go(0.0), trip.height()), (vec![RegionEvent::Came("lost.json".into())], 3.0));
}

#[test]
fn a_leap_away_at_any_step_of_loading_leaves_nothing_and_the_region_comes_on_return() {
    for frames in 1..7 {
        let mut trip = Trip::new(&[("mound.json", MOUND, 0.0)]);
        trip.rig.look(dvec3(0.0, 20.0, 30.0), DVec3::ZERO);
        trip.rig.play(frames);
        trip.go(50_000.0);
        assert_eq!(
            (trip.height(), trip.kits(), trip.rig.renderer().draws().count()),
            (0.0, vec![], 0)
        );
        assert_eq!(trip.go(0.0), [RegionEvent::Came("mound.json".into())]);
        assert!(trip.height() == 3.0 && trip.rig.renderer().draws().count() > 0);
    }
}
