use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_runtime::{Error, Module, Services, Setup, When};

use crate::{FRAME, frame, game, note_in, start, take_log};

#[derive(Default)]
struct Weather(u8);

#[derive(Default)]
struct Farm;

impl Module for Weather {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        note_in(setup, When::Update, format!("weather {}", self.0));
        Ok(())
    }
}

impl Module for Farm {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        note_in(setup.require::<Weather>()?.require::<Farm>()?, When::Update, "farm");
        Ok(())
    }
}

#[test]
fn a_module_installs_those_that_it_needs_unless_the_game_has() {
    assert_eq!(frame(&mut start(game().with(Farm)).0, FRAME), ["weather 0", "farm"]);
    assert_eq!(
        frame(&mut start(game().with(Weather(3)).with(Farm)).0, FRAME),
        ["weather 3", "farm"]
    );
}

#[test]
fn options_that_come_too_late_are_an_error_that_says_what_to_do() {
    let error = game().with(Farm).with(Weather(3)).start(Headless::new().devices()).err().unwrap();
    let expected = "the scene `main` could not start: `runtime::modules::Weather` is already installed; \
                    add it once, before the modules that need it";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_wrong_schedule_is_an_error_at_the_start() {
    let wrong = |setup: &mut Setup<'_>| {
        note_in(setup, When::Named("nowhere"), "lost");
        Ok(())
    };
    let error = game().with(wrong).start(Headless::new().devices()).err().unwrap();
    assert!(error.to_string().contains("nowhere"), "{error}");
}

fn named_phases(setup: &mut Setup<'_>) -> SystemResult {
    setup.add_phases(When::Fixed, &["sense", "act"])?.add_phases(When::Sound, &["last"])?;
    setup.add_phases(When::Named("sense"), &["think"])?;
    let parts = ["last", "act", "think", "sense"].map(When::Named);
    for when in parts.into_iter().chain([When::Sound, When::FixedLate, When::Fixed]) {
        note_in(setup, when, when.name());
    }
    Ok(())
}

const STEP: [&str; 5] = ["fixed", "sense", "think", "act", "fixed late"];

#[test]
fn named_phases_run_as_often_as_the_one_that_they_follow() {
    let log = frame(&mut start(game().with(named_phases)).0, 2.0 * FRAME);
    assert_eq!(log, [&STEP[..], &STEP, &["sound", "last"]].concat());
}

#[test]
fn with_no_engine_parts_keep_their_order_in_whatever_phases_the_caller_names() {
    let layouts: [fn(When) -> &'static str; 3] = [
        |_| "early",
        |when| if matches!(when, When::Sound | When::Named("last")) { "late" } else { "early" },
        |when| match when {
            When::Input | When::FixedStart | When::Fixed => "early",
            When::Named(name) => name,
            _ => "late",
        },
    ];
    for phases in layouts {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        schedule.add_phase("early").add_phase("late");
        Setup::new(&mut world, &mut schedule, &mut services, phases).add(named_phases).unwrap();
        services.with_context(|context| schedule.run_with(&mut world, context)).unwrap();
        assert_eq!(take_log(&mut services), [&STEP[..], &["sound", "last"]].concat());
    }
}

#[test]
fn a_later_setup_of_one_world_knows_what_is_in_it() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    Setup::new(&mut world, &mut schedule, &mut services, |_| "all").add(Farm).unwrap();
    let mut setup = Setup::new(&mut world, &mut schedule, &mut services, |_| "all");
    assert!(matches!(setup.add(Weather(1)), Err(Error::AlreadyInstalled { .. })));
    assert!(matches!(setup.add_to_overlay(Farm), Err(Error::NoPlaceForOverlay)));
    assert!(matches!(
        setup.add_phases(When::Fixed, &["draw"]),
        Err(Error::PhaseExists { name: "draw" })
    ));
    assert!(matches!(
        setup.add_phases(When::Named("a"), &["b"]),
        Err(Error::UnknownPhase { name: "a" })
    ));
}

#[test]
fn a_module_that_failed_to_install_does_not_count_as_there() {
    #[derive(Default)]
    struct Broken;
    impl warpweft_runtime::Module for Broken {
        fn install(&self, _: &mut Setup<'_>) -> SystemResult {
            Err("no device".into())
        }
    }
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    let mut setup = Setup::new(&mut world, &mut schedule, &mut services, |_| "all");
    assert_eq!([(); 2].map(|()| setup.require::<Broken>().is_err()), [true; 2]);
}
