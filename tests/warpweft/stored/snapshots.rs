//! Snapshots in both forms, and a save that holds one.

use std::sync::Arc;

use serde_json::Value;
use warpweft::backend::{MemoryStorage, Storage};
use warpweft::ecs::World;
use warpweft::runtime::{Quality, Settings, Volumes};
use warpweft::save::{SaveFormat, SavedWorld, Slots};

use super::world::{codecs, everything};
use super::{holds, sample};
use crate::workspace::{Role, packages};

/// Each is a text and a compact file of one world, and the text says what both must give.
const SNAPSHOTS: [&str; 1] = ["snapshot-1"];

fn as_text(world: &World) -> Vec<u8> {
    serde_json::to_vec(&codecs().save(world).unwrap()).unwrap()
}

fn text_of(name: &str) -> Vec<u8> {
    sample(&format!("{name}.json"), || as_text(&everything()))
}

/// Each value of a text snapshot, after its codec's name.
fn values(text: &[u8]) -> Vec<(Value, Value)> {
    let snapshot: Value = serde_json::from_slice(text).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let cells = |column: Value| list(&column[3]).into_iter().map(move |it| (column[0].clone(), it));
    list(&snapshot["values"]).into_iter().flat_map(cells).collect()
}

fn assert_whole(world: &World, name: &str) {
    let (mut loaded, written) = (values(&as_text(world)), values(&text_of(name)));
    assert!(written.len() > 100);
    for (codec, value) in written {
        let found = loaded.iter().position(|it| it.0 == codec && holds(&it.1, &value));
        loaded.remove(found.unwrap_or_else(|| panic!("{name} has lost its {codec} of {value}")));
    }
}

#[test]
fn each_compact_snapshot_opens_whole() {
    for name in SNAPSHOTS {
        let make = || codecs().save(&everything()).unwrap().to_bytes().unwrap();
        let mut world = World::new();
        world.load(codecs().read(&sample(&format!("{name}.wwsn"), make)).unwrap()).unwrap();
        assert_whole(&world, name);
    }
}

#[test]
fn each_text_snapshot_opens_whole() {
    for name in SNAPSHOTS {
        let (file, mut world) = (text_of(name), World::new());
        let snapshot = codecs().deserialize(&mut serde_json::Deserializer::from_slice(&file));
        world.load(snapshot.unwrap()).unwrap();
        assert_whole(&world, name);
    }
}

/// Events and the solver's state are in a checkpoint's exact form alone, which is for one build.
#[test]
fn the_samples_hold_every_codec_of_a_component_or_a_resource() {
    let held = String::from_utf8(SNAPSHOTS.map(text_of).concat()).unwrap();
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
    assert_whole(&world, "snapshot-1");
}
