//! The readers' own sample files, whole and damaged.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use warpweft_fuzz::readers;

use crate::check_series;

/// The samples that end in one of `endings` get past the reader, and are safe to read after damage.
fn check(reader: fn(&[u8]) -> bool, module: &str, endings: &[&str]) {
    let folder = Path::new("../modules").join(module).join("tests/files");
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.retain(|path| endings.iter().any(|&it| path.extension() == Some(it.as_ref())));
    paths.sort();
    let samples = Vec::from_iter(paths.iter().map(|path| fs::read(path).unwrap()));
    assert!(samples.iter().any(|sample| reader(sample)), "none of {paths:?} is accepted");

    let edits = prop::collection::vec((any::<Index>(), b'0'..=b'9'), 1..4);
    check_series(64, (select(samples), edits), |(sample, edits)| {
        let mut bytes = sample.clone();
        edits.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        reader(&bytes);
    });
}

#[test]
fn damaged_maps_are_refused_or_can_be_used() {
    check(readers::tiled, "2d/tilemap", &["tmx", "tmj", "tsx", "tsj", "tx", "tj", "world"]);
    check(readers::ldtk, "2d/tilemap", &["ldtk"]);
}

#[test]
fn damaged_sprites_are_refused_or_can_be_used() {
    check(readers::aseprite, "2d/anim", &["aseprite", "ase"]);
    check(readers::atlas, "2d/anim", &["json"]);
}

#[test]
fn damaged_sounds_are_refused_or_can_be_used() {
    check(readers::wav, "shared/audio", &["wav"]);
}

#[test]
fn damaged_catalogues_are_refused_or_can_be_used() {
    check(readers::catalogues, "shared/i18n", &["po"]);
}

#[test]
fn damaged_saves_are_refused_and_spare_their_backups() {
    check(readers::saves, "shared/save", &["dat"]);
}
