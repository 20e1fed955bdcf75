//! `Added` and `Changed`.

use super::stored::*;

fn tracked(count: u32) -> (World, Vec<Entity>, Watch<Changed<A>>) {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, count);
    let changed = Watch::caught_up(&mut world);
    (world, all, changed)
}

#[test]
fn tracking_takes_no_memory_until_a_query_names_it() {
    let mut world = strict_world();
    spawn_numbered(&mut world, 1000);
    let untracked = world.stats().bytes;
    world.query_mut::<Mut<A>>().unwrap().for_each(|mut a| a.0 += 1);
    Watch::<With<A>>::caught_up(&mut world);
    assert_eq!(world.stats().bytes, untracked);
    Watch::<Changed<A>>::new(&mut world);
    assert!(world.stats().bytes > untracked);
}

#[test]
fn a_new_reader_sees_everything_once() {
    let (mut world, ..) = tracked(3);
    let (mut changed, mut added) =
        (Watch::<Changed<A>>::new(&mut world), Watch::<Added<A>>::new(&mut world));
    assert_eq!([changed.ids(&world), added.ids(&world)], [[0, 1, 2]; 2]);
    assert_eq!([changed.ids(&world), added.ids(&world)], [NONE; 2]);
    assert_eq!([ids::<Changed<A>>(&world), ids::<Added<Id>>(&world)], [[0, 1, 2]; 2]);
}

#[test]
fn every_way_to_spawn_counts_as_added_and_changed() {
    for birth in Birth::all() {
        let (mut world, _, mut changed) = tracked(0);
        let mut added = Watch::<Added<A>>::caught_up(&mut world);
        birth.spawn(&mut world, (0..70).map(A));
        assert_eq!(
            [added.ids(&world), changed.ids(&world)],
            [Vec::from_iter(0..70), Vec::from_iter(0..70)]
        );
    }
}

#[test]
fn replacing_is_a_change_and_adding_again_is_an_addition() {
    for route in Route::all() {
        let (mut world, all, mut changed) = tracked(4);
        let mut added = Watch::<Added<A>>::caught_up(&mut world);
        route.insert(&mut world, &all[..2], A(9));
        assert_eq!((changed.ids(&world), added.ids(&world)), (vec![0, 1], vec![]));
        route.remove::<A>(&mut world, &all[2..]);
        route.insert(&mut world, &all[2..], A(9));
        assert_eq!([changed.ids(&world), added.ids(&world)], [[2, 3]; 2]);
    }
}

#[test]
fn marks_travel_with_rows_that_move_and_moving_marks_nothing() {
    for route in Route::all() {
        let (mut world, all, mut changed) = tracked(200);
        [5, 199].iter().for_each(|&at| _ = world.get_mut::<A>(all[at]));
        route.despawn(&mut world, &all[..3]);
        let rest = matching::<()>(&world);
        route.insert(&mut world, &rest, Red);
        route.remove::<Red>(&mut world, &rest[..100]);
        assert_eq!(sorted(changed.ids(&world)), [5, 199]);
    }
}

#[test]
fn a_mutable_reference_marks_exactly_the_rows_that_it_is_yielded_for() {
    type Rows<'w> = Query<'w, (&'static Id, &'static mut A), Without<Flag>>;
    let walks: [(fn(Rows, &[Entity]), &[u32]); 9] = [
        (|mut rows, _| rows.for_each(|_| {}), &[0, 2, 3]),
        (|mut rows, _| rows.for_each_wide(|_| {}), &[0, 2, 3]),
        (|mut rows, _| rows.par().for_each(|_| {}), &[0, 2, 3]),
        (|mut rows, _| rows.iter_mut().for_each(|_| {}), &[0, 2, 3]),
        (|mut rows, _| _ = rows.iter_mut().next(), &[0]),
        (|mut rows, all| _ = rows.get_mut(all[2]), &[2]),
        (|mut rows, all| _ = rows.get_many_mut([all[3], all[0]]), &[0, 3]),
        (|mut rows, all| _ = rows.get_many_mut([all[3], all[1]]), &[]),
        (|rows, all| _ = (rows.iter().count(), rows.get(all[0]), rows.count()), &[]),
    ];
    let (mut world, all, mut changed) = tracked(4);
    world.insert(all[1], Flag).unwrap();
    for (walk, expected) in walks {
        walk(world.query_filtered_mut().unwrap(), &all);
        assert_eq!(changed.ids(&world), expected);
    }
    world.query_mut::<&mut A>().unwrap().iter_mut().nth(1);
    assert_eq!(changed.ids(&world), [0, 1]);
}

#[test]
fn a_slice_marks_only_its_stretch() {
    let mut world = strict_world();
    let all = spawn_ids(&mut world, 200);
    let mut changed = Watch::<Changed<Id>>::caught_up(&mut world);
    Route::Direct.insert(&mut world, &all[60..130], Tag);
    world.query_filtered_mut::<&mut Id, With<Tag>>().unwrap().for_each_slice(|_| {});
    assert_eq!(changed.ids(&world), Vec::from_iter(60..130));
}

#[test]
fn an_optional_write_marks_only_where_all_of_it_is_present() {
    let (mut world, all, mut changed) = tracked(3);
    world.insert(all[1], B(0)).unwrap();
    world.query_mut::<Option<(&mut A, &B)>>().unwrap().for_each(|_| {});
    assert_eq!(changed.ids(&world), [1]);
}

#[test]
fn mut_marks_only_when_written_and_set_if_neq_only_when_different() {
    let (mut world, _, mut changed) = tracked(4);
    world.query_mut::<Mut<A>>().unwrap().for_each(|mut a| match a.0 {
        1 => a.0 = 1,
        2 => assert!(!a.set_if_neq(A(2))),
        3 => assert!(a.set_if_neq(A(9))),
        _ => {}
    });
    assert_eq!((changed.ids(&world), values(&world)), (vec![1, 3], vec![0, 1, 2, 9]));
}

#[test]
fn readers_keep_their_own_places() {
    let (mut world, all, mut prompt) = tracked(3);
    let mut lagging = Watch::<Or<(Changed<A>, Added<B>)>>::caught_up(&mut world);
    world.get_mut::<A>(all[0]).unwrap();
    assert_eq!(prompt.ids(&world), [0]);
    world.insert(all[2], B(0)).unwrap();
    assert_eq!((prompt.ids(&world), lagging.ids(&world)), (vec![], vec![0, 2]));
}

#[test]
fn systems_before_and_after_a_writer_see_its_change_once_and_it_does_not() {
    fn read(rows: Query<&Id, Changed<A>>, log: Res<Log<usize>>) {
        log.push(rows.count());
    }
    fn write(mut rows: Query<&mut A, Changed<A>>, log: Res<Log<usize>>) {
        log.push(rows.iter_mut().count());
    }
    let (mut world, ..) = tracked(2);
    let log = Log::<usize>::of(&mut world);
    world.add_system(read).add_system(write).add_system(read);
    for expected in [[2, 2, 2], [2, 0, 0], [0, 0, 0]] {
        step(&mut world);
        assert_eq!(log.take(), expected);
    }
}

#[test]
fn a_system_that_was_off_sees_the_changes_made_meanwhile() {
    let (mut world, all, _) = tracked(3);
    let log = Log::<u32>::of(&mut world);
    let read =
        |mut rows: Query<&Id, Changed<A>>, log: Res<Log<u32>>| rows.for_each(|id| log.push(id.0));
    world.add_system(read.run_if(|off: Option<Res<Score>>| off.is_none()));
    step(&mut world);
    world.insert_resource(Score(0));
    world.commands().insert(all[1], A(0));
    (0..3).for_each(|_| step(&mut world));
    world.remove_resource::<Score>().unwrap();
    step(&mut world);
    assert_eq!(log.take(), [0, 1, 2, 1]);
}

#[test]
fn a_stale_handle_does_not_mark_the_new_owner_of_its_slot() {
    let (mut world, all, mut changed) = tracked(1);
    world.despawn(all[0]).unwrap();
    spawn_numbered(&mut world, 1);
    assert_eq!(changed.ids(&world), [0]);
    assert!(world.get_mut::<A>(all[0]).is_err());
    assert_eq!(changed.ids(&world), NONE);
}
