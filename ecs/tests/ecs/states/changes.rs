//! When a state changes, and what runs then.

use super::*;

#[test]
fn the_first_state_is_entered_once_before_the_first_phase() {
    let (mut world, log) = logged(strict_world());
    world.add_system(log.system("update"));
    (0..2).for_each(|_| step(&mut world));
    assert_eq!(log.take(), ["+menu", "update", "update"]);
}

#[test]
fn the_hosts_change_comes_before_the_next_phase_and_a_systems_at_the_end_of_its_own() {
    let ((mut world, log), mut schedule) = (logged(strict_world()), Schedule::new());
    schedule.add_phase("first").add_phase("second");
    schedule.add_system("first", setter(Over));
    for phase in ["first", "second"] {
        schedule.add_system(phase, log.system("in game").run_if(in_state(Game)));
        schedule.add_system(phase, log.system("in over").run_if(in_state(Over)));
    }
    set(&mut world, Game);
    assert_eq!(screen(&world), Menu);
    schedule.run(&mut world).unwrap();
    assert_eq!(log.take(), ["+menu", "-menu", "+game", "in game", "-game", "+over", "in over"]);
}

#[test]
fn a_change_is_asked_for_by_a_command_or_an_observer_too() {
    let (mut world, log) = in_menu(strict_world());
    world.on(|_: &OnAdd<Red>, world| set(world, Game));
    world.on_enter(Game, |queue: &mut CommandQueue| queue.run(|world| set(world, Over)));
    world.commands().spawn(Red);
    step(&mut world);
    assert_eq!(log.take(), ["-menu", "+game", "-game", "+over"]);
}

#[test]
fn the_last_request_wins_and_one_for_the_present_state_withdraws_it() {
    let (mut world, log) = in_menu(strict_world());
    for (requests, expected) in
        [(&[Menu][..], &[][..]), (&[Game, Menu], &[]), (&[Game, Over], &["-menu", "+over"])]
    {
        requests.iter().for_each(|&next| set(&mut world, next));
        step(&mut world);
        assert_eq!(log.take(), expected);
    }
}

#[test]
fn a_restart_exits_the_present_state_and_enters_it_again() {
    let (mut world, log) = in_menu(strict_world());
    world.resource_mut::<State<Screen>>().unwrap().restart();
    (0..2).for_each(|_| step(&mut world));
    assert_eq!(log.take(), ["-menu", "+menu"]);
}

#[test]
fn exit_systems_see_the_old_state_and_enter_systems_the_new() {
    let (mut world, _) = in_menu(strict_world());
    let log = Log::<Screen>::of(&mut world);
    let look = |state: Res<State<Screen>>, log: Res<Log<Screen>>| log.push(*state.get());
    world.on_exit(Menu, look).on_enter(Game, look);
    set(&mut world, Game);
    step(&mut world);
    assert_eq!(log.take(), [Menu, Game]);
}

#[test]
fn what_an_exit_system_asks_for_is_a_further_change() {
    let (mut world, log) = in_menu(strict_world());
    world.on_exit(Menu, setter(Over));
    set(&mut world, Game);
    step(&mut world);
    assert_eq!((log.take(), screen(&world)), (vec!["-menu", "+game", "-game", "+over"], Over));
}

#[test]
fn a_state_that_is_asked_for_while_it_is_on_its_way_is_entered_once() {
    let asks: [fn(&mut World); 2] = [
        |world| _ = world.on_exit(Menu, setter(Over)),
        |world| _ = world.on(|_: &OnRemove<Red>, world| set(world, Over)),
    ];
    for ask in asks {
        let (mut world, log) = in_menu(strict_world());
        world.spawn((Red, During(Menu)));
        ask(&mut world);
        set(&mut world, Over);
        (0..2).for_each(|_| step(&mut world));
        assert_eq!(log.take(), ["-menu", "+over"]);
    }
}

#[test]
fn a_state_that_an_exit_system_replaces_is_entered_in_place_of_the_one_asked_for() {
    let (mut world, log) = in_menu(strict_world());
    world.on_exit(Menu, |queue: &mut CommandQueue| queue.insert_resource(State::new(Over)));
    set(&mut world, Game);
    step(&mut world);
    assert_eq!((log.take(), screen(&world)), (vec!["-menu", "+over"], Over));
}

#[test]
fn states_that_keep_setting_each_other_are_reported_and_the_phase_still_runs() {
    let (mut world, log) = in_menu(lenient_world());
    world.on_enter(Game, setter(Over)).on_enter(Over, setter(Game).named("loop"));
    world.add_system(log.system("update"));
    set(&mut world, Game);
    step(&mut world);
    assert_eq!(log.take().iter().position(|&entry| entry == "update"), Some(200));
    assert_says(&world.reports()[0], &["Screen` changed 100 times"]);
    world.remove_system("loop").unwrap();
    step(&mut world);
    assert_eq!(screen(&world), Over);
}

#[test]
fn the_systems_of_a_moment_have_an_order_conditions_and_locals_and_can_be_switched_off() {
    let (mut world, log) = in_menu(strict_world());
    world.insert_resource(Score(0));
    let count = |mut visits: Local<u32>, mut score: ResMut<Score>| {
        *visits += 1;
        score.0 = *visits;
    };
    world.on_enter(Game, log.system("early").before("+game")).on_enter(Game, count);
    world.on_enter(Game, log.system("again").run_if(|score: Res<Score>| score.0 > 1));
    set(&mut world, Game);
    step(&mut world);
    assert_eq!(log.take(), ["-menu", "early", "+game"]);
    world.set_system_enabled("early", false).unwrap();
    world.remove_system("-game").unwrap();
    world.resource_mut::<State<Screen>>().unwrap().restart();
    step(&mut world);
    assert_eq!(log.take(), ["+game", "again"]);
}

#[test]
fn each_moment_flushes_and_publishes_and_its_readers_get_no_backlog() {
    let (mut world, _) = in_menu(strict_world());
    let log = Log::<(usize, Vec<u32>)>::of(&mut world);
    let hear = |all: Query<&Id>, mut pings: EventReader<Ping>, log: Res<Log<(usize, Vec<u32>)>>| {
        log.push((all.count(), pings.read().map(|ping| ping.0).collect()));
    };
    let leave = |mut commands: Commands, mut pings: EventWriter<Ping>| {
        commands.spawn(Id(0));
        pings.send(Ping(100));
    };
    world.on_exit(Menu, leave).on_enter(Game, hear);
    world.add_system(
        |mut runs: Local<u32>, mut pings: EventWriter<Ping>, mut state: ResMut<State<Screen>>| {
            *runs += 1;
            pings.send(Ping(*runs));
            state.set(if *runs < 3 { Menu } else { Game });
        },
    );
    (0..4).for_each(|_| step(&mut world));
    assert_eq!(log.take(), [(1, vec![3, 100])]);
}

#[test]
fn a_reader_of_a_state_that_never_comes_holds_no_events() {
    let ((mut world, _), ledger) = (in_menu(strict_world()), Ledger::default());
    world.on_enter(Over, |_: EventReader<Token>| {});
    for _ in 0..50 {
        world.send(ledger.token());
        step(&mut world);
    }
    assert_eq!(ledger.live(), 1);
}

#[test]
fn enter_systems_take_outside_values_and_share_threads() {
    let (mut world, _) = logged(strict_world());
    world.set_threads(eager_threads(2));
    spawn_ids(&mut world, 1000);
    world.on_enter(Menu, |mut all: Query<&mut Id>| all.par().for_each(|id| id.0 = 2));
    world.on_enter(Menu, |all: Query<&Id>, mut sum: OutsideMut<u32>| {
        *sum = all.iter().map(|id| id.0).sum();
    });
    let (mut sum, mut context) = (0u32, Context::new());
    context.lend_mut(&mut sum);
    world.update_with(0.25, &mut context).unwrap();
    drop(context);
    assert_eq!(sum, 2000);
}

#[test]
fn states_of_two_types_change_in_order_of_name_and_can_set_each_other() {
    #[derive(Clone, PartialEq, Inspect)]
    struct Level(u8);

    for level_first in [false, true] {
        let mut world = strict_world();
        if level_first {
            world.insert_resource(State::new(Level(0)));
        }
        let (mut world, log) = logged(world);
        world.insert_resource(State::new(Level(1)));
        world.on_enter(Level(1), log.system("+1")).on_enter(Level(1), setter(Game));
        world.on_enter(Level(2), log.system("+2"));
        world.on_enter(Game, |mut level: ResMut<State<Level>>| level.set(Level(2)));
        step(&mut world);
        assert_eq!(log.take(), ["+menu", "+1", "-menu", "+game", "+2"]);
    }
}

#[test]
fn neither_presentation_nor_a_system_run_by_hand_changes_the_state() {
    let ((mut world, log), mut schedule) = (logged(strict_world()), step_and_draw());
    world.run_once(setter(Game)).unwrap();
    schedule.run_kind(PhaseKind::Presentation, &mut world).unwrap();
    assert_eq!((log.take(), screen(&world)), (vec![], Menu));
    schedule.add_system("draw", setter(Over));
    assert_matches!(schedule.run(&mut world), Err(Error::PresentationWrites { .. }));
}

#[test]
fn with_no_state_nothing_runs_and_one_inserted_later_is_entered_with_no_exit() {
    let (mut world, log) = in_menu(strict_world());
    world.add_system(log.system("in menu").run_if(in_state(Menu)));
    world.remove_resource::<State<Screen>>().unwrap();
    step(&mut world);
    world.insert_resource(State::new(Over));
    step(&mut world);
    assert_eq!(log.take(), ["+over"]);
}

#[test]
fn a_failing_exit_system_is_reported_and_the_change_is_still_made() {
    let (mut world, log) = in_menu(strict_world());
    world.on_exit(Menu, (|| blow_up("exit")).named("clumsy").before("-menu"));
    set(&mut world, Game);
    assert_says(&world.update(0.25).unwrap_err(), &["clumsy", "panicked: exit"]);
    assert_eq!((log.take(), screen(&world)), (vec!["-menu", "+game"], Game));
}

#[test]
fn a_fault_in_a_moments_systems_is_the_error_of_each_update_before_they_are_due() {
    let (mut world, log) = in_menu(strict_world());
    world.on_enter(Over, log.system("lost").after("nobody"));
    set(&mut world, Game);
    (0..2).for_each(|_| assert_matches!(world.update(0.25), Err(Error::UnknownLabel { .. })));
    assert_eq!((log.take(), screen(&world)), (vec![], Menu));
    world.remove_system("lost").unwrap();
    step(&mut world);
    assert_eq!(log.take(), ["-menu", "+game"]);
}

#[test]
fn preparing_a_schedule_finds_an_exit_system_that_reads_what_presentation_writes() {
    let ((mut world, _), mut schedule) = (logged(strict_world()), step_and_draw());
    schedule.add_system("draw", |_: Query<&mut Tint>| {});
    schedule.prepare(&mut world).unwrap();
    world.on_exit(Over, |_: Query<&Tint>| {});
    assert_matches!(schedule.prepare(&mut world), Err(Error::ReadsPresentation { .. }));
}

#[test]
fn a_faulty_system_that_is_added_during_a_change_is_reported_and_its_moment_does_not_run() {
    let (mut world, log) = in_menu(strict_world());
    world.on_exit(Menu, |world: &mut World| _ = world.on_enter(Game, (|| {}).after("nobody")));
    set(&mut world, Game);
    assert_matches!(cause(world.update(0.25)), Error::UnknownLabel { .. });
    assert_eq!((log.take(), screen(&world)), (vec!["-menu"], Game));
}

#[test]
fn a_system_added_to_a_moment_while_that_runs_waits_for_the_next_time() {
    let (mut world, log) = logged(strict_world());
    world.on_enter(Menu, |world: &mut World| {
        let late = Log::of(world).system("late");
        world.on_enter(Menu, late);
    });
    step(&mut world);
    world.resource_mut::<State<Screen>>().unwrap().restart();
    step(&mut world);
    assert_eq!(log.take(), ["+menu", "-menu", "+menu", "late"]);
}

#[test]
fn an_exit_system_that_swaps_the_world_ends_the_update() {
    let (mut world, log) = in_menu(strict_world());
    world.on_exit(Menu, |world: &mut World| *world = logged(strict_world()).0);
    set(&mut world, Game);
    assert_matches!(world.update(0.25), Err(Error::WrongWorld { .. }));
    step(&mut world);
    assert_eq!((log.take(), screen(&world)), (vec!["-menu"], Menu));
}
