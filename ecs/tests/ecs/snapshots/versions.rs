//! Types that have changed since they were saved.

use super::kit::*;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rank {
    level: u32,
    title: String,
}

fn rank(level: u32, title: &str) -> Rank {
    Rank { level, title: title.into() }
}

/// Codecs that know `C` by this name and version, and nothing else of a user's.
fn knowing<C>(name: &str, version: u32) -> Codecs
where
    C: Component + Serialize + for<'de> Deserialize<'de>,
{
    let mut codecs = Codecs::new();
    codecs.component::<C>(name, version).unwrap();
    codecs
}

#[test]
fn each_earlier_version_is_read_by_its_own_migration() {
    let mut world = strict_world();
    let hero = world.spawn((Level(4), name("Sir"), rank(9, "Dame")));
    let mut codecs = Codecs::new();
    let migrations = codecs.component("rank", 3).unwrap();
    migrations.migrate(1, |level| rank(level, "")).migrate(2, |title: String| rank(0, &title));
    for (old, expected) in [
        (knowing::<Level>("rank", 1), rank(4, "")),
        (knowing::<Name>("rank", 2), rank(0, "Sir")),
        (knowing::<Rank>("rank", 3), rank(9, "Dame")),
    ] {
        for copy in carried(&old, &world, &codecs) {
            assert_eq!(all::<Rank>(&copy), [(hero, expected.clone())]);
            assert_eq!(column(&mut json_of(&codecs, &copy), "rank")[1], 3);
        }
    }
}

#[test]
fn a_resource_and_a_placeholder_can_be_migrated() {
    let (mut old, mut new, mut world) = (Codecs::new(), Codecs::new(), strict_world());
    #[derive(Component, Default)]
    struct Ranked;
    old.placeholder::<Ranked>("rank").unwrap();
    old.resource::<Gold>("gold", 1).unwrap();
    new.component("rank", 1).unwrap().migrate(0, |()| rank(1, "new"));
    new.resource("gold", 2).unwrap().migrate(1, |coins: u32| Gold(coins * 100));
    let hero = world.spawn(Ranked);
    world.insert_resource(Gold(3));
    for copy in carried(&old, &world, &new) {
        assert_eq!(all::<Rank>(&copy), [(hero, rank(1, "new"))]);
        assert_eq!(copy.resource::<Gold>().unwrap(), &Gold(300));
    }
}

#[test]
fn a_version_with_no_reader_is_too_new_or_wants_a_migration_even_when_skipping() {
    let (writer, (world, _)) = (knowing::<Level>("level", 5), family());
    for (own, words) in [(4, ["too new", "up to 4"]), (6, ["at 6", "add a migration"])] {
        let reader = knowing::<Level>("level", own).with_skipping(true);
        for read in read_each_way(&reader, &writer.save(&world).unwrap()) {
            let error = read.unwrap_err();
            assert_says(&error, &["`level` is version 5", words[0], words[1]]);
            assert_matches!(error, SnapshotError::UnknownVersion { found: 5, .. });
        }
    }
}

#[test]
fn a_type_that_changed_under_one_version_does_not_fit_its_codec() {
    let mut world = strict_world();
    world.spawn((Level(4), rank(9, "Dame")));
    let (short, long) = (knowing::<Level>("rank", 1), knowing::<Rank>("rank", 1));
    for (writer, reader) in [(&short, &long), (&long, &short)] {
        for read in read_each_way(reader, &writer.save(&world).unwrap()) {
            let error = read.unwrap_err();
            assert_says(&error, &["`rank`", "raise its version"]);
            assert_matches!(error, SnapshotError::InvalidValue { .. });
        }
    }
}

#[test]
fn types_can_move_between_tables_and_sparse_sets_with_no_new_version() {
    #[derive(Component, Serialize, Deserialize)]
    #[component(sparse)]
    struct SparseName(String);
    #[derive(Component, Serialize, Deserialize)]
    struct TableLevel(u32);

    let mut moved = knowing::<SparseName>("name", 1);
    moved.component::<TableLevel>("level", 1).unwrap();
    let (mut world, mut dice) = (strict_world(), Dice(1));
    let root = world.spawn(());
    for n in 0..100 {
        let entity = world.spawn((Name(n.to_string()), Level(n), ChildOf(root)));
        (dice.below(3) == 0).then(|| world.remove::<Name>(entity));
        (dice.below(3) == 0).then(|| world.remove::<Level>(entity));
        (dice.below(3) == 0).then(|| world.remove::<ChildOf>(entity));
    }
    for mut copy in carried(&basic_codecs(), &world, &moved) {
        let new = copy.merge(moved.read(&bytes_of(&basic_codecs(), &world)).unwrap()).unwrap();
        for (old, entity) in new.into_iter().flat_map(|(old, new)| [(old, old), (old, new)]) {
            let name = copy.get::<SparseName>(entity).ok().map(|name| Name(name.0.clone()));
            let level = copy.get::<TableLevel>(entity).ok().map(|level| Level(level.0));
            assert_eq!(name.as_ref(), world.get(old).ok());
            assert_eq!(level.as_ref(), world.get(old).ok());
        }
        assert_eq!(children(&copy, root), children(&world, root));
    }
}
