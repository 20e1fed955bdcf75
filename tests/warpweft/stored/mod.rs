//! Files in every stored format, which every later release must open whole.
//!
//! A released sample is never changed or removed. A new version of a format or a codec adds one.

mod input;
mod regions;
mod snapshots;
mod world;

use std::fs;
use std::path::Path;

/// The committed file of this name. One that is not there yet is written, and fails its test once.
fn sample(name: &str, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/warpweft/stored/samples").join(name);
    fs::read(&path).unwrap_or_else(|_| {
        fs::write(&path, make()).unwrap();
        panic!("{} was missing, and has been written; read it and commit it", path.display())
    })
}
