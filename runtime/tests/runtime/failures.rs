use warpweft_ecs::prelude::*;
use warpweft_runtime::{Failure, Failures, FrameStarted, Services, Setup, When};

use crate::{FRAME, alone, failures, frame, game, note, note_in, service, start};

fn broken() {
    panic!("out of cheese");
}

#[test]
fn a_system_that_panics_in_every_frame_is_reported_once_and_the_game_goes_on() {
    let (mut engine, probe) = start(game().with(|setup: &mut Setup<'_>| {
        setup.add_system(When::Update, broken);
        note_in(setup, When::Update, "update");
        note_in(setup, When::Draw, "draw");
        setup.services().on(|_: &Failure, services: &mut Services| note(services, "told"));
        Ok(())
    }));
    assert_eq!(frame(&mut engine, FRAME), ["update", "draw", "told"]);
    for _ in 1..20 {
        assert_eq!(frame(&mut engine, FRAME), ["update", "draw"]);
    }
    let message =
        "main: system `runtime::failures::broken` in phase `update`: panicked: out of cheese";
    assert_eq!(failures(&engine), [(message.into(), 20)]);
    assert_eq!(probe.problems(), [format!("warpweft: {message}")]);
}

#[test]
fn a_listener_that_fails_spares_the_others_and_the_frame() {
    let (mut engine, _) = start(game().with(|setup: &mut Setup<'_>| {
        setup.services().on(|_: &FrameStarted, _: &mut Services| broken());
        setup.services().on(|_: &FrameStarted, services: &mut Services| note(services, "next"));
        note_in(setup, When::Update, "update");
        Ok(())
    }));
    assert_eq!([frame(&mut engine, FRAME), frame(&mut engine, FRAME)], [["next", "update"]; 2]);
    let [(message, 2)] = &failures(&engine)[..] else { panic!("{:?}", failures(&engine)) };
    assert!(message.contains("FrameStarted") && message.ends_with("out of cheese"));
}

#[test]
fn a_listener_of_failures_that_fails_anew_each_time_does_not_loop() {
    let (mut engine, _) = start(game());
    engine.services_mut().on(|failure: &Failure, _: &mut Services| Err(format!("{failure}!")));
    engine.services_mut().report("test", "trouble");
    assert_eq!(failures(&engine).len(), 2);
}

#[test]
fn only_the_latest_distinct_failures_are_kept_and_all_are_counted() {
    let (mut engine, _) = start(game().with(|setup: &mut Setup<'_>| {
        setup.add_system(When::Update, |mut count: Local<u32>| {
            *count += 1;
            Err(format!("trouble {}", *count))
        });
        Ok(())
    }));
    (0..1100).for_each(|_| engine.frame(0.0));
    let failures = service::<Failures>(&mut engine);
    assert_eq!((failures.iter().len(), failures.total()), (256, 1100));
    assert!(failures.iter().next_back().unwrap().message().ends_with("trouble 1100"));
}

#[test]
fn a_repeat_is_not_told_again_when_there_are_more_failures_than_are_kept() {
    let (mut engine, probe) = start(game().with(|setup: &mut Setup<'_>| {
        let dead = Vec::from_iter((0..300).map(|_| setup.world().spawn(())));
        dead.iter().try_for_each(|&entity| setup.world().despawn(entity))?;
        setup.add_system(When::Update, move |mut commands: Commands| {
            dead.iter().for_each(|&entity| commands.despawn(entity));
        });
        Ok(())
    }));
    (0..3).for_each(|_| engine.frame(FRAME));
    assert_eq!((probe.problems().len(), service::<Failures>(&mut engine).total()), (300, 900));
}

#[test]
fn a_logger_gets_failures_in_place_of_the_platform() {
    struct Logger;
    impl log::Log for Logger {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }

        fn log(&self, record: &log::Record<'_>) {
            eprintln!("{} {}", record.level(), record.args());
        }

        fn flush(&self) {}
    }
    let test = || {
        log::set_logger(&Logger).unwrap();
        log::set_max_level(log::LevelFilter::Error);
        let (mut engine, probe) = start(game());
        (0..2).for_each(|_| engine.services_mut().report("test", "trouble"));
        assert_eq!(probe.problems(), [""; 0]);
    };
    alone(test, |printed| assert_eq!(printed, "ERROR test: trouble\n"));
}

#[test]
fn with_no_logger_and_no_platform_failures_reach_standard_error() {
    let test = || Services::new().report("test", "trouble");
    alone(test, |printed| assert_eq!(printed, "warpweft: test: trouble\n"));
}
