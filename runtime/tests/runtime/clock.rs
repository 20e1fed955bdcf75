use std::time::Duration;

use warpweft_backend_api::PlatformEvent;
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Clock, Engine, Error, FixedTime, Setup, When};

use crate::{FRAME, Log, frame, game, service, start};

fn engine() -> Engine {
    start(game()).0
}

/// The steps that a frame ran, and its alpha in hundredths.
fn steps(engine: &mut Engine, seconds: f32) -> (u64, u32) {
    let count = |engine: &Engine| engine.world().unwrap().resource::<FixedTime>().unwrap().steps();
    let before = count(engine);
    engine.frame(seconds);
    (count(engine) - before, (service::<Clock>(engine).alpha() * 100.0).round() as u32)
}

#[test]
fn steps_come_at_60_a_second_and_the_fraction_left_is_alpha() {
    let engine = &mut engine();
    let found = [0.25, 0.5, 0.5, 2.5].map(|share| steps(engine, share * FRAME));
    assert_eq!(found, [(0, 25), (0, 75), (1, 25), (2, 75)]);
}

#[test]
fn any_frame_rate_gives_the_same_steps_in_every_second() {
    for rate in [24, 30, 50, 60, 75, 120, 144, 240] {
        let engine = &mut engine();
        for _ in 0..5 {
            assert_eq!((0..rate).map(|_| steps(engine, 1.0 / rate as f32).0).sum::<u64>(), 60);
        }
    }
}

#[test]
fn whole_steps_beyond_five_are_dropped() {
    let engine = &mut engine();
    assert_eq!([steps(engine, 9.5 * FRAME), steps(engine, 0.25 * FRAME)], [(5, 50), (0, 75)]);
    assert_eq!([steps(engine, f32::MAX).0, steps(engine, FRAME).0], [5, 1]);
}

#[test]
fn the_rate_and_the_most_steps_can_be_set() {
    let engine = &mut engine();
    service::<Clock>(engine).set_step_rate(8.0).unwrap();
    service::<Clock>(engine).set_max_steps(20);
    assert_eq!([steps(engine, 1.0625), steps(engine, 9.0)], [(8, 50), (20, 50)]);
    assert_eq!(engine.world().unwrap().resource::<FixedTime>().unwrap().seconds(), 3.5);
}

#[test]
fn a_rate_or_a_scale_out_of_range_is_refused_by_name() {
    let mut clock = Clock::default();
    for value in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(
            clock.set_step_rate(value),
            Err(Error::OutOfRange(fault)) if fault.what == "step rate"
        ));
        assert!(
            clock.set_scale(value).unwrap_err().to_string().starts_with("the scale of time is")
        );
    }
    assert!(clock.set_step_rate(0.0).is_err());
    assert_eq!((clock.step_seconds(), clock.scale()), (FRAME, 1.0));
}

#[test]
fn a_zero_negative_or_non_finite_delta_adds_nothing() {
    let engine = &mut engine();
    steps(engine, 0.5 * FRAME);
    for seconds in [0.0, -1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!(steps(engine, seconds), (0, 50));
        assert_eq!(service::<Clock>(engine).real_delta(), 0.0);
    }
}

fn note_deltas(setup: &mut Setup<'_>) -> SystemResult {
    setup.services().insert(Log::default());
    for when in [When::Fixed, When::Update] {
        setup.add_system(when, move |delta: Res<DeltaTime>, mut log: OutsideMut<Log>| {
            log.0.push(format!("{} {}", when.name(), delta.seconds()));
        });
    }
    setup.services().get_mut::<Clock>()?.set_step_rate(16.0)?;
    Ok(())
}

#[test]
fn after_a_stall_of_seconds_the_updates_delta_is_capped_too() {
    let engine = &mut start(game().with(note_deltas)).0;
    assert_eq!(frame(engine, 7.0), [&["fixed 0.0625"; 5][..], &["update 0.25"]].concat());
    let clock = service::<Clock>(engine);
    assert_eq!((clock.real_delta(), clock.elapsed(), clock.uncapped_delta()), (0.25, 0.25, 7.0));
}

#[test]
fn scaling_time_changes_how_often_steps_come_and_never_their_length() {
    let engine = &mut start(game().with(note_deltas)).0;
    service::<Clock>(engine).set_scale(2.0).unwrap();
    assert_eq!(frame(engine, 0.0625), ["fixed 0.0625", "fixed 0.0625", "update 0.125"]);
    service::<Clock>(engine).set_scale(0.5).unwrap();
    assert_eq!(frame(engine, 0.0625), ["update 0.03125"]);
    let clock = service::<Clock>(engine);
    assert_eq!((clock.elapsed(), clock.real_elapsed(), clock.frame()), (0.15625, 0.125, 2));
}

#[test]
fn pausing_stops_game_time_alone_and_resuming_clears_the_debt() {
    let engine = &mut engine();
    steps(engine, 0.75 * FRAME);
    service::<Clock>(engine).resume();
    service::<Clock>(engine).pause();
    assert_eq!(steps(engine, 0.125), (0, 75));
    let clock = service::<Clock>(engine);
    assert_eq!((clock.is_paused(), clock.delta(), clock.real_delta()), (true, 0.0, 0.125));
    clock.resume();
    assert_eq!(steps(engine, 0.5 * FRAME), (0, 50));
}

#[test]
fn coming_back_from_the_background_clears_the_debt() {
    let (mut engine, probe) = start(game());
    steps(&mut engine, 0.75 * FRAME);
    probe.send(PlatformEvent::Resumed { away: Duration::from_secs(90) });
    assert_eq!(steps(&mut engine, 90.0), (0, 0));
}

#[test]
fn after_days_of_play_time_in_shaders_is_still_smooth() {
    let mut services = warpweft_runtime::Services::new();
    let mut read = |seconds| {
        services.begin_frame(seconds, &[]);
        let clock = services.get::<Clock>().unwrap();
        (clock.shader_time(), clock.cycle(0.7), clock.elapsed())
    };
    // Two days, and nearly an hour: where an `f32` of seconds moves in steps longer than this frame.
    let mut last = (0..705_500).map(|_| read(0.25)).last().unwrap();
    assert_eq!(last.2, 176_375.0);
    for _ in 0..100 {
        let next = read(1.0 / 144.0);
        assert!(((next.0 - last.0) * 144.0 - 1.0).abs() < 0.04);
        assert!(((next.1 - last.1).rem_euclid(1.0) * 0.7 * 144.0 - 1.0).abs() < 1e-3);
        last = next;
    }
}

#[test]
fn a_hold_takes_its_seconds_out_of_game_time_and_is_never_shortened() {
    let engine = &mut engine();
    let clock = engine.services_mut().get_mut::<Clock>().unwrap();
    for seconds in [2.5 * FRAME, FRAME, f32::NAN, f32::INFINITY, -1.0] {
        clock.hold(seconds);
    }
    assert_eq!([(); 4].map(|()| steps(engine, FRAME)), [(0, 0), (0, 0), (0, 50), (1, 50)]);
    assert!((service::<Clock>(engine).real_elapsed() as f32 - 4.0 * FRAME).abs() < 1e-6);
}

#[test]
fn fixed_time_says_whether_a_step_is_running() {
    let (mut engine, _) = start(game().with(|setup: &mut Setup<'_>| {
        crate::note(setup.services(), "start");
        for when in [When::Input, When::FixedStart, When::FixedEnd, When::Update] {
            setup.add_system(when, |time: Res<FixedTime>, mut log: OutsideMut<Log>| {
                log.0.push(time.is_in_step().to_string());
            });
        }
        Ok(())
    }));
    assert_eq!(frame(&mut engine, FRAME), ["start", "false", "true", "true", "false"]);
}
