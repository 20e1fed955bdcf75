//! Rollback, observers and relations.

use super::stored::*;

#[test]
fn fault_27_a_spawn_after_a_restore_gets_the_id_of_the_discarded_spawn() {
    for birth in Birth::all() {
        let mut world = strict_world();
        let earlier = [(); 5].map(|()| world.spawn(B(0)));
        [3, 0].into_iter().for_each(|at| world.despawn(earlier[at]).unwrap());
        let before = world.checkpoint().unwrap();
        let discarded = birth.spawn(&mut world, (0..4).map(A));
        world.clear();
        world.restore(&before).unwrap();
        assert_eq!(birth.spawn(&mut world, (0..4).map(A)), discarded);
    }
}

#[test]
fn fault_30_an_add_observer_can_spawn_during_a_batch_spawn() {
    for birth in Birth::all() {
        let mut world = strict_world();
        world.on(|added: &OnAdd<A>, world| {
            let number = world.get::<A>(added.entity)?.0;
            world.spawn_batch([B(number), B(number)]).map(drop)
        });
        let all = birth.spawn(&mut world, (0..100).map(A));
        assert!(all.iter().map(|&entity| world.get::<A>(entity).unwrap().0).eq(0..100));
        assert!(world.query::<&B>().iter().map(|b| b.0).eq((0..200).map(|n| n / 2)));
        assert_eq!(world.len(), 300);
    }
}

#[test]
fn fault_31_the_observers_of_despawned_children_can_still_read_the_parent() {
    for route in Route::all() {
        let mut world = strict_world();
        let log = Log::<u32>::of(&mut world);
        world.on(|gone: &OnRemove<ChildOf>, world| {
            let number = world.get::<A>(gone.old.0)?.0;
            Log::of(world).push(number);
            Ok::<_, Error>(())
        });
        let root = world.spawn(A(0));
        let [first, _] = [1, 2].map(|n| world.spawn((A(n), ChildOf(root))));
        world.spawn(ChildOf(first));
        route.despawn(&mut world, &[root]);
        assert_eq!((log.take(), world.len(), world.stats().failures), (vec![0, 1, 0], 0, 0));
    }
}

#[test]
fn fault_35_a_once_observer_that_fired_in_a_discarded_future_fires_again() {
    for birth in Birth::all() {
        let mut world = strict_world();
        world.insert_resource(Score(0));
        world.once(|_: &OnAdd<A>, world| world.resource_mut::<Score>().map(|score| score.0 += 1));
        for before in [world.checkpoint().unwrap(), scoped(&mut world)] {
            for _ in 0..2 {
                birth.spawn(&mut world, [A(0), A(1)]);
                assert_eq!(world.resource::<Score>().unwrap(), &Score(1));
                world.restore(&before).unwrap();
            }
        }
    }
}

#[test]
fn fault_36_an_event_only_of_the_replay_is_delivered_and_one_only_of_the_future_cancelled() {
    let (mut world, mut schedule) = (strict_world(), step_and_draw());
    let log = Log::<(&str, u32)>::of(&mut world);
    schedule.add_system("step", |all: Query<&A>, mut pings: EventWriter<Ping>| {
        pings.send_batch(all.iter().map(|a| Ping(a.0)));
    });
    schedule.add_system(
        "draw",
        |mut pings: EventReader<Ping>, log: Res<Log<(&'static str, u32)>>| {
            pings.cancelled().for_each(|(_, ping)| log.push(("cancelled", ping.0)));
            pings.read().for_each(|ping| log.push(("heard", ping.0)));
        },
    );
    schedule.prepare(&mut world).unwrap();
    let before = scoped(&mut world);
    let mut replay = |numbers: [u32; 2]| {
        world.restore(&before).unwrap();
        world.spawn_batch(numbers.map(A)).unwrap();
        schedule.run(&mut world).unwrap();
        log.take()
    };
    assert_eq!(replay([1, 2]), [("heard", 1), ("heard", 2)]);
    assert_eq!(replay([3, 1]), [("cancelled", 2), ("heard", 3)]);
    assert_eq!(replay([3, 1]), []);
}

#[test]
fn fault_37_a_revived_entity_is_listed_so_that_its_left_out_sprite_can_be_rebuilt() {
    for route in Route::all() {
        let mut world = strict_world();
        let all = [0, 1].map(|n| world.spawn((A(n), Sprite(n))));
        let before = scoped(&mut world);
        route.despawn(&mut world, &all[..1]);
        let successor = world.spawn(Sprite(9));
        assert_eq!(successor.index(), all[0].index());

        let restored = world.restore(&before).unwrap();
        assert_eq!([restored.revived(), restored.removed()], [[all[0]], [successor]]);
        assert_eq!(matching::<(With<A>, Without<Sprite>)>(&world), restored.revived());
    }
}

#[test]
fn fault_38_a_restored_parent_agrees_with_children_that_hold_only_cosmetic_components() {
    components! {
        #[derive(Clone)]
        #[component(cosmetic)]
        struct Glow;
    }
    for route in Route::all() {
        let mut world = strict_world();
        let [parent, other] = [0, 1].map(|n| world.spawn(A(n)));
        let all = [(); 3].map(|()| world.spawn((Glow, ChildOf(parent))));
        let before = scoped(&mut world);
        route.insert(&mut world, &all[..1], ChildOf(other));
        world.spawn((Glow, ChildOf(parent)));
        route.despawn(&mut world, &[parent]);

        world.restore(&before).unwrap();
        assert_eq!(children(&world, parent), all);
        assert!(!world.has::<Children>(other));
        assert_eq!(matching::<With<Glow>>(&world), all);
        assert!(world.query::<&ChildOf>().iter().all(|link| link.0 == parent));
        world.despawn(parent).unwrap();
        assert_eq!(matching::<()>(&world), [other]);
    }
}
