//! Values of odd sizes, values that own things, and user code that panics.

use std::alloc::Layout;

use serde::{Deserializer, Serializer};
use warpweft_ecs::RuntimeComponent;

use super::stored::*;

thread_local!(static LEDGER: Ledger = Ledger::default());

fn live() -> usize {
    LEDGER.with(Ledger::live)
}

/// What reading a `Tracked` does.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Fate {
    Sound,
    Bomb,
    Panic,
    Refusal,
}

/// It cannot be cloned, and its drops are counted.
#[derive(Resource)]
struct Tracked(Fate, Token);

impl Serialize for Tracked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tracked {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Fate::deserialize(deserializer)? {
            Fate::Bomb => return Ok(Self(Fate::Bomb, LEDGER.with(Ledger::bomb))),
            Fate::Refusal => return Err(serde::de::Error::custom("refused")),
            Fate::Panic => blow_up("deserialize"),
            Fate::Sound => {}
        }
        Ok(tracked(Fate::Sound))
    }
}

fn tracked(fate: Fate) -> Tracked {
    Tracked(fate, LEDGER.with(Ledger::token))
}

components! {
    #[derive(Serialize, Deserialize)]
    struct Owned(Tracked);

    #[derive(Serialize, Deserialize)]
    #[repr(align(256))]
    struct Wide(u32);

    #[derive(Serialize, Deserialize)]
    #[repr(align(128))]
    struct Nothing;

    #[derive(Clone, Debug, Default, PartialEq)]
    struct Mesh(Vec<u8>);
}

fn odd_codecs() -> Codecs {
    let mut codecs = codecs();
    codecs.component::<Owned>("owned", 1).unwrap();
    codecs.component::<Wide>("wide", 1).unwrap();
    codecs.component::<Nothing>("nothing", 1).unwrap();
    codecs.placeholder::<Mesh>("mesh").unwrap();
    codecs.resource::<Tracked>("tracked", 1).unwrap();
    codecs
}

/// Five values, in two tables and a resource. The third has this fate.
fn owners(fate: Fate) -> World {
    let mut world = strict_world();
    let root = world.spawn(Owned(tracked(Fate::Sound)));
    for fate in [Fate::Sound, fate, Fate::Sound] {
        world.spawn((Owned(tracked(fate)), ChildOf(root)));
    }
    world.insert_resource(tracked(Fate::Sound));
    world
}

#[test]
fn zero_sized_and_over_aligned_types_arrive_aligned() {
    let mut world = strict_world();
    (0..9).for_each(|n| _ = world.spawn((Wide(n), Nothing)));
    for mut copy in copies(&odd_codecs(), &world) {
        copy.merge(snapshot_of(&odd_codecs(), &world)).unwrap();
        let mut numbers = Vec::new();
        for (wide, nothing) in &copy.query::<(&Wide, &Nothing)>() {
            assert!(std::ptr::from_ref(wide).is_aligned());
            assert!(std::ptr::from_ref(nothing).is_aligned());
            numbers.push(wide.0);
        }
        assert_eq!(numbers, (0..9).chain(0..9).collect::<Vec<_>>());
    }
}

#[test]
fn values_are_moved_into_the_world_and_each_is_dropped_once() {
    let (codecs, mut world) = (odd_codecs(), owners(Fate::Sound));
    let [unused, to_load, to_merge] =
        read_each_way(&codecs, &codecs.save(&world).unwrap()).map(Result::unwrap);
    assert_eq!(live(), 20);
    drop(unused);
    assert_eq!(live(), 15);
    world.load(to_load).unwrap();
    assert_eq!(live(), 10);
    world.merge(to_merge).unwrap();
    assert_eq!(live(), 9);
    drop(world);
    assert_eq!(live(), 0);
}

#[test]
fn a_read_that_fails_or_panics_midway_drops_what_it_had_read() {
    let codecs = odd_codecs();
    for fate in [Fate::Refusal, Fate::Panic] {
        let world = owners(fate);
        let (bytes, tree) = (bytes_of(&codecs, &world), json_of(&codecs, &world));
        let reads: [&dyn Fn() -> _; 2] = [&|| codecs.read(&bytes), &|| codecs.deserialize(&tree)];
        for read in reads {
            match fate {
                Fate::Panic => assert!(panics(read)),
                _ => assert_says(&read().unwrap_err(), &["`owned`", "does not fit"]),
            }
            assert_eq!(live(), 5);
        }
    }
}

#[test]
fn a_migration_that_panics_drops_what_it_had_made() {
    let (mut codecs, world) = (basic_codecs(), owners(Fate::Panic));
    codecs.component("owned", 2).unwrap().migrate(1, |fate: Fate| {
        let owned = Owned(tracked(fate));
        if let Fate::Panic = fate {
            blow_up("migrate");
        }
        owned
    });
    assert!(panics(|| codecs.read(&bytes_of(&odd_codecs(), &world))));
    assert_eq!(live(), 5);
}

#[test]
fn a_snapshot_that_the_world_refuses_is_dropped_whole() {
    let (codecs, mut world) = (odd_codecs(), owners(Fate::Sound));
    let mut document = json_of(&codecs, &world);
    column(&mut document, "warpweft.child_of")[3][0] = json!(Entity::DEAD);
    refusal(&codecs, &mut world, |world| world.load(codecs.deserialize(&document)?));
    assert_eq!(live(), 5);
}

#[test]
fn a_destructor_that_panics_in_an_unused_snapshot_spares_the_others() {
    let snapshot = snapshot_of(&odd_codecs(), &owners(Fate::Bomb));
    assert!(panics(|| drop(snapshot)));
    assert_eq!(live(), 0);
}

#[test]
fn a_components_destructor_that_panics_during_a_load_leaves_an_empty_world_that_can_load() {
    let codecs = odd_codecs();
    let mut world = loaded(snapshot_of(&codecs, &owners(Fate::Bomb)));
    let sound = bytes_of(&codecs, &owners(Fate::Sound));
    assert!(panics(|| world.load(codecs.read(&sound).unwrap())));
    assert_eq!((world.len(), world.stats().rows, live()), (0, 0, 1));
    world.load(codecs.read(&sound).unwrap()).unwrap();
    assert_eq!((bytes_of(&codecs, &world), live()), (sound, 5));
}

#[test]
fn a_resources_destructor_that_panics_during_a_load_leaves_the_new_entities_whole() {
    let mut world = strict_world();
    world.insert_resource(Tracked(Fate::Bomb, LEDGER.with(Ledger::bomb)));
    let snapshot = snapshot_of(&odd_codecs(), &owners(Fate::Sound));
    assert!(panics(|| world.load(snapshot)));
    assert_eq!((world.len(), live()), (4, 5));
    world.despawn(matching::<()>(&world)[0]).unwrap();
    assert_eq!((world.len(), live()), (0, 1));
}

#[test]
fn a_placeholder_saves_presence_alone() {
    let mut world = strict_world();
    let [drawn, _] = [world.spawn(Mesh(vec![1; 5000])), world.spawn(())];
    assert!(bytes_of(&odd_codecs(), &world).len() < 200);
    for copy in copies(&odd_codecs(), &world) {
        assert_eq!(all::<Mesh>(&copy), [(drawn, Mesh::default())]);
    }
}

fn runtime(name: &str, size: usize) -> RuntimeComponent {
    RuntimeComponent::new(name, Layout::from_size_align(size, 4).unwrap())
        .with_sparse(super::SPARSE)
}

#[test]
fn runtime_components_keep_their_bytes_and_have_their_handles_mapped() {
    let definitions = [runtime("leash", 12).with_entity_at(4), runtime("tag", 0)];
    let (mut codecs, mut world) = (Codecs::new(), strict_world());
    definitions.iter().for_each(|definition| _ = codecs.runtime(definition, 1).unwrap());
    let keys = |world: &mut World| {
        definitions.each_ref().map(|definition| world.define_component(definition).unwrap())
    };
    let leash_to = |post: Entity| [&[1, 2, 3, 4][..], &post.to_bits().to_le_bytes()].concat();
    let ([leash, tag], post) = (keys(&mut world), world.spawn(()));
    let dog = world.spawn_bytes(&[(&leash, &leash_to(post)), (&tag, &[])]).unwrap();
    for mut copy in copies(&codecs, &world) {
        let new = copy.merge(snapshot_of(&codecs, &world)).unwrap();
        let [leash, tag] = keys(&mut copy);
        assert_eq!(copy.get_bytes(dog, &leash).unwrap(), leash_to(post));
        assert_eq!(copy.get_bytes(new[&dog], &leash).unwrap(), leash_to(new[&post]));
        assert!(copy.get_bytes(dog, &tag).is_ok() && copy.get_bytes(post, &tag).is_err());
    }
}

#[test]
fn a_runtime_component_of_another_size_needs_a_migration() {
    let (mut old, mut world) = (Codecs::new(), strict_world());
    old.runtime(&runtime("mana", 4), 1).unwrap();
    let key = world.define_component(&runtime("mana", 4)).unwrap();
    let mage = world.spawn_bytes(&[(&key, &[1, 2, 3, 4])]).unwrap();

    let (mut same, mut new) = (Codecs::new(), Codecs::new());
    same.runtime(&runtime("mana", 8), 1).unwrap();
    for read in read_each_way(&same, &old.save(&world).unwrap()) {
        assert_says(&read.unwrap_err(), &["`mana`", "4 bytes, and not 8"]);
    }
    new.runtime(&runtime("mana", 8), 2).unwrap().migrate(1, |old: Vec<u8>| old.repeat(2));
    for mut copy in carried(&old, &world, &new) {
        let key = copy.define_component(&runtime("mana", 8)).unwrap();
        assert_eq!(copy.get_bytes(mage, &key).unwrap(), [1, 2, 3, 4, 1, 2, 3, 4]);
    }

    let bytes = bytes_of(&old, &world);
    assert_matches!(
        refusal(&old, &mut world, |world| world.load(new.read(&bytes)?)),
        SnapshotError::World(Error::ConflictingDefinition { .. })
    );
    assert_matches!(
        Codecs::new().runtime(&runtime("odd", 6), 1),
        Err(SnapshotError::World(Error::InvalidDefinition { .. }))
    );
}
