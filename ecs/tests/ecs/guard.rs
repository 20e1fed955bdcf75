//! Failures that have no caller to return to.

use crate::fixtures::*;

fn refuses() -> SystemResult {
    Err("no".into())
}

fn messages(world: &World) -> Vec<String> {
    world.reports().iter().map(ToString::to_string).collect()
}

#[test]
fn errors_and_panics_are_reported_with_their_phase_and_system() {
    let (mut world, mut schedule) = (lenient_world(), Schedule::new());
    schedule
        .add_phase("one")
        .add_phase("two")
        .add_system("one", refuses)
        .add_system(
            "two",
            (|all: Query<()>| assert!(!all.is_empty(), "{} left", all.count())).named("formats"),
        )
        .add_system("two", (|| -> () { std::panic::resume_unwind(Box::new(7)) }).named("odd"));
    schedule.run(&mut world).unwrap();
    assert_eq!(
        messages(&world),
        [
            "system `ecs::guard::refuses` in phase `one`: no",
            "system `formats` in phase `two`: panicked: 0 left",
            "system `odd` in phase `two`: panicked: (the payload is not text)",
        ]
    );
}

#[test]
fn a_failed_systems_work_stands_and_the_phase_goes_on() {
    let (mut world, log) = (lenient_world(), Log::new());
    let mut cursor = EventCursor::new(&mut world);
    world.spawn(Id(0));
    world.add_system(
        |mut all: Query<&mut Id>, mut commands: Commands, mut pings: EventWriter<Ping>| {
            all.for_each(|id| id.0 = 1);
            commands.spawn(Id(2));
            pings.send(Ping(3));
            blow_up("system");
        },
    );
    world.add_system(|world: &mut World| {
        world.commands().spawn(Id(4));
        blow_up("exclusive");
    });
    step(world.add_system(log.system("next")));
    assert_eq!(
        (ids::<()>(&world), pings(&mut cursor, &world), log.take()),
        (vec![1, 2, 4], vec![3], vec!["next"])
    );
}

#[test]
fn repeats_of_a_message_are_only_counted() {
    let (mut world, log) = (lenient_world(), Log::new());
    let handled = log.clone();
    world.set_error_handler(move |report| handled.push(report.error().to_string()));
    world.add_system(|mut runs: Local<u32>| {
        *runs += 1;
        Err(if *runs == 2 { "rare" } else { "common" })
    });
    (0..5).for_each(|_| step(&mut world));
    assert_eq!(log.take(), ["common", "rare"]);
    assert!(world.reports().iter().map(|report| report.count()).eq([4, 1]));
    assert_eq!(world.stats().failures, 5);
}

#[test]
fn the_list_of_reports_is_bounded() {
    let mut world = lenient_world();
    (0..1030).for_each(|n| world.commands().run(move |_| Err(n.to_string())));
    world.flush().unwrap();
    assert_eq!((world.reports().len(), world.stats().failures), (6, 1030));
}

#[test]
fn strict_mode_finishes_the_phase_and_returns_its_earliest_failure() {
    let (mut world, mut schedule, log) = (strict_world(), Schedule::new(), Log::new());
    let queues = |queue: &mut CommandQueue| {
        queue.run(|_| Err("command"));
        queue.spawn_anonymous(Id(0));
    };
    schedule
        .add_phase("one")
        .add_phase("two")
        .add_system("one", queues)
        .add_system("one", refuses.named("second").after("first"))
        .add_system("one", refuses.named("first"))
        .add_system("one", log.system("same phase"))
        .add_system("two", log.system("next phase"));
    for runs in 1..3 {
        assert_matches!(schedule.run(&mut world), Err(Error::Failed(report)) if report.system() == Some("first"));
        assert_eq!((log.take(), world.len()), (vec!["same phase"], runs));
    }
    assert_eq!(messages(&world).len(), 2, "the later failures are still reported");
}

#[test]
fn a_condition_that_fails_is_reported_and_counts_as_false_even_when_negated() {
    let (mut world, log) = (lenient_world(), Log::new());
    world.add_system(log.system("a").run_if(|| {
        blow_up("condition");
        true
    }));
    world.add_system(log.system("b").run_if((|_: Res<Score>| true).not()));
    step(&mut world);
    assert!(log.take().is_empty());
    assert!(world.reports().iter().map(|report| report.system().unwrap()).eq(["a", "b"]));
}

#[test]
fn a_world_is_usable_after_its_error_handler_panics() {
    let (mut world, ledger) = (lenient_world(), Ledger::default());
    world.set_error_handler(|_| blow_up("handler"));
    let source = ledger.clone();
    world.add_system(move |queue: &mut CommandQueue| {
        queue.run(|_| Err("no"));
        queue.insert_resource(source.token());
    });
    assert!(panics(|| world.update(0.0)));
    world.set_error_handler(|_| {});
    step(&mut world);
    assert_eq!((ledger.live(), world.has_resource::<Token>()), (1, true));
}

#[test]
#[cfg_attr(miri, ignore = "it starts a process")]
fn with_no_handler_reports_go_to_standard_error_and_the_panic_hook_is_kept() {
    let printed = in_a_child_process(|| {
        std::panic::set_hook(Box::new(|_| eprintln!("the host's hook")));
        let mut world = World::new();
        world.add_system((|| -> () { panic!("boom") }).named("faulty"));
        (0..2).for_each(|_| step(&mut world));
    });
    if let Some(printed) = printed {
        let report = "warpweft: system `faulty` in phase `update`: panicked: boom";
        assert_eq!(Vec::from_iter(printed.lines()), ["the host's hook", report, "the host's hook"]);
    }
}
