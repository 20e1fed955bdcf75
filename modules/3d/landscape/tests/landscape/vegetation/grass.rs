use std::sync::{Arc, Mutex};

use warpweft_assets::Assets;
use warpweft_backend_api::Command;
use warpweft_landscape::kits::{Kit, Paving};
use warpweft_landscape::streaming::{Catalog, RegionsModule};
use warpweft_runtime::{Quality, Settings};

use super::*;

fn grass_at(capture: &GroundCapture, x: f64, z: f64) -> u8 {
    let texel = (dvec2(x, z) - capture.corner()).as_usizevec2();
    capture.colors()[texel.y * GroundCapture::SIDE + texel.x][3]
}

fn meadow() -> Rig {
    let mut rig = Rig::headless(|builder| builder.with(GrassModule::default()));
    stand(&mut rig, DVec2::ZERO, 2.0);
    rig.play(4);
    rig
}

#[test]
fn a_capture_is_the_same_everywhere_and_with_an_earlier_one() {
    let job = |x: f64| CaptureGround::new(Site::new(hills()), dvec2(x, 50_000.0));
    let bytes = same_everywhere(job(21.0));
    assert!(same_everywhere(job(21.0).with_earlier(Some(job(-9.0).run()))) == bytes);
    let capture = job(0.0).run();
    assert_eq!(capture.heights()[1], hills().height(capture.corner() + DVec2::X));
}

#[test]
fn none_grows_under_water_on_paths_on_rock_or_in_clearings() {
    let ground =
        Ground::from_fn(|at| ((at.x - 50.0).max(0.0) * 2.0 + (at.x + 50.0).min(0.0) * 0.05) as f32)
            .with_paths([Footpath::new([dvec2(-9.0, 20.0), dvec2(9.0, 20.0)], 3.0)]);
    let floor = Kit::Paving(Paving::default().with_length(20.0).with_depth(4.0));
    let clearings = [
        Clearing::round(dvec2(0.0, -20.0), 4.0),
        Clearing::glade(DVec2::ZERO, 9.0),
        Clearing::under(&floor, dvec2(20.0, -40.0), std::f32::consts::FRAC_PI_4, 1.0),
    ];
    let site = Site::new(ground).with_water_level(-0.8).with_clearings(clearings);
    let capture = CaptureGround::new(site, DVec2::ZERO).run();
    for (x, z) in [(-68.0, 0.0), (60.0, 0.0), (0.0, 20.0), (0.0, -23.0), (25.0, -45.0)] {
        assert_eq!(grass_at(&capture, x, z), 0, "at {x}, {z}");
    }
    for (x, z) in [(0.0, 0.0), (0.0, -26.0), (25.0, -35.0)] {
        assert_eq!(grass_at(&capture, x, z), 255, "at {x}, {z}");
    }
}

#[test]
fn the_rings_cover_their_distances_and_no_more() {
    let rings = [Ring::NEAR, Ring::MIDDLE];
    assert_eq!(rings.map(|it| (it.spacing, it.to)), [(0.3, 38.0), (0.8, 76.0)]);
    // The capture is as old as it can be, and as far from its grid.
    let capture = CaptureGround::new(Site::new(Ground::default()), dvec2(50_007.9, 0.0)).run();
    let eye = dvec3(50_027.9, 1.0, 0.0);
    for ring in rings {
        let patches: Vec<_> = ring.patches(&capture, eye).collect();
        for turn in 0..100 {
            let out = DVec2::from_angle(turn.into()) * (ring.to - 0.1 - f64::from(turn % 4) * 9.0);
            let holds =
                |it: &&Patch| Area { min: it.min.xz(), max: it.max.xz() }.contains(eye.xz() + out);
            assert!(patches.iter().any(|it| holds(&it)), "nothing at {out}");
        }
        assert!(patches.iter().all(|it| it.min.distance(eye) < ring.to + ring.spacing * 23.0));
        assert_eq!(ring.patches(&capture, eye + DVec3::Y * ring.to).count(), 0);
    }
}

#[test]
fn the_capture_is_renewed_after_20_m_and_on_a_change_but_not_from_high_up() {
    let mut rig = meadow();
    let mut revision_at = |x: f64, height: f64, change: fn(&mut Rig)| {
        stand(&mut rig, dvec2(x, 0.0), height);
        change(&mut rig);
        rig.play(4);
        rig.resource::<Meadow>().revision()
    };
    assert_eq!(revision_at(19.9, 2.0, |_| {}), 1);
    assert_eq!(revision_at(20.1, 2.0, |_| {}), 2);
    assert_eq!(
        revision_at(20.1, 2.0, |rig| rig
            .resource::<Terrain>()
            .invalidate(Area::of([DVec2::X * 900.0]))),
        2
    );
    assert_eq!(
        revision_at(20.1, 2.0, |rig| rig.resource::<Terrain>().invalidate(Area::of([DVec2::X]))),
        3
    );
    assert_eq!(
        revision_at(20.1, 2.0, |rig| _ = rig.world().spawn(Clearing::round(DVec2::X, 3.0))),
        4
    );
    assert_eq!(revision_at(20.1, 2.0, |rig| rig.resource::<Habitat>().water_level = -9.0), 5);
    assert_eq!(revision_at(500.0, 200.0, |_| {}), 5);
    assert_eq!(grass_at(rig.resource::<Meadow>().capture().unwrap(), 1.0, 0.0), 0);
}

#[test]
fn patches_out_of_view_are_not_drawn() {
    let mut rig = meadow();
    let capture = rig.resource::<Meadow>().capture().unwrap().clone();
    let counts: Vec<_> = rig.renderer().draws().map(|it| it.count).collect();
    assert_eq!(counts.len(), 2);
    for (ring, drawn) in [Ring::NEAR, Ring::MIDDLE].into_iter().zip(counts) {
        let all = ring.patches(&capture, DVec3::Y * 2.0).count();
        assert!((all / 8..all / 2).contains(&drawn), "{drawn} of {all}");
    }
}

#[test]
fn the_paving_of_a_region_clears_the_grass() {
    let file = br#"{ "version": 1, "kits": [{ "kit": { "paving": {} }, "at": [10, 0] }] }"#;
    let mut rig = Rig::headless(|builder| {
        let catalog = Catalog::default().with_region("yard.json", [DVec2::ZERO]);
        builder.with(RegionsModule::new(catalog)).with(GrassModule::default())
    });
    rig.service::<Assets>().embed("yard.json", file);
    rig.play(12);
    let capture = rig.resource::<Meadow>().capture().unwrap();
    assert_eq!([10.0, 20.0].map(|x| grass_at(capture, x, 0.0)), [0, 255]);
}

#[test]
fn blades_follow_the_tier_and_a_lost_context_is_mended() {
    let mut rig = meadow();
    let counts = Arc::new(Mutex::new(Vec::new()));
    let seen = counts.clone();
    rig.probe.watch(move |command| {
        if let Command::Draw { draw, .. } = command {
            seen.lock().unwrap().push(draw.elements.len());
        }
    });
    for (quality, density) in [(Quality::Low, 0.3), (Quality::Medium, 0.6), (Quality::High, 1.0)] {
        rig.service::<Settings>().quality = quality;
        rig.probe.lose_context();
        rig.play(1);
        counts.lock().unwrap().clear();
        rig.play(1);
        let blades = (256.0 * 6.0 * density) as usize;
        assert!(counts.lock().unwrap().windows(2).any(|it| it == [blades * 9, blades * 3]));
    }
}
