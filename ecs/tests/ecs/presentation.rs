//! What presentation may do, and what a scoped checkpoint leaves to it.

use warpweft_ecs::System;

use crate::fixtures::*;

#[derive(Resource, Event, Clone, Default)]
#[resource(cosmetic)]
#[event(cosmetic)]
struct Shake;

fn prepared(simulation: System, presentation: System) -> Result<(), Error> {
    let mut schedule = step_and_draw();
    schedule.add_system("step", simulation.named("rules"));
    schedule.add_system("draw", presentation.named("paint")).prepare(&mut strict_world())
}

fn system<M>(system: impl IntoSystem<M>) -> System {
    system.in_set("any")
}

#[test]
fn a_presentation_system_that_can_write_covered_data_is_an_error_of_the_schedule() {
    let cases = [
        (system(|_: Query<&mut Id>| {}), "Id`"),
        (system(|_: Query<Option<Mut<Loose>>>| {}), "Loose`"),
        (system(|_: QuerySet<(Query<&Id>, Query<&mut Id>)>| {}), "Id`"),
        (system(|_: Option<ResMut<Score>>| {}), "Score`"),
        (system(|_: EventWriter<Ping>| {}), "Ping`"),
        (system(|_: Commands| {}), "entity ids"),
    ];
    for (paint, subject) in cases {
        let error = prepared(system(|| {}), paint).unwrap_err();
        assert_matches!(&error, Error::PresentationWrites { .. });
        assert_says(&error, &["`paint`", subject, "move the system to the simulation"]);
    }
}

#[test]
fn a_simulation_system_that_reads_what_presentation_writes_is_an_error_of_the_schedule() {
    let paint = |_: Query<(&mut Tint, &mut Sprite)>, _: ResMut<Shake>, _: EventWriter<Shake>| {};
    let cases = [
        (system(|_: Query<&Tint>| {}), "Tint`"),
        (system(|_: Query<&mut Tint>| {}), "Tint`"),
        (system(|_: Query<Entity, Changed<Tint>>| {}), "Tint`"),
        (system(|_: Query<Has<Sprite>>| {}), "Sprite`"),
        (system(|_: Query<Entity, Or<(With<Id>, Without<Sprite>)>>| {}), "Sprite`"),
        (system(|_: Option<Res<Shake>>| {}), "Shake`"),
        (system(|_: EventReader<Shake>| {}), "Shake`"),
        ((|| {}).run_if(|_: Res<Shake>| true), "Shake`"),
    ];
    for (rules, subject) in cases {
        let error = prepared(rules, system(paint)).unwrap_err();
        assert_matches!(&error, Error::ReadsPresentation { .. });
        assert_says(&error, &["rules", subject, "split the type"]);
    }
    prepared(system(|_: Query<&mut Id>, _: EventWriter<Shake>| {}), system(paint)).unwrap();
    let reader = |_: Query<(&Id, &Tint)>, _: Res<Score>, _: EventReader<Ping>| {};
    prepared(system(|_: Query<(&mut Id, &mut Tint)>| {}), system(reader)).unwrap();
}

#[test]
fn a_reader_is_found_in_another_schedule_and_the_error_ends_when_it_is_removed() {
    fn peek(_: Query<&Tint>) {}
    let (mut world, mut drawing, mut rules) = (strict_world(), step_and_draw(), step_and_draw());
    drawing.add_system("draw", |_: Query<&mut Tint>| {}).run(&mut world).unwrap();
    rules.add_system("step", peek);
    for _ in 0..2 {
        assert_matches!(rules.run(&mut world), Err(Error::ReadsPresentation { .. }));
    }
    world.remove_system(peek).unwrap();
    rules.run(&mut world).unwrap();
}

/// Runs `edit` in a presentation phase on a small world, and checks that the simulation is as it
/// was. Returns what was reported.
fn presented(edit: impl Fn(&mut World, &[Entity]) + Send + Sync + 'static) -> Vec<Error> {
    let (mut world, mut schedule) = (lenient_world(), step_and_draw());
    let mut all = spawn_ids(&mut world, 3);
    all.push(world.spawn((Id(3), Tint(0), Loose(0), ChildOf(all[0]))));
    world.insert_resource(Score(0));
    let state = |world: &mut World| {
        let before = world.checkpoint().unwrap();
        let state = (world.checksum(), matching::<()>(world), world.spawn(()));
        world.restore(&before).unwrap();
        state
    };
    let before = state(&mut world);
    schedule.add_system("draw", move |world: &mut World| edit(world, &all));
    schedule.run(&mut world).unwrap();
    assert_eq!(state(&mut world), before);
    world.spawn(Id(9));
    world.reports().iter().map(|report| report.error().clone()).collect()
}

#[track_caller]
fn assert_refused(errors: Vec<Error>) {
    assert!(!errors.is_empty());
    // A route that unwraps the refusal turns it into a panic, whose message is its `Debug` form.
    for text in errors.iter().map(Error::to_string) {
        let forms = ["a presentation phase cannot", "NotForPresentation"];
        assert!(forms.iter().any(|form| text.contains(form)), "{text}");
    }
}

#[test]
fn presentation_cannot_spawn_or_take_an_id_by_any_route() {
    for birth in Birth::all() {
        assert_refused(presented(move |world, _| _ = birth.spawn(world, [Sprite(0)])));
    }
    assert_refused(presented(|world, _| {
        let mut queue = CommandQueue::new();
        Commands::new(&mut queue, world).spawn(());
        queue.apply(world).unwrap();
    }));
    assert_refused(presented(|world, _| {
        world
            .run_once(|mut commands: Commands| _ = commands.spawn(()))
            .unwrap_or_else(|e| panic!("{e}"));
    }));
}

#[test]
fn presentation_cannot_despawn_or_move_what_is_not_left_out_by_any_route() {
    for route in Route::all() {
        assert_refused(presented(move |world, all| route.despawn(world, &all[..3])));
        assert_refused(presented(move |world, all| route.insert(world, all, Tint(1))));
        assert_refused(presented(move |world, all| route.insert(world, all, Flag)));
        assert_refused(presented(move |world, all| route.remove::<Id>(world, all)));
        assert_refused(presented(move |world, all| route.remove::<(Sprite, Loose)>(world, all)));
    }
    assert_refused(presented(|world, _| world.clear()));
    assert_refused(presented(|world, all| {
        world.reorder::<ChildOf>(all[3], 0).map_err(|e| panic!("{e}")).unwrap()
    }));
    assert_refused(presented(|world, _| world.commands().insert_resource(Score(1))));
    assert_refused(presented(|world, _| world.commands().remove_resource::<Score>()));
}

#[test]
fn presentation_can_add_and_remove_left_out_components_by_any_route() {
    #[derive(Component, Clone)]
    #[component(sparse, left_out)]
    struct Outline;

    for route in Route::all() {
        let errors = presented(move |world, all| {
            route.insert(world, all, Outline);
            route.remove::<Outline>(world, &all[1..]);
            assert_eq!(matching::<With<Outline>>(world), all[..1]);
            world.commands().insert_resource(Shake);
        });
        assert_matches!(&errors[..], []);
    }
}

#[test]
fn presentation_cannot_add_a_left_out_component_or_a_resource_that_the_simulation_reads() {
    let (mut world, mut schedule) = (lenient_world(), step_and_draw());
    let entity = world.spawn(Id(0));
    schedule.add_system("draw", move |queue: &mut CommandQueue| {
        queue.insert(entity, Sprite(0));
        queue.insert_resource(Shake);
    });
    schedule.run(&mut world).unwrap();
    assert_eq!(world.stats().failures, 0);
    schedule.add_system("step", |_: Query<Entity, With<Sprite>>, _: Res<Shake>| {});
    schedule.run(&mut world).unwrap();
    let errors: Vec<_> = world.reports().iter().map(|report| report.error()).collect();
    assert_matches!(
        &errors[..],
        [Error::ReadsPresentation { .. }, Error::ReadsPresentation { .. }]
    );
}

#[test]
fn presentation_cannot_remove_a_left_out_component_whose_removals_the_simulation_reads() {
    for (phase, is_refused) in [("step", true), ("draw", false)] {
        let (mut world, mut schedule) = (lenient_world(), step_and_draw());
        let entity = world.spawn(Sprite(0));
        schedule.add_system(phase, |_: EventReader<Removed<Sprite>>| {});
        schedule.add_system("draw", move |queue: &mut CommandQueue| queue.remove::<Sprite>(entity));
        schedule.run(&mut world).unwrap();
        let refusal = |report: &_| {
            matches!(warpweft_ecs::Report::error(report), Error::ReadsPresentation { .. })
        };
        assert_eq!(
            [world.reports().iter().any(refusal), world.has::<Sprite>(entity)],
            [is_refused; 2]
        );
    }
}

#[test]
fn run_kind_runs_those_of_one_kind_in_order() {
    let (mut world, mut schedule, log) = (strict_world(), step_and_draw(), Log::new());
    schedule.add_phase("late").add_phase(Phase::new("clear").presentation().before("draw"));
    for name in ["step", "draw", "late", "clear"] {
        schedule.add_system(name, log.system(name));
    }
    schedule.run_kind(PhaseKind::Presentation, &mut world).unwrap();
    schedule.run_kind(PhaseKind::Simulation, &mut world).unwrap();
    assert_eq!(log.take(), ["clear", "draw", "step", "late"]);
}

#[test]
fn a_scoped_checkpoint_leaves_presentations_locals_and_flags_and_a_whole_one_does_not() {
    fn count(mut runs: Local<u32>, log: Res<Log<u32>>) {
        *runs += 1;
        log.push(*runs);
    }
    for (empty, expected) in
        [(Checkpoint::scoped(), &[2, 3][..]), (Checkpoint::whole(), &[2, 2, 2])]
    {
        let (mut world, mut schedule, mut before) = (strict_world(), step_and_draw(), empty);
        let log = Log::<u32>::of(&mut world);
        schedule.add_system("step", count).add_system("draw", count);
        schedule.add_system("draw", count.named("hud")).run(&mut world).unwrap();
        world.checkpoint_into(&mut before).unwrap();
        schedule.run(&mut world).unwrap();
        world.set_system_enabled("hud", false).unwrap();
        world.spawn(Tint(0));
        world.restore(&before).unwrap();
        log.take();
        schedule.run(&mut world).unwrap();
        assert_eq!((&log.take()[..], world.len()), (expected, 0));
    }
}

#[test]
fn after_a_scoped_restore_presentation_sees_every_row_as_changed_once() {
    fn look(
        rows: Query<(), Changed<Id>>,
        members: Query<(), Added<Loose>>,
        score: Res<Score>,
        log: Res<Log<[usize; 3]>>,
    ) {
        log.push([rows.count(), members.count(), score.is_changed().into()]);
    }
    let (mut world, mut schedule) = (strict_world(), step_and_draw());
    let log = Log::<[usize; 3]>::of(&mut world);
    world.spawn_batch((0..100).map(|n| (Id(n), Loose(n)))).unwrap();
    world.insert_resource(Score(0));
    schedule.add_system("step", look).add_system("draw", look).run(&mut world).unwrap();
    let before = scoped(&mut world);
    world.restore(&before).unwrap();
    log.take();
    (0..2).for_each(|_| schedule.run(&mut world).unwrap());
    assert_eq!(log.take(), [[0; 3], [100, 100, 1], [0; 3], [0; 3]]);
}
