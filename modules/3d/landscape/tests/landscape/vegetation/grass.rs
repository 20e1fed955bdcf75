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
    let habitat = Habitat::new(ground).with_water_level(-0.8).with_clearings(clearings);
    let capture = GroundCapture::new(&habitat, DVec2::ZERO);
    for (x, z) in [(-68.0, 0.0), (60.0, 0.0), (0.0, 20.0), (0.0, -23.0), (25.0, -45.0)] {
        assert_eq!(grass_at(&capture, x, z), 0, "at {x}, {z}");
    }
    for (x, z) in [(0.0, 0.0), (0.0, -26.0), (25.0, -35.0)] {
        assert_eq!(grass_at(&capture, x, z), 255, "at {x}, {z}");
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
    assert_eq!(
        revision_at(20.1, 2.0, |rig| _ =
            rig.world().insert_resource(Water::default().with_level(-9.0))),
        5
    );
    assert_eq!(revision_at(500.0, 200.0, |_| {}), 5);
    assert_eq!(grass_at(rig.resource::<Meadow>().capture().unwrap(), 1.0, 0.0), 0);
}

#[test]
fn patches_out_of_view_are_not_drawn() {
    let rig = meadow();
    let counts: Vec<_> = rig.renderer().draws().map(|it| it.count).collect();
    assert_eq!(counts.len(), 2);
    // Each ring's reach, and the side of its patches.
    for ((reach, side), drawn) in [(38.0, 4.8), (76.0, 12.8_f64)].into_iter().zip(counts) {
        let all = (std::f64::consts::PI * (reach / side + 0.5).powi(2)) as usize;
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
