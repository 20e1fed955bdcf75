//! The files that a landscape is streamed from.

use serde_json::Value;
use warpweft::landscape::streaming::{Catalog, Region};

/// Whether all that was written is there, whatever fields later releases add.
fn holds(loaded: &Value, written: &Value) -> bool {
    match (loaded, written) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, it)| holds(&loaded[name], it)),
        (Value::Array(all), Value::Array(items)) => {
            all.len() == items.len() && all.iter().zip(items).all(|(one, it)| holds(one, it))
        }
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        _ => loaded == written,
    }
}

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
