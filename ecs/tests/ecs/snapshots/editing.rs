//! One component at a time, by name.

use std::alloc::Layout;

use warpweft_ecs::RuntimeComponent;

use super::stored::*;

fn get(codecs: &Codecs, world: &World, entity: Entity, name: &str) -> Result<Value, SnapshotError> {
    codecs.get(world, entity, name).map(|value| serde_json::to_value(value).unwrap())
}

#[test]
fn what_is_inserted_by_name_can_be_got_by_name_or_by_type() {
    let (mut codecs, mut world) = (codecs(), strict_world());
    let mana = RuntimeComponent::new("mana", Layout::new::<u16>()).with_sparse(super::SPARSE);
    codecs.runtime(&mana, 1).unwrap();
    let hero = world.spawn(());
    let edits = [("a", json!(1)), ("name", json!("Al")), ("mana", json!([3, 4]))];
    let more = [("a", json!(2)), ("name", json!("Ed")), ("warpweft.disabled", json!(null))];
    for (name, value) in edits.into_iter().chain(more) {
        codecs.insert(&mut world, hero, name, &value).unwrap();
        assert_eq!(get(&codecs, &world, hero, name).unwrap(), value);
    }
    assert_eq!(all::<A>(&world), [(hero, A(2))]);
    assert!(world.has::<Disabled>(hero));
}

#[test]
fn an_insert_by_name_calls_observers_and_keeps_links_as_any_other_does() {
    let (codecs, (mut world, [parent, first, _])) = (codecs(), family());
    let log = Log::<u32>::of(&mut world);
    world.on(|_: &OnAdd<A>, world| Log::of(world).push(0u32));
    world.on(|replaced: &OnReplace<A>, world| Log::of(world).push(replaced.old.0));
    [5, 6].into_iter().for_each(|n| codecs.insert(&mut world, first, "a", json!(n)).unwrap());
    assert_eq!(log.take(), [0, 5]);
    codecs.insert(&mut world, first, "hunts", json!(parent)).unwrap();
    assert_eq!(hunters(&world, parent), [first]);
}

#[test]
fn an_insert_that_cannot_be_made_says_why_and_changes_nothing() {
    let (codecs, (mut world, [parent, first, _])) = (codecs(), family());
    let mut refuse = |entity, name, value| {
        refusal(&codecs, &mut world, |world| codecs.insert(world, entity, name, value))
    };
    assert_matches!(refuse(first, "gold", json!(1)), SnapshotError::UnknownName { .. });
    assert_says(&refuse(first, "a", json!("many")), &["`a`", "many", "u32"]);
    assert_matches!(
        refuse(Entity::DEAD, "name", json!("Al")),
        SnapshotError::World(Error::NoSuchEntity { .. })
    );
    assert_matches!(
        refuse(first, "hunts", json!(Entity::DEAD)),
        SnapshotError::World(Error::DeadTarget { .. })
    );
    assert_matches!(
        refuse(parent, "warpweft.child_of", json!(first)),
        SnapshotError::World(Error::OwnAncestor { .. })
    );
}

#[test]
fn a_get_that_finds_nothing_says_why() {
    let (codecs, mut world) = (codecs(), strict_world());
    let [bare, gone] = [world.spawn(()), world.spawn(A(0))];
    world.despawn(gone).unwrap();
    world.spawn(A(1));
    for name in ["a", "b"] {
        let error = get(&codecs, &world, bare, name).unwrap_err();
        assert_says(&error, &[&format!("`{name}`"), &bare.to_string()]);
    }
    assert_matches!(get(&codecs, &world, bare, "c"), Err(SnapshotError::UnknownName { .. }));
    assert_matches!(
        get(&codecs, &world, gone, "a"),
        Err(SnapshotError::World(Error::NoSuchEntity { .. }))
    );
}

#[test]
fn an_entitys_components_lead_to_the_names_of_their_codecs() {
    let (codecs, mut world) = (codecs(), strict_world());
    let hero = world.spawn((A(0), Id(0), Level(0)));
    let keys = world.components_of(hero).unwrap();
    let names = keys.iter().map(|key| codecs.name_of(&world, key)).collect();
    assert_eq!(sorted(names), [None, Some("a"), Some("level")]);
    assert!(keys.iter().all(|key| codecs.name_of(&World::new(), key).is_none()));
}
