//! The names of codecs, and names that have none.

use super::kit::*;

#[test]
fn components_are_listed_by_name_with_the_built_in_ones() {
    assert_eq!(
        basic_codecs().components().collect::<Vec<_>>(),
        ["level", "name", "warpweft.child_of", "warpweft.disabled"]
    );
}

#[test]
fn a_type_is_known_by_its_codecs_name_and_not_by_its_own() {
    #[derive(Component, Serialize, Deserialize)]
    struct Title(String);

    let (mut renamed, (world, [parent, ..])) = (Codecs::new().with_skipping(true), family());
    renamed.component::<Title>("name", 1).unwrap();
    for copy in carried(&basic_codecs(), &world, &renamed) {
        assert_eq!(copy.get::<Title>(parent).unwrap().0, "Ann");
    }
}

#[test]
fn adding_a_codec_again_changes_nothing_and_any_other_reuse_is_refused() {
    #[derive(Component, Serialize, Deserialize)]
    struct Title(String);

    let (mut codecs, (world, _)) = (basic_codecs(), family());
    codecs.component::<Name>("name", 1).unwrap();
    let errors = [
        ("name", codecs.component::<Name>("name", 2).unwrap_err()),
        ("label", codecs.component::<Name>("label", 1).unwrap_err()),
        ("name", codecs.component::<Title>("name", 1).unwrap_err()),
        ("gold", codecs.resource::<Leader>("gold", 1).unwrap_err()),
    ];
    for (name, error) in errors {
        assert_says(&error, &[&format!("`{name}`"), "one name"]);
        assert_matches!(error, SnapshotError::ConflictingCodec { .. });
    }
    assert_eq!(bytes_of(&codecs, &world), bytes_of(&basic_codecs(), &world));
}

#[test]
fn a_component_and_a_resource_may_share_a_name_and_a_type() {
    #[derive(Component, Resource, Serialize, Deserialize)]
    struct Both(u32);

    let (mut codecs, mut world) = (Codecs::new(), strict_world());
    codecs.component::<Both>("both", 1).unwrap();
    codecs.resource::<Both>("both", 2).unwrap();
    let entity = world.spawn(Both(1));
    world.insert_resource(Both(2));
    for copy in copies(&codecs, &world) {
        let values = [copy.get::<Both>(entity), copy.resource()];
        assert_eq!(values.map(|both| both.unwrap().0), [1, 2]);
    }
}

fn only_levels() -> Codecs {
    let mut codecs = Codecs::new();
    codecs.component::<Level>("level", 1).unwrap();
    codecs
}

#[test]
fn an_unknown_name_is_an_error_that_names_it() {
    for read in read_each_way(&only_levels(), &basic_codecs().save(&family().0).unwrap()) {
        let error = read.unwrap_err();
        assert_says(&error, &["`name`", "with_skipping"]);
        assert_matches!(error, SnapshotError::UnknownName { .. });
    }
}

#[test]
fn unknown_names_are_skipped_and_listed_once_each_if_the_caller_asks() {
    let (codecs, (world, [parent, first, second])) = (basic_codecs(), family());
    for read in read_each_way(&only_levels().with_skipping(true), &codecs.save(&world).unwrap()) {
        let snapshot = read.unwrap();
        assert_eq!(snapshot.skipped(), ["gold", "name"]);
        let copy = loaded(snapshot);
        assert_eq!(all::<Level>(&copy), all::<Level>(&world));
        assert_eq!(children(&copy, parent), [first, second]);
        assert!(!copy.has::<Name>(parent) && !copy.has_resource::<Gold>());
    }
}

#[test]
fn an_unknown_name_that_has_no_values_is_no_error() {
    let (mut world, [parent, ..]) = family();
    world.despawn(parent).unwrap();
    world.remove_resource::<Gold>().unwrap();
    for read in read_each_way(&Codecs::new(), &basic_codecs().save(&world).unwrap()) {
        assert!(read.unwrap().skipped().is_empty());
    }
}

#[test]
fn what_a_save_would_lose_is_listed() {
    #[derive(Component)]
    struct Poisoned;
    #[derive(Component)]
    #[component(sparse)]
    struct Burning;
    #[derive(Component)]
    #[component(sparse, left_out)]
    struct Selected;
    #[derive(Resource)]
    struct Turn;

    let (mut world, codecs) = (World::new(), basic_codecs());
    let hero = world.spawn((name("hero"), Level(1), Selected));
    world.spawn(ChildOf(hero));
    world.insert_resource(Gold(1));
    world.update(0.1).unwrap();
    assert_eq!(codecs.unsaved(&world), []);

    world.insert(hero, (Poisoned, Burning)).unwrap();
    world.insert_resource(Turn);
    let lost = codecs.unsaved(&world);
    let lost = Vec::from_iter(lost.iter().filter_map(|path| path.rsplit("::").next()));
    assert_eq!(lost, ["Burning", "Poisoned", "Turn"]);

    world.despawn(hero).unwrap();
    assert_eq!(codecs.unsaved(&world).len(), 1);
}
