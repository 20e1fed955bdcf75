//! Files in every stored format, which every later release must open whole.
//!
//! A released sample is never changed or removed. A new version of a format or a codec adds one.

mod input;
mod regions;
mod snapshots;
mod world;

use std::fs;
use std::path::Path;

use serde_json::Value;

/// The committed file of this name. One that is not there yet is written, and fails its test once.
fn sample(name: &str, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/warpweft/stored/samples").join(name);
    fs::read(&path).unwrap_or_else(|_| {
        fs::write(&path, make()).unwrap();
        panic!("{} was missing, and has been written; read it and commit it", path.display())
    })
}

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
