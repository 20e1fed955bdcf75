//! Saves a world as bytes, and loads them in a later version of the game.

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Codecs, SnapshotError, prelude::*};

#[derive(Component, Serialize, Deserialize)]
struct Name(String);

/// The game as it shipped, in which health is one number.
fn save() -> Result<Vec<u8>, SnapshotError> {
    #[derive(Component, Serialize, Deserialize)]
    struct Health(u32);

    let mut codecs = Codecs::new();
    codecs.component::<Name>("name", 1)?;
    codecs.component::<Health>("health", 1)?;

    let mut world = World::new();
    let knight = world.spawn((Name("knight".into()), Health(70)));
    world.spawn((Name("squire".into()), Health(35), ChildOf(knight)));
    codecs.save(&world)?.to_bytes()
}

/// The game after an update, in which health has a maximum.
fn load(bytes: &[u8]) -> Result<(), SnapshotError> {
    #[derive(Component, Serialize, Deserialize)]
    struct Health {
        now: u32,
        most: u32,
    }

    let mut codecs = Codecs::new();
    codecs.component::<Name>("name", 1)?;
    codecs.component("health", 2)?.migrate(1, |now| Health { now, most: 100 });

    let mut world = World::new();
    world.load(codecs.read(bytes)?)?;
    for (Name(name), health, followers) in world.query::<(&Name, &Health, Option<&Children>)>() {
        let followers = followers.map_or(0, |followers| followers.len());
        println!("{name}: health {} of {}, followers {followers}", health.now, health.most);
    }
    Ok(())
}

fn main() -> Result<(), SnapshotError> {
    let bytes = save()?;
    load(&bytes)?;
    if let Err(error) = load(&bytes[..bytes.len() / 2]) {
        println!("{error}");
    }
    Ok(())
}
