//! The results of one, two and four threads.

use super::*;

#[track_caller]
fn same_on_any_threads<T: PartialEq>(run: impl Fn(World) -> T) -> T {
    let serial = run(world_on(1));
    [2, 4]
        .into_iter()
        .for_each(|threads| assert!(run(world_on(threads)) == serial, "{threads} threads differ"));
    serial
}

#[derive(Component, Clone, Copy, PartialEq)]
struct Heat(u32);

fn populate(world: &mut World) {
    world.spawn_batch((0..700).map(|n| (Id(n), Heat(n)))).unwrap();
    world.spawn_batch((700..1200).map(|n| (Id(n), Heat(n), Red, Loose(n)))).unwrap();
}

fn mix(value: u32, salt: u32) -> u32 {
    (value ^ salt).wrapping_mul(0x9e37_79b9).rotate_left(13)
}

#[test]
fn a_busy_game_has_the_same_values_ids_rows_events_marks_and_reports() {
    fn warm<F: QueryFilter>(
        mut all: Query<(&Id, Mut<Heat>, Option<&mut Loose>), F>,
        score: Res<Score>,
    ) {
        all.par().with_range(64).for_each(|(id, mut heat, loose)| {
            if mix(id.0, score.0).is_multiple_of(3) {
                heat.0 = mix(heat.0, id.0);
            }
            loose.into_iter().for_each(|loose| loose.0 = mix(loose.0, heat.0));
        });
    }
    fn react(
        mut hot: Query<(Entity, &Heat), Changed<Heat>>,
        queue: &mut CommandQueue,
        mut pings: EventWriter<Ping>,
    ) {
        hot.par().with_range(64).for_each_into(
            (queue, &mut pings),
            |(entity, heat), (queue, pings)| match heat.0 % 16 {
                0 => queue.despawn(entity),
                1 => queue.spawn_anonymous((Id(heat.0), Heat(1))),
                2 => queue.insert(entity, Red),
                3 => queue.remove::<(Red, Loose)>(entity),
                4 => queue.insert(entity, Loose(heat.0)),
                _ => pings.push(Ping(heat.0)),
            },
        );
    }
    fn tag(mut all: Query<Entity, Changed<Loose>>, queue: &mut CommandQueue) {
        all.par().for_each_into(queue, |entity, queue| queue.insert(entity, Blue));
    }
    fn breed(mut commands: Commands, mut pings: EventReader<Ping>, mut out: EventWriter<Ping>) {
        for ping in pings.read().step_by(50) {
            out.send(Ping(commands.spawn((Id(ping.0), Heat(0))).index()));
        }
    }
    fn tally(mut score: ResMut<Score>, mut pings: EventReader<Ping>) -> SystemResult {
        score.0 = pings.read().fold(score.0, |sum, ping| mix(sum, ping.0));
        Err(score.0.to_string().into())
    }

    let frames = same_on_any_threads(|mut world| {
        populate(&mut world);
        world.insert_resource(Score(1));
        let mut cursor = EventCursor::new(&mut world);
        let mut changed = Watch::<Changed<Heat>>::new(&mut world);
        let mut added = Watch::<Added<Loose>>::new(&mut world);
        let mut schedule = Schedule::new();
        schedule
            .add_phase("a")
            .add_phase("b")
            .add_system("a", warm::<With<Red>>)
            .add_system("a", warm::<Without<Red>>)
            .add_system("a", react)
            .add_system("a", tag.in_set("gated"))
            .add_system("a", breed)
            .add_set("a", Set::new("gated").run_if(|score: Res<Score>| !score.0.is_multiple_of(4)))
            .add_system("b", tally)
            .add_system("b", breed)
            .add_system("b", breed)
            .add_system("b", warm::<With<Blue>>);
        let frame = |_| {
            schedule.run(&mut world).unwrap();
            let all = world.query::<(Entity, &Id, &Heat, Option<&Loose>, Has<Red>, Has<Blue>)>();
            let rows: Vec<_> = all
                .iter()
                .map(|(e, id, heat, loose, red, blue)| (e, *id, *heat, loose.copied(), red, blue))
                .collect();
            let reports: Vec<_> =
                world.reports().iter().map(|report| (report.to_string(), report.count())).collect();
            (rows, pings(&mut cursor, &world), changed.ids(&world), added.ids(&world), reports)
        };
        (0..8).map(frame).collect::<Vec<_>>()
    });
    let (rows, events, changed, added, reports) = &frames[7];
    assert!(!events.is_empty() && !added.is_empty() && reports.len() > 8);
    assert!((1..rows.len()).contains(&changed.len()));
}

#[test]
fn a_walks_commands_events_and_lists_are_merged_in_row_order() {
    let lists = same_on_any_threads(|mut world| {
        populate(&mut world);
        let (mut cursor, log) = (EventCursor::new(&mut world), Log::<u32>::of(&mut world));
        world.add_system(
            |mut all: Query<&Id>, mut commands: Commands, mut pings: EventWriter<Ping>| {
                let mut list = Vec::new();
                all.par().with_range(64).for_each_into(
                    (&mut commands, &mut pings, &mut list),
                    |&Id(n), (queue, pings, list)| {
                        queue.run(move |world| Log::of(world).push(n));
                        pings.push(Ping(n));
                        list.push(n);
                    },
                );
                assert!(list.into_iter().eq(0..1200));
            },
        );
        world.set_strict(true);
        [(); 2].map(|()| {
            step(&mut world);
            [log.take(), pings(&mut cursor, &world)]
        })
    });
    assert!(lists.iter().flatten().all(|list| list.iter().copied().eq(0..1200)));
}

#[test]
fn a_float_fold_combines_its_ranges_in_row_order() {
    let term = |n: u32| 1.0 / (mix(n, 7) % 9973 + 1) as f32;
    let total = same_on_any_threads(|mut world| {
        spawn_ids(&mut world, 5000);
        world
            .query::<&Id>()
            .par()
            .with_range(128)
            .fold(|| 0.0, |sum, id| sum + term(id.0), |a, b| a + b)
            .to_bits()
    });
    let terms: Vec<f32> = (0..5000).map(term).collect();
    assert_eq!(
        total,
        terms.chunks(128).map(|range| range.iter().sum::<f32>()).sum::<f32>().to_bits()
    );
    assert_ne!(total, terms.iter().sum::<f32>().to_bits(), "the order of this sum matters");
}

#[test]
fn slices_and_their_marks_are_the_same_under_a_sparse_filter() {
    let (_, changed) = same_on_any_threads(|mut world| {
        populate(&mut world);
        let mut changed = Watch::<Changed<Heat>>::caught_up(&mut world);
        let mut query = world.query_filtered_mut::<&mut Heat, Without<Loose>>().unwrap();
        query.par().with_range(64).for_each_slice(|heats| heats.reverse());
        (world.query::<&Heat>().iter().copied().collect::<Vec<_>>(), changed.ids(&world))
    });
    assert_eq!(changed, Vec::from_iter(0..700));
}

#[test]
fn systems_that_conflict_run_in_serial_order() {
    same_on_any_threads(|mut world| {
        world.insert_resource(Score(0));
        for n in 0..12 {
            world
                .add_system(move |mut score: ResMut<Score>| score.0 = mix(score.0, n))
                .add_system(|| {});
        }
        (0..5).for_each(|_| step(&mut world));
        let expected = (0..5).flat_map(|_| 0..12).fold(0, mix);
        assert_eq!(world.resource::<Score>().unwrap().0, expected);
    });
}

#[test]
fn failures_come_in_serial_order_even_when_a_later_system_fails_first() {
    let order = same_on_any_threads(|mut world| {
        // `a` waits for `first`, and so `b` and `c` can start before it.
        world
            .add_system((|| {}).named("first"))
            .add_system((|| blow_up("a")).named("a").after("first"))
            .add_system((|| Err("b")).named("b"))
            .add_system((|| blow_up("c")).named("c"));
        step(&mut world);
        world.set_strict(true);
        assert_matches!(world.update(0.0), Err(Error::Failed(report)) if report.system() == Some("a"));
        Vec::from_iter(world.reports().iter().map(|report| report.system().unwrap().to_string()))
    });
    assert_eq!(order, ["a", "b", "c"]);
}

#[test]
fn a_panic_in_a_shared_walk_is_reported_and_leaves_nothing_for_the_next_walk() {
    same_on_any_threads(|mut world| {
        populate(&mut world);
        let mut cursor = EventCursor::new(&mut world);
        world.add_system(
            |mut all: Query<&Id>, mut pings: EventWriter<Ping>, mut runs: Local<u32>| {
                *runs += 1;
                let fails = *runs == 1;
                all.par().for_each_into(&mut pings, |id, pings| {
                    if fails && id.0 == 900 { blow_up("walk") } else { pings.push(Ping(id.0)) }
                });
            },
        );
        step(&mut world);
        pings(&mut cursor, &world);
        step(&mut world);
        assert_matches!(world.reports(), [report] if report.error().to_string() == "panicked: walk");
        assert_eq!(pings(&mut cursor, &world), Vec::from_iter(0..1200));
    });
}

#[test]
fn threads_that_share_a_query_can_start_its_join_at_once() {
    let mut world = strict_world();
    for id in 0..3000 {
        let entity = world.spawn(Id(id));
        if id % 3 == 0 {
            world.insert(entity, Flag).unwrap();
        }
    }
    for _ in 0..20 {
        let (query, start) =
            (world.query_filtered::<&Id, With<Flag>>(), std::sync::Barrier::new(3));
        let walk = || {
            start.wait();
            query.iter().map(|id| id.0).eq((0..3000).step_by(3))
        };
        std::thread::scope(|scope| {
            let walks = [(); 3].map(|()| scope.spawn(walk));
            assert!(walks.into_iter().all(|walk| walk.join().unwrap()));
        });
    }
}
