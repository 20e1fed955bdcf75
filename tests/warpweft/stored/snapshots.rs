//! Snapshots in both forms, and a save that holds one.

use std::sync::Arc;

use serde_json::Value;
use warpweft::backend::{MemoryStorage, Storage};
use warpweft::ecs::World;
use warpweft::runtime::{Quality, Settings, Volumes};
use warpweft::save::{SaveFormat, SavedWorld, Slots};

use super::sample;
use super::world::{codecs, everything};
use crate::workspace::{Role, packages};

/// Each saved value after its codec's name, in an order that does not depend on the tables.
fn values(world: &World) -> Vec<String> {
    let snapshot = serde_json::to_value(codecs().save(world).unwrap()).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let mut values = Vec::new();
    for column in list(&snapshot["values"]) {
        values.extend(list(&column[3]).iter().map(|value| format!("{} {value}", column[0])));
    }
    values.sort();
    values
}

fn as_text() -> Vec<u8> {
    sample("snapshot-1.json", || {
        serde_json::to_vec(&codecs().save(&everything()).unwrap()).unwrap()
    })
}

#[test]
fn a_compact_snapshot_of_format_1_opens_whole() {
    let file =
        sample("snapshot-1.wwsn", || codecs().save(&everything()).unwrap().to_bytes().unwrap());
    let mut world = World::new();
    world.load(codecs().read(&file).unwrap()).unwrap();
    assert_eq!(values(&world), values(&everything()));
    assert_eq!(world.len(), everything().len());
}

#[test]
fn a_text_snapshot_of_format_1_opens_whole() {
    let (file, mut world) = (as_text(), World::new());
    let snapshot = codecs().deserialize(&mut serde_json::Deserializer::from_slice(&file));
    world.load(snapshot.unwrap()).unwrap();
    assert_eq!(values(&world), values(&everything()));
    assert_eq!(world.len(), everything().len());
}

/// Events and the solver's state are in a checkpoint's exact form alone, which is for one build.
#[test]
fn the_samples_hold_every_codec_of_a_component_or_a_resource() {
    let held = String::from_utf8(as_text()).unwrap();
    let libraries =
        packages().into_iter().filter(|it| matches!(it.role, Role::Runtime | Role::Module));
    let sources: Vec<_> = libraries.flat_map(|it| it.sources).collect();
    let lines = sources.iter().flat_map(|(_, text)| text.lines());
    let codecs = lines.filter(|line| line.contains("codecs.") && !line.contains("codecs.event"));
    let names: Vec<_> = codecs.filter_map(|line| line.split('"').nth(1)).collect();
    assert!(names.contains(&"warpweft.sprite"));
    let is_missing =
        |name: &&str| name.starts_with("warpweft.") && !held.contains(&format!("\"{name}\""));
    assert_eq!(Vec::from_iter(names.into_iter().filter(is_missing)), ["warpweft.physics"]);
}

#[test]
fn a_save_of_format_1_opens_whole() {
    const FILE: &str = "games-latest-one";
    let settings = Settings::default()
        .with_volumes(Volumes::default().with_master(0.75).with_music(0.5).with_effects(0.25))
        .with_reduced_effects(true)
        .with_reduced_motion(true)
        .with_battery_saver(true)
        .with_quality(Quality::High);
    let storage = Arc::new(MemoryStorage::new());
    let slots = Slots::new(SaveFormat::new("games", 7), storage.clone()).unwrap();
    let file = sample("save-1.wwsv", || {
        slots
            .save("one", &settings, &SavedWorld::capture(&codecs(), &everything()).unwrap())
            .unwrap();
        storage.load(FILE).unwrap().unwrap()
    });

    storage.save(FILE, &file).unwrap();
    let (save, mut world) = (slots.load("one").unwrap(), World::new());
    save.data.restore(&codecs(), &mut world).unwrap();
    assert_eq!((save.version, save.summary, save.fault), (7, settings, None));
    assert_eq!(values(&world), values(&everything()));
}
