//! The files that a landscape is streamed from.

use serde_json::Value;
use warpweft::landscape::streaming::{Catalog, Region};
use warpweft::landscape::terrain::{Ground, GroundNoise};
use warpweft::math::DVec2;

use super::holds;

fn assert_whole(file: &[u8], loaded: Value) {
    let mut written: Value = serde_json::from_slice(file).unwrap();
    written.as_object_mut().unwrap().remove("version");
    assert!(holds(&loaded, &written), "{loaded}");
}

#[test]
fn a_catalog_of_format_1_opens_whole() {
    let file = include_bytes!("samples/catalog-1.json");
    assert_whole(file, serde_json::to_value(Catalog::from_json(file).unwrap()).unwrap());
}

#[test]
fn a_region_of_format_1_opens_whole() {
    let file = include_bytes!("samples/region-1.json");
    assert_whole(file, serde_json::to_value(Region::from_json(file).unwrap()).unwrap());
}

/// A file holds seeds and shapes, so it opens unchanged only while they give the same heights.
#[test]
fn a_region_of_format_1_keeps_its_ground() {
    let region = Region::from_json(include_bytes!("samples/region-1.json")).unwrap();
    let shaped = Ground::default().with_features(region.features);
    let rolling = Ground::default().with_feature(GroundNoise::new(3, 40.0, 10.0));
    let pinned: [([f64; 2], [f32; 2]); 6] = [
        ([4.0, 3.0], [13.628744, -0.99439156]),
        ([17.5, 8.0], [14.879016, -1.0804751]),
        ([25.0, 14.0], [17.527803, -3.0921593]),
        ([-9.0, -4.0], [13.656337, 0.78792524]),
        ([-31.0, 27.0], [6.1285625, -1.1883731]),
        ([50_000.0, -7.0], [0.0, 1.6510706]),
    ];
    let found =
        pinned.map(|(at, _)| (at, [&shaped, &rolling].map(|it| it.height(DVec2::from(at)))));
    assert_eq!(found, pinned);
}
