//! Types that have codecs, and the ways in which a snapshot travels.

pub(super) use serde::{Deserialize, Serialize};
pub(super) use serde_json::{Value, json};
pub(super) use warpweft_ecs::{Codecs, Saving, Snapshot, SnapshotError};

pub(super) use crate::fixtures::*;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Name(pub(super) String);

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(sparse)]
pub(super) struct Level(pub(super) u32);

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Gold(pub(super) u32);

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Leader(pub(super) Entity);

pub(super) fn name(text: &str) -> Name {
    Name(text.into())
}

pub(super) fn basic_codecs() -> Codecs {
    let mut codecs = Codecs::new();
    codecs.component::<Name>("name", 1).unwrap();
    codecs.component::<Level>("level", 1).unwrap();
    codecs.resource::<Gold>("gold", 1).unwrap();
    codecs.resource::<Leader>("leader", 1).unwrap();
    codecs
}

/// A parent in slot 0 and its children in slots 1 and 2, which have a table of their own. Slot 3 is
/// vacant.
pub(super) fn family() -> (World, [Entity; 3]) {
    let mut world = strict_world();
    let parent = world.spawn((name("Ann"), Level(9)));
    let first = world.spawn((name("Bo"), ChildOf(parent), Level(2)));
    let second = world.spawn((name("Cy"), ChildOf(parent)));
    let gone = world.spawn(name("Di"));
    world.despawn(gone).unwrap();
    world.insert_resource(Gold(250));
    (world, [parent, first, second])
}

pub(super) fn bytes_of(codecs: &Codecs, world: &World) -> Vec<u8> {
    codecs.save(world).unwrap().to_bytes().unwrap()
}

pub(super) fn json_of(codecs: &Codecs, world: &World) -> Value {
    serde_json::to_value(codecs.save(world).unwrap()).unwrap()
}

pub(super) fn read_text(codecs: &Codecs, text: &str) -> Result<Snapshot, SnapshotError> {
    codecs.deserialize(&mut serde_json::Deserializer::from_str(text))
}

/// What `reader` makes of a saving in each form: compact, text, and a tree with sorted keys.
pub(super) fn read_each_way(
    reader: &Codecs,
    saving: &Saving<'_>,
) -> [Result<Snapshot, SnapshotError>; 3] {
    [
        reader.read(&saving.to_bytes().unwrap()),
        read_text(reader, &serde_json::to_string(saving).unwrap()),
        reader.deserialize(serde_json::to_value(saving).unwrap()),
    ]
}

pub(super) fn snapshot_of(codecs: &Codecs, world: &World) -> Snapshot {
    codecs.read(&bytes_of(codecs, world)).unwrap()
}

pub(super) fn loaded(snapshot: Snapshot) -> World {
    let mut world = strict_world();
    world.load(snapshot).unwrap();
    world
}

/// New worlds that have loaded what `writer` saves of `world`, one for each form.
pub(super) fn carried(writer: &Codecs, world: &World, reader: &Codecs) -> [World; 3] {
    read_each_way(reader, &writer.save(world).unwrap()).map(|read| loaded(read.unwrap()))
}

pub(super) fn copies(codecs: &Codecs, world: &World) -> [World; 3] {
    carried(codecs, world, codecs)
}

/// Every `C` and its entity, in walk order.
pub(super) fn all<C: Component + Clone>(world: &World) -> Vec<(Entity, C)> {
    let all = world.query_filtered::<(Entity, &C), EvenDisabled>();
    all.iter().map(|(entity, value)| (entity, value.clone())).collect()
}

/// The first column of this name.
pub(super) fn column<'a>(document: &'a mut Value, name: &str) -> &'a mut Value {
    list(&mut document["values"]).iter_mut().find(|column| column[0] == name).unwrap()
}

pub(super) fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

pub(super) const HEADER: usize = 20;

/// Puts the header that the manual describes before a body.
pub(super) fn sealed(body: &[u8]) -> Vec<u8> {
    [&header(body.len() as u64, crc32fast::hash(body)), body].concat()
}

pub(super) fn header(len: u64, crc: u32) -> Vec<u8> {
    let header = [&b"WWSN"[..], &len.to_le_bytes(), &crc.to_le_bytes()].concat();
    [&header[..], &crc32fast::hash(&header).to_le_bytes()].concat()
}

/// The error with which `world` is refused a snapshot. It fails unless the world is untouched.
#[track_caller]
pub(super) fn refusal<T: std::fmt::Debug>(
    codecs: &Codecs,
    world: &mut World,
    attempt: impl FnOnce(&mut World) -> Result<T, SnapshotError>,
) -> SnapshotError {
    let state = |world: &World| (json_of(codecs, world), world.checksum(), world.stats().tables);
    let before = state(world);
    let error = attempt(world).unwrap_err();
    assert!(state(world) == before, "the world changed: {error}");
    error
}
