//! Phases, order, and looking at a schedule.

use crate::fixtures::*;

/// A schedule with one phase, `p`.
fn one_phase(systems: impl IntoIterator<Item = warpweft_ecs::System>) -> Schedule {
    let mut schedule = Schedule::new();
    schedule.add_phase("p");
    systems.into_iter().for_each(|system| _ = schedule.add_system("p", system));
    schedule
}

#[test]
fn phases_sort_by_before_and_after_then_by_registration_and_can_run_alone() {
    let (mut world, mut schedule, log) = (strict_world(), Schedule::new(), Log::new());
    ["a", "b", "c", "d"]
        .into_iter()
        .for_each(|name| _ = schedule.add_system(name, log.system(name)));
    schedule
        .add_phase(Phase::new("c").after("b"))
        .add_phase("b")
        .add_phase("d")
        .add_phase(Phase::new("a").before("b"));
    schedule.run(&mut world).unwrap();
    assert_eq!(log.take().concat(), "dabc");
    schedule.add_phase(Phase::new("d").after("c")).run(&mut world).unwrap();
    schedule.run_phase("b", &mut world).unwrap();
    assert_eq!(log.take().concat(), "abcdb");
}

#[test]
fn each_phase_flushes_and_swaps_before_the_next() {
    let (mut world, mut schedule) = (strict_world(), Schedule::new());
    schedule.add_phase("a").add_phase("b");
    schedule.add_system("a", |mut commands: Commands, mut pings: EventWriter<Ping>| {
        commands.spawn(Id(0));
        pings.send(Ping(0));
    });
    schedule.add_system("b", |all: Query<&Id>, pings: EventReader<Ping>| {
        assert_eq!((all.count(), pings.len()), (1, 1))
    });
    assert_matches!(schedule.run(&mut world), Ok(()));
}

#[test]
fn systems_sort_by_before_after_and_sets_then_by_registration() {
    let log = Log::new();
    let mut schedule = one_phase([
        log.system("e").in_set("late"),
        log.system("c").after("b"),
        log.system("b").in_set("early"),
        log.system("f").in_set("late"),
        log.system("a").before("early"),
        log.system("g"),
    ]);
    schedule
        .add_set("p", Set::new("late").after("empty"))
        .add_set("p", Set::new("empty").after("c"));
    schedule.run(&mut strict_world()).unwrap();
    assert_eq!(log.take().concat(), "abcefg");
}

#[test]
fn a_sets_condition_is_asked_once_just_before_its_first_member() {
    let (mut world, log) = (strict_world(), Log::new());
    let asked = log.clone();
    let alternate = move |mut open: Local<bool>| {
        asked.push("?");
        *open = !*open;
        *open
    };
    let mut schedule = one_phase([
        log.system("a"),
        log.system("b").in_set("s"),
        log.system("c"),
        log.system("d").in_set("s"),
    ]);
    schedule.add_set("p", Set::new("s").run_if(alternate));
    (0..2).for_each(|_| schedule.run(&mut world).unwrap());
    assert_eq!(log.take().concat(), "a?bcda?c");
}

#[test]
fn a_cycle_names_its_members_and_nothing_runs() {
    let log = Log::new();
    let mut schedule = one_phase([
        log.system("bystander").after("a"),
        log.system("a").before("b"),
        log.system("b").before("c"),
        log.system("c").before("a"),
    ]);
    assert_matches!(schedule.run(&mut strict_world()), Err(Error::Cycle { members }) if sorted(members.clone()) == ["a", "b", "c"]);
    assert_matches!(one_phase([log.system("a").after("a")]).run(&mut strict_world()), Err(Error::Cycle { members }) if members == ["a"]);
    let mut phases = one_phase([log.system("a")]);
    phases.add_phase(Phase::new("q").before("p").after("p"));
    assert_matches!(phases.run(&mut strict_world()), Err(Error::Cycle { members }) if sorted(members.clone()) == ["p", "q"]);
    assert!(log.take().is_empty());
}

#[test]
fn an_unknown_label_names_who_wants_it_and_can_be_supplied_later() {
    let (mut world, log) = (strict_world(), Log::new());
    let mut schedule = one_phase([log.system("draw").after("layout")]);
    assert_matches!(schedule.run(&mut world), Err(Error::UnknownLabel { label, wanted_by }) if label == "layout" && wanted_by.contains("draw"));
    schedule.add_system("p", log.system("layout")).add_system("q", log.system("stray"));
    assert_matches!(schedule.run(&mut world), Err(Error::UnknownLabel { label, wanted_by }) if label == "q" && wanted_by.contains("stray"));
    schedule.add_phase("q").run(&mut world).unwrap();
    assert_matches!(schedule.run_phase("r", &mut world), Err(Error::UnknownLabel { label, .. }) if label == "r");
    assert_eq!(log.take(), ["layout", "draw", "stray"]);
}

#[test]
fn a_world_is_run_by_update_or_by_schedules_and_never_both() {
    let [mut updated, mut furnished, mut scheduled] = [(); 3].map(|()| strict_world());
    step(&mut updated);
    furnished.add_system(|| {});
    (0..2).for_each(|_| Schedule::new().run(&mut scheduled).unwrap());
    for outcome in [
        Schedule::new().run(&mut updated),
        Schedule::new().run(&mut furnished),
        scheduled.update(0.0),
    ] {
        assert_matches!(outcome, Err(Error::MixedDrivers));
    }
}

#[test]
fn a_schedule_stops_when_a_system_replaces_its_world() {
    let (mut world, log) = (strict_world(), Log::new());
    let mut schedule =
        one_phase([(|world: &mut World| *world = World::new()).named("reset"), log.system("next")]);
    schedule.add_phase("q").add_system("q", log.system("later"));
    (0..2).for_each(|_| assert_matches!(schedule.run(&mut world), Err(Error::WrongWorld { .. })));
    assert!(log.take().is_empty());
}

#[test]
fn ambiguities_are_the_conflicts_that_only_registration_orders() {
    let mut schedule = one_phase([
        (|_: ResMut<Score>| {}).named("write"),
        (|_: Res<Score>| {}).named("read"),
        (|| {}).named("between").after("write"),
        (|_: Res<Score>| {}).named("ordered").after("between"),
        (|_: Commands| {}).named("spawn"),
        (|_: Commands| {}).named("spawn too"),
        (|_: &mut CommandQueue, _: EventReader<Ping>| {}).named("queue"),
        (|_: &mut CommandQueue, _: EventWriter<Ping>| {}).named("send"),
        (|_: EventWriter<Ping>| {}).named("send too"),
    ]);
    let found = schedule.ambiguities(&mut strict_world()).unwrap();
    let pairs: Vec<_> = found
        .iter()
        .map(|it| (&*it.first, &*it.second, it.subject.rsplit("::").next().unwrap()))
        .collect();
    assert_eq!(
        pairs,
        [
            ("write", "read", "Score"),
            ("spawn", "spawn too", "entity ids"),
            ("send", "send too", "Ping")
        ]
    );
    assert_eq!(
        found[1].to_string(),
        "in phase `p`, `spawn` and `spawn too` both use `entity ids`, and nothing orders them"
    );
}

#[test]
fn the_mermaid_graph_shows_phases_orders_and_ambiguities_and_escapes_names() {
    let mut schedule = one_phase([
        (|_: Commands| {}).named("a"),
        (|| {}).named("b").after("a"),
        (|| {}).named("c").after("a").after("b"),
        (|_: Commands| {}).named("say \"<hi>\"]\n#é"),
    ]);
    schedule.add_phase("q;");
    let expected = r#"flowchart TB
  subgraph p0["p"]
    p0s0["a"]
    p0s1["b"]
    p0s2["c"]
    p0s3["say #34;#60;hi#62;#34;#93;#10;#35;é"]
    p0s0 --> p0s1
    p0s1 --> p0s2
    p0s0 -.->|"entity ids"| p0s3
  end
  subgraph p1["q#59;"]
  end
  p0 --> p1
"#;
    assert_eq!(schedule.to_mermaid(&mut strict_world()).unwrap(), expected);
}
