//! Adding a snapshot's entities to a world's own.

use super::stored::*;

#[test]
fn fault_29_live_references_are_remapped_and_recycled_dead_and_unsaved_ones_are_dead() {
    let (codecs, mut source) = (codecs(), strict_world());
    let [recycled, dead, unsaved, live] = [(); 4].map(|()| source.spawn(()));
    source.despawn(recycled).unwrap();
    let heir = source.spawn(());
    assert_eq!(heir.index(), recycled.index());
    let archers = [live, heir, recycled, dead, unsaved].map(|target| source.spawn(Aim(target)));
    source.despawn(dead).unwrap();
    let saving = codecs.save_entities(&source, archers.into_iter().chain([live, heir])).unwrap();

    for snapshot in read_each_way(&codecs, &saving) {
        // Each of the saved handles is of a living entity here, but for the heir's.
        let mut world = strict_world();
        (0..20).for_each(|n| _ = world.spawn(A(n)));
        let new = world.merge(snapshot.unwrap()).unwrap();
        let aims = archers.map(|archer| world.get::<Aim>(new[&archer]).unwrap().0);
        assert_eq!(aims, [new[&live], new[&heir], Entity::DEAD, Entity::DEAD, Entity::DEAD]);
        assert_eq!((new.len(), world.len()), (7, 27));
        assert!(!world.contains(Entity::DEAD));
    }
}

#[test]
fn a_busy_world_keeps_its_own_entities_and_gains_a_mapped_copy_of_the_others() {
    let (source, mut world, own) = (busy_world(1), busy_world(2), busy_world(2));
    let new = world.merge(snapshot_of(&codecs(), &source)).unwrap();
    assert_eq!(world.len(), own.len() + source.len());
    assert!(new.values().all(|&entity| !own.contains(entity)));

    let describe = |world: &World, entity, map: &dyn Fn(Entity) -> Entity| {
        let values = (world.get::<A>(entity).ok(), world.get::<B>(entity).ok());
        let others = (world.get::<Name>(entity).ok(), world.get::<Level>(entity).ok());
        let aim = world.get::<Aim>(entity).ok().map(|aim| map(aim.0));
        let back = [children(world, entity), hunters(world, entity)];
        let back = back.map(|list| list.into_iter().map(map).collect::<Vec<_>>());
        format!("{:?}", (values, others, aim, back, world.has::<Disabled>(entity)))
    };
    for entity in matching::<EvenDisabled>(&own) {
        assert_eq!(describe(&world, entity, &|same| same), describe(&own, entity, &|same| same));
    }
    let map = |old| new.get(&old).copied().unwrap_or(Entity::DEAD);
    for old in matching::<EvenDisabled>(&source) {
        assert_eq!(describe(&world, new[&old], &|same| same), describe(&source, old, &map));
    }
}

#[test]
fn merged_rows_come_after_the_worlds_own_and_alone_count_as_added() {
    let mut world = strict_world();
    let own = [0, 1].map(|n| world.spawn(A(n)));
    world.set_step(5);
    let snapshot = snapshot_of(&codecs(), &world);
    world.set_step(6);
    let mut added = CachedQuery::<Entity, Added<A>>::new(&mut world).unwrap();
    assert_eq!(added.query(&world).unwrap().count(), 2);
    let new = world.merge(snapshot).unwrap();
    let copies = own.map(|old| new[&old]);
    assert_eq!(matching::<With<A>>(&world), [own, copies].concat());
    assert_eq!(added.query(&world).unwrap().iter().collect::<Vec<_>>(), copies);
    assert_eq!(world.step(), 6);
}

#[test]
fn observers_get_on_add_once_everything_is_there() {
    let (mut source, mut world) = (strict_world(), strict_world());
    let parent = source.spawn(A(1));
    source.spawn((B(2), ChildOf(parent)));
    source.insert_resource(Gold(3));
    let log = Log::<u32>::of(&mut world);
    world.on(|added: &OnAdd<A>, world| {
        let child = children(world, added.entity)[0];
        let seen = world.get::<B>(child).unwrap().0 * 10 + world.resource::<Gold>().unwrap().0;
        Log::of(world).push(seen);
    });
    world.on(|_: &OnAdd<B>, world| Log::of(world).push(0u32));
    world.merge(snapshot_of(&codecs(), &source)).unwrap();
    assert_eq!(log.take(), [23, 0]);
}

#[test]
fn an_observer_may_despawn_what_has_just_been_merged() {
    let mut world = strict_world();
    world.on(|_: &OnAdd<A>, world| world.clear());
    let new = world.merge(snapshot_of(&codecs(), &busy_world(1))).unwrap();
    assert!(!new.is_empty() && world.is_empty());
    assert_eq!(world.stats().failures, 0);
}

#[test]
fn a_merge_takes_no_id_that_a_pending_command_has_reserved() {
    let mut world = busy_world(1);
    let reserved = [(); 9].map(|()| world.commands().spawn(Id(7)));
    let new = world.merge(snapshot_of(&codecs(), &busy_world(2))).unwrap();
    world.flush().unwrap();
    assert_eq!(matching::<With<Id>>(&world), reserved);
    assert!(new.values().all(|&entity| world.contains(entity) && !world.has::<Id>(entity)));
}

#[test]
fn the_simulation_may_merge_and_the_presentation_may_not() {
    let merge = |world: &mut World| {
        let outcome = world.merge(snapshot_of(&codecs(), &family().0));
        Log::of(world).push(outcome.map(|new| new.len()));
    };
    let (mut world, mut schedule) = (strict_world(), step_and_draw());
    let log = Log::<Result<usize, SnapshotError>>::of(&mut world);
    schedule.add_system("step", merge).add_system("draw", merge).run(&mut world).unwrap();
    assert_matches!(
        &log.take()[..],
        [Ok(3), Err(SnapshotError::World(Error::NotForPresentation { .. }))]
    );
    assert_eq!(world.len(), 3);
}
