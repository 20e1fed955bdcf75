//! Parameters, run conditions, and a world's own list of systems.

use crate::fixtures::*;

#[test]
fn update_moves_bodies_by_the_time_step() {
    #[derive(Component)]
    struct Position(f32);
    #[derive(Component)]
    struct Velocity(f32);
    fn movement(mut bodies: Query<(&mut Position, &Velocity)>, dt: Res<DeltaTime>) {
        let dt = dt.seconds();
        bodies.for_each(|(position, velocity)| position.0 += velocity.0 * dt);
    }

    let mut world = World::new();
    let body = world.spawn((Position(0.0), Velocity(4.0)));
    world.add_system(movement);
    [0.5, 0.0, 0.25].into_iter().for_each(|dt| world.update(dt).unwrap());
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert_matches!(world.update(bad), Err(Error::InvalidDelta { .. }));
    }
    assert_eq!(world.get::<Position>(body).unwrap().0, 3.0);
}

fn count_runs(mut runs: Local<u32>, mut buffer: Scratch<Vec<u8>>, log: Res<Log<u32>>) {
    assert_eq!(buffer.capacity() > 0, *runs > 0);
    buffer.reserve(1);
    *runs += 1;
    log.push(*runs);
}

#[test]
fn local_and_scratch_last_between_runs_and_belong_to_one_system() {
    let mut world = strict_world();
    let log = Log::<u32>::of(&mut world);
    step(world.add_system(count_runs));
    step(world.add_system(count_runs));
    (0..2).for_each(|_| world.run_once(count_runs).unwrap());
    assert_eq!(log.take(), [1, 2, 1, 1, 1]);
}

#[test]
fn a_system_run_by_hand_flushes_publishes_and_returns_its_failure() {
    let mut world = lenient_world();
    let mut cursor = EventCursor::new(&mut world);
    let outcome = world.run_once(|mut commands: Commands, mut pings: EventWriter<Ping>| {
        commands.spawn(Id(1));
        pings.send(Ping(2));
        Err("late")
    });
    assert_matches!(outcome, Err(Error::Failed(report)) if report.error().to_string() == "late");
    assert_eq!((ids::<()>(&world), pings(&mut cursor, &world)), (vec![1], vec![2]));
}

#[test]
fn a_query_set_lends_overlapping_queries_in_turn() {
    let mut world = strict_world();
    spawn_ids(&mut world, 2);
    world.spawn((Id(10), Red));
    let follow = |mut set: QuerySet<(Query<&Id, With<Red>>, Query<&mut Id>, Query<&Id>)>| {
        let lead = set.q0().single().unwrap().0;
        set.q1().for_each(|id| id.0 += lead);
        assert_eq!(set.q2().iter().map(|id| id.0).sum::<u32>(), 41);
    };
    world.run_once(follow).unwrap();
    assert_eq!(ids::<()>(&world), [10, 11, 20]);
}

#[test]
fn parameters_that_could_alias_are_refused() {
    let mut world = strict_world();
    let outcomes = [
        world.run_once(|_: Res<Score>, _: Option<ResMut<Score>>| {}),
        world.run_once(|_: EventWriter<Ping>, _: EventWriter<Ping>| {}),
        world.run_once(|_: Outside<u8>, _: OutsideMut<u8>| {}),
        world.run_once(|_: Query<&mut Id>, _: Query<(), Changed<Id>>| {}),
        world.run_once(|_: Query<&Id>, _: QuerySet<(Query<&Red>, Query<&mut Id>)>| {}),
        world.run_once(|_: &mut World, _: &mut World| {}),
        world.run_once(|_: &mut World, _: Query<Entity>| {}),
        world.run_once(|_: Res<Score>, _: &mut World| {}),
        world.run_once(|_: &mut World, _: Commands| {}),
        world.run_once(|_: &mut World, _: EventReader<Ping>| {}),
        world.run_once(|_: EventWriter<Ping>, _: &mut World| {}),
    ];
    outcomes
        .into_iter()
        .for_each(|outcome| assert_matches!(outcome, Err(Error::ConflictingParameters { .. })));
}

#[test]
fn parameters_that_cannot_alias_are_accepted() {
    let mut world = strict_world();
    world
        .run_once(|mut a: Commands, mut b: Commands, _: EventReader<Ping>, _: EventWriter<Ping>| {
            assert_ne!(b.spawn(Id(1)), a.spawn(Id(0)));
        })
        .unwrap();
    world
        .run_once(|world: &mut World, queue: &mut CommandQueue, _: Local<u8>| {
            queue.spawn_anonymous(Id(3));
            world.spawn(Id(2));
        })
        .unwrap();
    assert_eq!(ids::<()>(&world), [0, 1, 2, 3]);
}

#[test]
fn a_faulty_system_stops_updates_until_it_is_removed() {
    let (mut world, log) = (strict_world(), Log::new());
    world.add_system(log.system("good")).add_system((|_: Query<(&mut Id, &Id)>| {}).named("bad"));
    (0..2).for_each(|_| assert_matches!(world.update(0.0), Err(Error::AliasedQuery { .. })));
    world.remove_system("bad").unwrap();
    step(&mut world);
    assert_eq!(log.take(), ["good"]);
}

#[test]
fn systems_are_disabled_and_removed_by_name_or_set() {
    let (mut world, log) = (strict_world(), Log::new());
    world
        .add_system(log.system("a").in_set("both"))
        .add_system(log.system("b").in_set("both").disabled())
        .add_system(log.system("c").after("a"));
    let changes: [(fn(&mut World) -> Result<(), Error>, &str); 4] = [
        (|_| Ok(()), "ac"),
        (|world| world.set_system_enabled("both", false), "c"),
        (|world| world.set_system_enabled("both", true), "abc"),
        (|world| world.remove_system("a"), "bc"),
    ];
    for (change, expected) in changes {
        change(&mut world).unwrap();
        step(&mut world);
        assert_eq!(log.take().concat(), expected);
    }
    assert_matches!(world.set_system_enabled("a", true), Err(Error::UnknownLabel { .. }));
    assert_matches!(world.remove_system(count_runs), Err(Error::UnknownLabel { .. }));
}

#[test]
fn run_conditions_compose_and_stop_at_the_first_answer_that_settles_them() {
    let (mut world, log) = (strict_world(), Log::new());
    let says = |answer: bool| {
        let log = log.clone();
        move || {
            log.push(if answer { "+" } else { "-" });
            answer
        }
    };
    world
        .add_system(log.system("a").run_if(says(false).and(says(true))))
        .add_system(log.system("b").run_if(says(true).or(says(false))))
        .add_system(log.system("c").run_if(says(false).or(says(false).not())))
        .add_system(log.system("d").run_if(says(true)).run_if(says(false)));
    step(&mut world);
    assert_eq!(log.take().concat(), "-+b--c+-");
}

#[test]
fn an_exclusive_system_sees_and_is_seen_by_its_neighbors_at_once() {
    fn look(all: Query<&Id>, log: Res<Log<usize>>) {
        log.push(all.iter().count());
    }
    let mut world = strict_world();
    let log = Log::<usize>::of(&mut world);
    world
        .add_system(look)
        .add_system(|world: &mut World| _ = spawn_ids(world, 500))
        .add_system(look);
    (0..2).for_each(|_| step(&mut world));
    assert_eq!(log.take(), [0, 500, 500, 1000]);
}

#[test]
fn a_running_system_can_add_remove_and_run_others_but_not_update() {
    let (mut world, log) = (strict_world(), Log::new());
    let inner = log.clone();
    let manager = move |world: &mut World| {
        assert_matches!(world.update(0.0), Err(Error::AlreadyUpdating));
        world.run_once(inner.system("once")).unwrap();
        world.add_system(inner.system("new"));
        ["old", "manager"].into_iter().try_for_each(|name| world.remove_system(name))
    };
    world.add_system(manager.named("manager")).add_system(log.system("old"));
    (0..2).for_each(|_| step(&mut world));
    assert_eq!(log.take(), ["once", "new"]);
}

fn replace(world: &mut World) {
    *world = strict_world();
    world.spawn(Id(7));
}

#[test]
fn replacing_the_world_ends_the_phase_and_the_new_world_is_usable() {
    let replacers: [fn(&mut World) -> &mut World; 2] = [
        |world| world.add_system(replace),
        |world| world.add_system(|queue: &mut CommandQueue| queue.run(replace)),
    ];
    for add_replacer in replacers {
        let mut world = strict_world();
        spawn_ids(&mut world, 100);
        add_replacer(&mut world).add_system(|mut all: Query<&mut Id>, _: EventReader<Ping>| {
            all.for_each(|id| id.0 += 1)
        });
        assert_matches!(world.update(0.0), Err(Error::WrongWorld { .. }));
        step(&mut world);
        assert_eq!(ids::<()>(&world), [7]);
    }
}

#[test]
fn commands_for_a_replaced_world_do_not_touch_the_entities_of_the_new_one() {
    let mut world = strict_world();
    let old = world.spawn(Id(0));
    world.add_system(move |queue: &mut CommandQueue| {
        queue.run(replace);
        queue.insert(old, Id(1));
    });
    world.add_system(move |queue: &mut CommandQueue| queue.insert(old, Red));
    assert_matches!(world.update(0.0), Err(Error::WrongWorld { .. }));
    assert_eq!(ids::<Without<Red>>(&world), [7]);
}

#[test]
fn commands_stay_with_their_world_when_an_exclusive_system_replaces_it() {
    let mut world = strict_world();
    let old = world.spawn(Id(0));
    world.commands().despawn(old);
    world.add_system(|world: &mut World| {
        replace(world);
        world.commands().spawn(Id(8));
    });
    assert_matches!(world.update(0.0), Err(Error::WrongWorld { .. }));
    world.flush().unwrap();
    assert_eq!(ids::<()>(&world), [7, 8]);
}

#[test]
fn a_world_that_a_system_moved_away_can_be_updated_again() {
    #[derive(Resource)]
    struct Previous(World);

    let mut world = World::new();
    world.add_system(|world: &mut World| {
        let previous = std::mem::take(world);
        world.insert_resource(Previous(previous));
    });
    assert!(matches!(world.update(0.1), Err(Error::WrongWorld { .. })));

    let Previous(mut previous) = world.remove_resource().unwrap();
    previous.add_system(|mut commands: Commands| _ = commands.spawn(()));
    previous.update(0.1).unwrap();
    assert_eq!(previous.len(), 1);
}

#[test]
fn a_run_condition_sees_what_its_own_system_wrote() {
    #[derive(Resource)]
    struct Countdown(u32);

    fn count(mut left: ResMut<Countdown>) {
        if left.0 > 0 {
            left.0 -= 1;
        }
    }

    let mut world = World::new();
    world.insert_resource(Countdown(3));
    world.add_system(count.run_if(|left: Res<Countdown>| left.is_changed()));
    (0..5).for_each(|_| world.update(0.1).unwrap());
    assert_eq!(world.resource::<Countdown>().unwrap().0, 0);
}
