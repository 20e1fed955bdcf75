//! The files that a landscape is streamed from.

use serde_json::Value;
use warpweft::landscape::streaming::{Catalog, Region};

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
