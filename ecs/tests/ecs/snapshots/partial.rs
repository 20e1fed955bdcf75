//! Snapshots of only some entities.

use super::stored::*;

fn some(world: &World, entities: impl IntoIterator<Item = Entity>) -> [Snapshot; 3] {
    let codecs = codecs();
    read_each_way(&codecs, &codecs.save_entities(world, entities).unwrap()).map(Result::unwrap)
}

#[test]
fn it_holds_each_listed_entity_once_and_none_of_their_descendants() {
    let (mut world, [parent, ..]) = family();
    world.insert(parent, A(4)).unwrap();
    for snapshot in some(&world, [parent, parent]) {
        assert_eq!(snapshot.entities(), [parent]);
        let copy = loaded(snapshot);
        assert_eq!(all::<A>(&copy), [(parent, A(4))]);
        assert!(copy.len() == 1 && !copy.has::<Children>(parent));
    }
}

#[test]
fn a_link_out_of_the_list_is_left_off_and_any_other_handle_loads_dead() {
    let mut world = strict_world();
    let [outside, inside] = [(); 2].map(|()| world.spawn(()));
    let [stray, kept] = [outside, inside].map(|to| world.spawn((ChildOf(to), Hunts(to), Aim(to))));
    for snapshot in some(&world, [inside, stray, kept]) {
        let mut copy = loaded(snapshot);
        assert_eq!(all::<ChildOf>(&copy), [(kept, ChildOf(inside))]);
        assert_eq!(all::<Hunts>(&copy), [(kept, Hunts(inside))]);
        let aims = [stray, kept].map(|entity| copy.get::<Aim>(entity).unwrap().0);
        assert_eq!(aims, [Entity::DEAD, inside]);
        assert_eq!([(); 2].map(|()| copy.spawn(()).index()), [0, 4]);
    }
}

#[test]
fn it_has_no_resources_unless_they_are_asked_for() {
    let (codecs, (mut source, [parent, first, _])) = (codecs(), family());
    source.insert_resource(Leader(first));
    let mut world = strict_world();
    world.insert_resource(Gold(1));
    world.set_step(8);
    let saving = codecs.save_entities(&source, [parent]).unwrap();
    world.load(codecs.read(&saving.to_bytes().unwrap()).unwrap()).unwrap();
    assert_eq!((world.resource::<Gold>().unwrap(), world.step()), (&Gold(1), 8));

    let saving = saving.with_resources().unwrap().with_resources().unwrap();
    world.load(codecs.read(&saving.to_bytes().unwrap()).unwrap()).unwrap();
    assert_eq!(world.resource::<Gold>().unwrap(), &Gold(250));
    assert_eq!(world.resource::<Leader>().unwrap(), &Leader(Entity::DEAD));
}

#[test]
fn the_bytes_do_not_depend_on_the_order_of_the_list() {
    let (codecs, world) = (codecs(), busy_world(1));
    let chosen: Vec<_> = matching::<EvenDisabled>(&world).into_iter().step_by(2).collect();
    let bytes = |list: Vec<_>| codecs.save_entities(&world, list).unwrap().to_bytes().unwrap();
    assert_eq!(bytes(chosen.iter().rev().copied().collect()), bytes(chosen));
}

#[test]
fn listing_every_entity_keeps_every_value_and_link() {
    let world = busy_world(2);
    for copy in some(&world, matching::<EvenDisabled>(&world)).map(loaded) {
        assert_eq!(copy.stats().rows, world.stats().rows);
        for entity in matching::<EvenDisabled>(&world) {
            assert_eq!(copy.get::<A>(entity).ok(), world.get::<A>(entity).ok());
            assert_eq!(copy.get::<Name>(entity).ok(), world.get::<Name>(entity).ok());
            assert_eq!(children(&copy, entity), children(&world, entity));
            assert_eq!(hunters(&copy, entity), hunters(&world, entity));
        }
    }
}

#[test]
fn one_file_can_be_merged_many_times() {
    let (mut world, [parent, first, second]) = family();
    for snapshot in some(&world, [parent, second]) {
        let new = world.merge(snapshot).unwrap();
        assert_eq!(children(&world, new[&parent]), [new[&second]]);
    }
    assert_eq!((world.len(), children(&world, parent)), (9, vec![first, second]));
}

#[test]
fn an_empty_list_merges_as_nothing_and_a_dead_entity_is_refused() {
    let (mut world, [_, first, _]) = family();
    assert_eq!(some(&world, []).map(|snapshot| world.merge(snapshot).unwrap().len()), [0; 3]);
    world.despawn(first).unwrap();
    assert_matches!(
        codecs().save_entities(&world, [first]),
        Err(SnapshotError::World(Error::NoSuchEntity { entity })) if entity == first
    );
}
