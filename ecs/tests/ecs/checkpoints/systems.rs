//! The state of systems, events and observers.

use super::stored::*;

fn count(mut runs: Local<u32>, log: Res<Log<u32>>) {
    *runs += 1;
    log.push(*runs);
}

fn read(mut pings: EventReader<Ping>, log: Res<Log<u32>>) {
    pings.read().for_each(|ping| log.push(ping.0));
}

/// What a step logs.
fn stepped(world: &mut World) -> Vec<u32> {
    step(world);
    Log::of(world).take()
}

fn logging_world() -> World {
    let mut world = strict_world();
    Log::<u32>::of(&mut world);
    world
}

#[test]
fn change_ticks_roll_back_with_each_readers_last_run() {
    let mut world = logging_world();
    let all = spawn_numbered(&mut world, 130);
    world.add_system(|changed: Query<&Id, Changed<A>>, log: Res<Log<u32>>| {
        changed.iter().for_each(|id| log.push(id.0));
    });
    world.add_system(|added: Query<&Id, Added<A>>, log: Res<Log<u32>>| {
        added.iter().for_each(|id| log.push(1000 + id.0));
    });
    stepped(&mut world);
    world.get_mut::<A>(all[70]).unwrap();
    world.spawn((Id(500), A(0)));
    let before = world.checkpoint().unwrap();
    for stray in [1, 129] {
        assert_eq!(stepped(&mut world), [70, 500, 1500]);
        assert_eq!(stepped(&mut world), NONE);
        world.get_mut::<A>(all[stray]).unwrap();
        world.despawn(all[0]).unwrap();
        world.restore(&before).unwrap();
    }
    world.get_mut::<A>(all[2]).unwrap();
    assert_eq!(stepped(&mut world), [2, 70, 500, 1500]);
}

#[test]
fn a_resources_ticks_roll_back() {
    let mut world = logging_world();
    world.insert_resource(Score(0));
    world.add_system(|score: Res<Score>, log: Res<Log<u32>>| {
        log.push(u32::from(score.is_added()) * 10 + u32::from(score.is_changed()));
    });
    let new = world.checkpoint().unwrap();
    assert_eq!(stepped(&mut world), [11]);
    let seen = world.checkpoint().unwrap();
    world.insert_resource(Score(1));
    let written = world.checkpoint().unwrap();
    for (checkpoint, expected) in [(&seen, 0), (&new, 11), (&written, 1), (&seen, 0)] {
        world.remove_resource::<Score>().unwrap();
        world.restore(checkpoint).unwrap();
        assert_eq!(stepped(&mut world), [expected]);
    }
}

#[test]
fn the_locals_of_systems_conditions_and_sets_roll_back_and_a_scratch_does_not() {
    let every = |n: u32| {
        move |mut runs: Local<u32>| {
            *runs += 1;
            runs.is_multiple_of(n)
        }
    };
    let mut world = logging_world();
    world.add_set(Set::new("slow").run_if(every(2)));
    world.add_system(count.run_if(every(3)).in_set("slow"));
    (0..9).for_each(|_| _ = stepped(&mut world));
    let before = world.checkpoint().unwrap();
    for _ in 0..2 {
        assert_eq!([(); 4].map(|()| stepped(&mut world)), [vec![], vec![], vec![2], vec![]]);
        world.restore(&before).unwrap();
    }

    let mut world = logging_world();
    world.add_system(|mut buffer: Scratch<Vec<u8>>, log: Res<Log<u32>>| {
        buffer.push(0);
        log.push(buffer.len() as u32);
    });
    let before = world.checkpoint().unwrap();
    stepped(&mut world);
    world.restore(&before).unwrap();
    assert_eq!(stepped(&mut world), [2]);
}

#[test]
fn enabled_flags_roll_back_with_the_backlog_that_goes_with_them() {
    let mut world = logging_world();
    world.add_system(read);
    world.send(Ping(1));
    world.publish_events().unwrap();
    let on = world.checkpoint().unwrap();
    world.set_system_enabled(read, false).unwrap();
    let off = world.checkpoint().unwrap();
    for (checkpoint, enabled) in [(&on, true), (&off, false), (&on, true), (&off, false)] {
        world.restore(checkpoint).unwrap();
        for number in [2, 3] {
            world.send(Ping(number));
            world.publish_events().unwrap();
        }
        assert_eq!(stepped(&mut world), if enabled { &[1, 2, 3][..] } else { &[] });
    }
    world.set_system_enabled(read, true).unwrap();
    assert_eq!(stepped(&mut world), NONE);
}

#[test]
fn published_and_pending_events_and_every_cursor_roll_back() {
    let mut world = logging_world();
    world.add_system(read);
    let mut slow = EventCursor::<Ping>::new(&mut world);
    for number in 0..3 {
        world.send(Ping(number));
        stepped(&mut world);
    }
    assert_eq!(slow.reader(&world).unwrap().read().next(), Some(&Ping(0)));
    world.send(Ping(3));
    let before = world.checkpoint().unwrap();
    for _ in 0..3 {
        assert_eq!([(); 3].map(|()| stepped(&mut world)), [vec![2], vec![3], vec![]]);
        assert_eq!(pings(&mut slow, &world), [1, 2, 3]);
        world.send(Ping(9));
        stepped(&mut world);
        world.send(Ping(10));
        world.restore(&before).unwrap();
    }
}

#[test]
fn the_count_of_missed_events_rolls_back() {
    let mut world = lenient_world();
    world.set_event_capacity::<Ping>(2);
    let mut cursor = EventCursor::<Ping>::new(&mut world);
    (0..5).for_each(|n| world.send(Ping(n)));
    world.publish_events().unwrap();
    let before = world.checkpoint().unwrap();
    for _ in 0..2 {
        assert_eq!(cursor.reader(&world).unwrap().take_missed(), 3);
        assert_eq!(pings(&mut cursor, &world), [3, 4]);
        world.restore(&before).unwrap();
    }
}

#[test]
fn a_channel_first_made_in_a_discarded_future_is_emptied_and_a_left_out_one_is_not() {
    #[derive(Event)]
    #[event(left_out)]
    struct Click;

    let mut world = strict_world();
    let before = world.checkpoint().unwrap();
    let mut cursor = EventCursor::<Ping>::new(&mut world);
    let mut clicks = EventCursor::<Click>::new(&mut world);
    world.send(Ping(1));
    world.send(Click);
    world.publish_events().unwrap();
    world.send(Ping(2));
    world.send(Click);
    world.restore(&before).unwrap();
    world.send(Ping(3));
    world.publish_events().unwrap();
    assert_eq!(pings(&mut cursor, &world), [3]);
    assert_eq!(clicks.reader(&world).unwrap().len(), 2);
}

#[test]
fn a_system_added_since_starts_afresh_and_one_removed_since_stays_so() {
    let mut world = logging_world();
    world.add_system(read);
    world.send(Ping(50));
    world.publish_events().unwrap();
    let before = world.checkpoint().unwrap();
    world.remove_system(read).unwrap();
    world.add_system(count);
    assert_eq!([stepped(&mut world), stepped(&mut world)], [[1], [2]]);
    world.set_system_enabled(count, false).unwrap();
    world.restore(&before).unwrap();
    assert_eq!(stepped(&mut world), [1]);
}

#[test]
fn a_schedule_that_replaces_another_does_not_inherit_its_locals() {
    let mut world = logging_world();
    let counting = || {
        let mut schedule = step_and_draw();
        schedule.add_system("step", count);
        schedule
    };
    let mut old = counting();
    (0..3).for_each(|_| old.run(&mut world).unwrap());
    let before = world.checkpoint().unwrap();
    drop(old);
    let mut new = counting();
    new.run(&mut world).unwrap();
    world.restore(&before).unwrap();
    new.run(&mut world).unwrap();
    assert_eq!(Log::<u32>::of(&mut world).take(), [1, 2, 3, 1, 1]);
}

#[test]
fn which_observers_are_present_rolls_back_and_a_restore_calls_none() {
    let mut world = strict_world();
    let log = Log::<&str>::of(&mut world);
    let note = |word| move |world: &mut World| Log::of(world).push(word);
    let old = world.on(move |_: &OnAdd<A>, world| note("old")(world));
    let doomed = world.spawn(B(0));
    let before = world.checkpoint().unwrap();
    world.off(old);
    world.despawn(doomed).unwrap();
    world.spawn(A(0));
    world.on(move |_: &OnAdd<B>, world| note("add")(world));
    world.on(move |_: &OnRemove<A>, world| note("remove")(world));
    let after = world.checkpoint().unwrap();

    for (checkpoint, expected) in [(&before, &["old"][..]), (&after, &["add", "remove"])] {
        world.restore(checkpoint).unwrap();
        assert_eq!(log.take(), [""; 0]);
        let entity = world.spawn((A(1), B(1)));
        world.despawn(entity).unwrap();
        assert_eq!(log.take(), expected);
    }
}

/// A game that uses ids, order, ticks, events, locals, links and observers to decide what to do.
fn busy_game(threads: Threads) -> World {
    fn stir(all: Query<Entity, With<Id>>, mut dice: ResMut<Dice>, mut commands: Commands) {
        for entity in &all {
            match dice.below(14) {
                0 | 1 => commands.despawn(entity),
                2 => commands.insert(entity, (Red, A(entity.index()))),
                3 => commands.insert(entity, (Blue, Flag)),
                4 => commands.remove::<(Red, Flag)>(entity),
                5 => commands.insert(entity, B(1)),
                6 => commands.run(move |world| _ = world.try_spawn((Id(1), A(0), ChildOf(entity)))),
                _ => {}
            }
        }
        (0..3).for_each(|n| _ = commands.spawn((Id(n), A(n))));
    }
    fn tell(changed: Query<&A, Changed<A>>, mut pings: EventWriter<Ping>) {
        pings.send_batch(changed.iter().map(|a| Ping(a.0)));
    }
    fn hear(
        mut pings: EventReader<Ping>,
        mut lost: EventReader<Removed<B>>,
        mut flagged: Query<&mut A, With<Flag>>,
        mut sum: Local<u32>,
    ) {
        let heard = pings.read().map(|ping| ping.0).chain(lost.read().map(|b| b.entity.index()));
        *sum = heard.fold(*sum, |sum, n| sum.wrapping_mul(31).wrapping_add(n));
        flagged.iter_mut().zip(0..).for_each(|(a, n)| a.0 = sum.wrapping_add(n));
    }
    let mut world = lenient_world();
    world.set_threads(threads);
    world.insert_resource(Dice(1));
    world.on(|gone: &OnRemove<Red>, world| world.send(Ping(gone.entity.generation())));
    world.add_system(stir).add_system(tell).add_system(hear);
    world
}

#[test]
fn a_run_that_keeps_straying_and_coming_back_equals_one_that_never_left() {
    let (mut straight, mut winding) = (busy_game(Threads::single()), busy_game(eager_threads(2)));
    let (mut dice, mut checkpoint) = (Dice(2), Checkpoint::whole());
    for _ in 0..80 {
        winding.checkpoint_into(&mut checkpoint).unwrap();
        winding.insert_resource(Dice(dice.below(1 << 30) as u64));
        (0..dice.below(5)).for_each(|_| step(&mut winding));
        winding.restore(&checkpoint).unwrap();
        step(&mut winding);
        step(&mut straight);
        assert_eq!(contents(&winding), contents(&straight));
        assert_eq!(winding.checksum(), straight.checksum());
    }
    assert!(straight.len() > 5 && straight.stats().tables > 5);
}
