//! Reading which entities have lost a component.

use super::stored::*;

fn lost(cursor: &mut EventCursor<Removed<A>>, world: &World) -> Vec<Entity> {
    cursor.reader(world).unwrap().read().map(|removed| removed.entity).collect()
}

fn log_losses(mut lost: EventReader<Removed<A>>, log: Res<Log<Entity>>) {
    lost.read().for_each(|removed| log.push(removed.entity));
}

#[test]
fn removals_and_despawns_are_read_once_and_in_order_by_any_route() {
    for route in Route::all() {
        let mut world = strict_world();
        let all = spawn_numbered(&mut world, 6);
        let mut cursor = EventCursor::new(&mut world);
        route.insert(&mut world, &all, A(9));
        route.remove::<B>(&mut world, &all);
        assert_eq!(lost(&mut cursor, &world), []);
        route.remove::<(A, B)>(&mut world, &all[4..]);
        route.despawn(&mut world, &all[4..]);
        route.despawn(&mut world, &all[..2]);
        assert_eq!(lost(&mut cursor, &world), [all[4], all[5], all[0], all[1]]);
        world.clear();
        assert_eq!(
            [lost(&mut cursor, &world), lost(&mut cursor, &world)],
            [&[all[3], all[2]][..], &[]]
        );
    }
}

#[test]
fn a_reader_gets_every_removal_since_it_last_ran_and_none_from_before_it_was_added() {
    let (mut world, mut schedule) = (strict_world(), Schedule::new());
    let (log, all) = (Log::<Entity>::of(&mut world), spawn_numbered(&mut world, 4));
    let mut early = EventCursor::new(&mut world);
    world.despawn(all[0]).unwrap();
    schedule.add_phase("busy").add_phase("rare").add_system("rare", log_losses);
    for &entity in &all[1..] {
        schedule.run_phase("busy", &mut world).unwrap();
        world.remove::<A>(entity).unwrap();
        world.insert(entity, A(0)).unwrap();
    }
    schedule.run_phase("rare", &mut world).unwrap();
    assert_eq!((log.take(), lost(&mut early, &world)), (all[1..].to_vec(), all));
}

#[test]
fn a_later_system_of_the_same_phase_reads_a_direct_removal() {
    let mut world = strict_world();
    let (log, all) = (Log::<Entity>::of(&mut world), spawn_numbered(&mut world, 2));
    world.add_system(|world: &mut World| _ = world.despawn_where::<()>()).add_system(log_losses);
    step(&mut world);
    assert_eq!(log.take(), all);
}

#[test]
fn a_restore_makes_no_removals_and_brings_back_those_that_were_unread() {
    let mut world = strict_world();
    let (log, all) = (Log::<Entity>::of(&mut world), spawn_numbered(&mut world, 2));
    world.add_system(log_losses);
    world.despawn(all[0]).unwrap();
    let before = world.checkpoint().unwrap();
    for _ in 0..2 {
        step(&mut world);
        assert_eq!(log.take(), [all[0]]);
        world.spawn(A(0));
        world.remove::<A>(all[1]).unwrap();
        world.restore(&before).unwrap();
    }
}

#[test]
fn presentation_has_a_removal_cancelled_if_the_replay_does_not_make_it() {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 3);
    let mut cursor = EventCursor::<Removed<A>>::new(&mut world);
    let before = scoped(&mut world);
    [0, 1].into_iter().for_each(|at| world.despawn(all[at]).unwrap());
    assert_eq!(lost(&mut cursor, &world), all[..2]);
    world.restore(&before).unwrap();
    [2, 1].into_iter().for_each(|at| world.despawn(all[at]).unwrap());
    world.set_step(1);
    assert_eq!(lost(&mut cursor, &world), [all[2]]);
    assert!(cursor.reader(&world).unwrap().cancelled().map(|(_, it)| it.entity).eq([all[0]]));
}
