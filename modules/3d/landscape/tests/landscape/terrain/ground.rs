use glam::{DVec2, DVec3, Vec3, dvec2, dvec3};
use proptest::prelude::*;
use warpweft_assets::Image;
use warpweft_landscape::Tint;
use warpweft_landscape::terrain::*;

use super::{country, seeded};

fn heights<const N: usize>(feature: impl Into<Feature>, places: [[f64; 2]; N]) -> [f32; N] {
    let ground = Ground::default().with_feature(feature);
    places.map(|at| (ground.height(at.into()) * 1000.0).round() / 1000.0)
}

#[test]
fn each_feature_has_its_shape() {
    let (at, line) = (DVec2::ZERO, vec![DVec2::ZERO, dvec2(0.0, -100.0)]);
    let along_x = [0.0, 10.0, 20.0, 30.0, 40.0].map(|x| [x, 0.0]);
    assert_eq!(
        heights(Feature::Hill { at, radius: 20.0, height: -8.0 }, along_x),
        [-8.0, -4.0, 0.0, 0.0, 0.0]
    );
    let plateau = Feature::Plateau { at, radius: 20.0, edge: 20.0, height: 6.0 };
    assert_eq!(heights(plateau, along_x), [6.0, 6.0, 6.0, 3.0, 0.0]);

    let across = [-10.0, 0.0, 10.0, 20.0].map(|x| [x, -50.0]);
    let cliff = Feature::Cliff { from: line[0], to: line[1], height: 8.0, width: 2.0, depth: 20.0 };
    assert_eq!(heights(cliff, across), [0.0, 4.0, 4.0, 0.0], "facing -z, +x is on the right");
    assert_eq!(
        heights(Feature::Ridge { line, radius: 20.0, height: 8.0 }, across),
        [4.0, 8.0, 4.0, 0.0]
    );
}

#[test]
fn features_apply_in_order_to_the_games_function_whatever_their_sizes() {
    let hill = |radius| Feature::Plateau { at: DVec2::ZERO, radius, edge: 1.0, height: 1.0 };
    let level = Feature::Level { at: DVec2::ZERO, radius: 5000.0, edge: 10.0, height: 20.0 };
    let slope = Ground::from_fn(|at| at.x as f32);
    let ground = slope.with_features([hill(10.0), hill(1e5), level, hill(1e5), hill(10.0)]);
    assert_eq!([3.0, 50.0, 9000.0].map(|x| ground.height(dvec2(x, 0.0))), [22.0, 21.0, 9002.0]);
}

#[test]
fn noise_keeps_to_its_height_its_seed_and_its_mask() {
    let places = || (0..4000).map(|step| dvec2(f64::from(step) * 7.3, f64::from(step) * -3.1));
    let all = |noise: GroundNoise| {
        let ground = Ground::default().with_feature(noise);
        places().map(|at| ground.height(at)).collect::<Vec<_>>()
    };
    let span =
        |all: &[f32]| [f32::min, f32::max].map(|pick| all.iter().copied().fold(f32::NAN, pick));
    let (plain, ridged) =
        (all(GroundNoise::new(1, 90.0, 10.0)), all(GroundNoise::ridged(1, 90.0, 10.0)));
    assert!(matches!(span(&plain), [-10.0..-4.0, 4.0..10.0]), "{:?}", span(&plain));
    assert!(matches!(span(&ridged), [0.0..2.0, 8.0..10.0]), "{:?}", span(&ridged));
    assert_ne!(plain, all(GroundNoise::new(2, 90.0, 10.0)));

    let ring = Mask::around([DVec2::ZERO]).with_rise(500.0, 900.0).with_fall(2000.0, 2500.0);
    let masked = all(GroundNoise::ridged(1, 90.0, 10.0).with_mask(ring));
    for ((at, masked), whole) in places().zip(masked).zip(ridged) {
        match at.length() {
            ..500.0 | 2500.0.. => assert_eq!(masked, 0.0),
            900.0..2000.0 => assert_eq!(masked, whole),
            _ => assert!(masked <= whole),
        }
    }
}

#[test]
fn noise_is_smooth_by_the_millimetre_far_from_the_origin() {
    let ground = Ground::default().with_feature(GroundNoise::new(4, 20.0, 10.0).with_octaves(2));
    for far in [5e4, -9e8] {
        let along = [0.0, 1e-3, 2e-3].map(|step| ground.height(dvec2(far + step, far)));
        let [first, second] = [along[1] - along[0], along[2] - along[1]];
        assert!(first != 0.0 && (first - second).abs() < 1e-5, "{along:?}");
    }
}

#[test]
fn a_heightmap_passes_through_its_pixels_and_ends_with_its_area() {
    let greys = [[0, 51, 255], [102, 0, 0]];
    let image = Image::from_fn(3, 2, |x, y| [greys[y as usize][x as usize]; 4]).unwrap();
    let area = Area::of([dvec2(100.0, 0.0), dvec2(120.0, 10.0)]);
    let places = [[100.0, 0.0], [110.0, 0.0], [120.0, 0.0], [100.0, 10.0], [121.0, 0.0]];
    assert_eq!(
        heights(Heightmap::from_image(area, &image, 50.0), places),
        [0.0, 10.0, 50.0, 20.0, 0.0]
    );
}

#[test]
fn paint_follows_slope_height_and_paths_and_grass_grows_only_on_grass() {
    let paint = Paint::default();
    let at = |height: f32, slope: f64, paths: &[Footpath]| {
        let ground = Ground::from_fn(move |at| height + (at.x * slope) as f32);
        let Sample { color: [red, green, blue], grass, .. } =
            ground.with_paths(paths.to_vec()).sample(DVec2::ZERO);
        (Tint(u32::from_be_bytes([0, red, green, blue])), grass)
    };
    let path = |x: f64| [Footpath::new([dvec2(x, -900.0), dvec2(x, 900.0)], 3.0)];
    assert_eq!(at(5.0, 0.0, &[]).1, 1.0);
    assert_eq!(at(5.0, 0.0, &path(3.0)), at(5.0, 0.0, &[]));
    assert_eq!(at(5.0, 0.0, &path(1.0)), (paint.path, 0.0));
    assert_eq!(at(-5.0, 0.0, &[]), (paint.sand, 0.0));
    assert_eq!(at(5.0, 2.0, &[]), (paint.rock, 0.0));
    assert_eq!(at(900.0, 0.0, &[]), (paint.snow, 0.0));
    assert_eq!(at(900.0, 3.0, &[]), (paint.rock, 0.0));

    let banks = paint.with_earth_slope(0.3).with_rock_slope(5.0);
    let bank = Ground::from_fn(|at| at.x as f32).with_paint(banks).sample(DVec2::ZERO);
    assert_eq!((bank.color, bank.grass), (*paint.earth.0.to_be_bytes().last_chunk().unwrap(), 0.0));
    assert!(bank.normal.abs_diff_eq(Vec3::new(-1.0, 1.0, 0.0).normalize(), 1e-6));
}

#[test]
fn a_filled_grid_equals_its_samples_and_allocates_nothing() {
    let (ground, corner, width) = (country(DVec2::ZERO), dvec2(-10.0, -40.0), 131);
    let (mut samples, mut heights) =
        (vec![Sample::default(); 3 * width - 5], vec![0.0; 3 * width - 5]);
    ground.fill_heights(corner, 0.5, width, &mut heights);
    let fill =
        allocation_counter::measure(|| ground.fill_samples(corner, 0.5, width, &mut samples));
    assert_eq!(fill.count_total, 0);
    for (index, (sample, height)) in samples.into_iter().zip(heights).enumerate() {
        let at = corner + dvec2((index % width) as f64, (index / width) as f64) * 0.5;
        assert_eq!((sample, sample.height), (ground.sample(at), height));
    }
}

#[test]
fn a_ray_stops_at_the_ground_or_at_its_reach() {
    let ground = Ground::from_fn(|at| (at.x - 5e4).max(0.0) as f32);
    let from = dvec3(5e4 - 100.0, 30.0, 7.0);
    let hit = ground.cast_ray(from, DVec3::X * 3.0, f64::INFINITY).unwrap();
    assert!(hit.position.abs_diff_eq(dvec3(5e4 + 30.0, 30.0, 7.0), 2e-3));
    assert!((hit.distance - 130.0).abs() < 2e-3 && hit.normal.x < -0.7);
    assert_eq!(ground.cast_ray(from * dvec3(1.0, -1.0, 1.0), DVec3::Y, 9.0).unwrap().distance, 0.0);
    let misses = [
        (DVec3::X, 129.0),
        (DVec3::NEG_X, f64::INFINITY),
        (DVec3::ZERO, 1e3),
        (DVec3::X, f64::NAN),
    ];
    assert!(misses.iter().all(|&(way, reach)| ground.cast_ray(from, way, reach).is_none()));
}

#[test]
fn each_reader_learns_once_of_each_invalidated_area() {
    let (mut terrain, mut keen, mut idle) =
        (Terrain::default(), TerrainCursor::default(), TerrainCursor::default());
    for area in (0..70).map(|x| Area::of([dvec2(x.into(), 0.0)])) {
        terrain.invalidate(area);
        assert!(terrain.changes_since(&mut keen).eq([area]));
    }
    assert!(terrain.changes_since(&mut idle).eq([Area::EVERYWHERE]));
    assert_eq!(terrain.changes_since(&mut idle).count(), 0);
}

#[test]
fn a_ground_with_a_function_says_why_it_has_no_bytes() {
    let error = serde_json::to_string(&Ground::from_fn(|_| 1.0)).unwrap_err();
    assert!(error.to_string().contains("make it of features"), "{error}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_number_makes_a_sample_panic_or_its_height_endless(
        [x, z] in [proptest::num::f64::ANY; 2],
        [a, b, c] in [proptest::num::f32::ANY; 3],
        width in 0..4_usize,
    ) {
        let (at, line) = (dvec2(x, z), vec![dvec2(x, z), DVec2::ZERO]);
        let mask = Mask::around(line.clone()).with_rise(a, b).with_fall(b, c);
        let ground = Ground::default().with_paths([Footpath::new(line.clone(), a)]).with_features([
            Feature::Hill { at, radius: a, height: b },
            Feature::Cliff { from: at, to: at, height: a, width: b, depth: c },
            Feature::Ridge { line: line.clone(), radius: c, height: a },
            Feature::Level { at, radius: a, edge: b, height: c },
            GroundNoise::ridged(1, a, b).with_roughness(c).with_mask(mask).into(),
            Heightmap::new(Area::of(line), width, [a, b, c]).into(),
        ]);
        for sample in [at, at / 2.0, DVec2::ZERO].map(|at| ground.sample(at)) {
            prop_assert!(sample.height.is_finite() && sample.normal.is_normalized());
        }
    }
}
