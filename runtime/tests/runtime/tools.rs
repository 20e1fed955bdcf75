//! What the engine offers to debuggers and watchdogs.

use warpweft_backend_api::{Key, PlatformEvent};
use warpweft_runtime::{Clock, EventsArrived, FrameEnding, FrameStarted, Scenes, Window};

use super::*;

fn noting(setup: &mut Setup<'_>) -> SystemResult {
    for when in [When::Input, When::Fixed, When::Update, When::Camera, When::Draw] {
        note_in(setup, when, when.name());
    }
    Ok(())
}

#[test]
fn a_frozen_game_is_drawn_and_plays_one_step_for_each_nudge() {
    let (mut engine, _) = start(game().with(noting));
    service::<Clock>(&mut engine).set_frozen(true);
    assert_eq!(frame(&mut engine, 0.1), ["camera", "draw"]);
    let clock = service::<Clock>(&mut engine);
    assert_eq!((clock.delta(), clock.real_delta(), clock.alpha()), (0.0, 0.1, 1.0));
    assert!(clock.is_paused() && clock.stands_still());

    clock.nudge();
    assert_eq!(frame(&mut engine, 0.1), ["input", "fixed", "update", "camera", "draw"]);
    assert_eq!(service::<Clock>(&mut engine).delta(), FRAME);
    assert_eq!(frame(&mut engine, 0.1), ["camera", "draw"]);
}

#[test]
fn thawing_leaves_the_games_own_pause() {
    let (mut engine, _) = start(game().with(noting));
    service::<Clock>(&mut engine).pause();
    for is_frozen in [true, false] {
        service::<Clock>(&mut engine).set_frozen(is_frozen);
        frame(&mut engine, FRAME);
    }
    assert_eq!(frame(&mut engine, FRAME), ["input", "update", "camera", "draw"]);
}

#[test]
fn withheld_frames_play_and_are_not_drawn() {
    let (mut engine, _) = start(game().with(noting));
    service::<Window>(&mut engine).withhold_drawing(true);
    assert_eq!(frame(&mut engine, FRAME), ["input", "fixed", "update", "camera"]);
}

#[test]
fn an_event_that_is_taken_as_it_arrives_reaches_no_listener() {
    let (mut engine, _) = start(game());
    let [taken, left] = [Key::A, Key::B].map(PlatformEvent::key_down);
    engine.services_mut().on(move |_: &FrameStarted, services: &mut Services| {
        let seen = format!("{:?}", services.get::<Window>().unwrap().events());
        note(services, seen);
    });
    engine.services_mut().on(move |_: &EventsArrived, services: &mut Services| {
        services.get_mut::<Window>().unwrap().take_events(|event| *event == taken);
    });
    engine.frame_with(FRAME, &[taken, left]);
    assert_eq!(take_log(engine.services_mut()), [format!("{:?}", [left])]);
}

#[test]
fn a_hook_at_rest_can_save_the_world_after_every_listener() {
    let (mut engine, _) = start(game().with(|setup: &mut Setup<'_>| {
        setup.at_rest(|world, services| {
            note(services, format!("saved {:?}", world.checkpoint()?.step()));
            Ok(())
        });
        setup.services().on(|_: &FrameEnding, services: &mut Services| note(services, "ending"));
        Ok(())
    }));
    assert_eq!(frame(&mut engine, FRAME), ["ending", "saved Some(1)"]);
}

#[test]
fn the_module_that_holds_a_scene_back_is_named() {
    fn gate(setup: &mut Setup<'_>) -> SystemResult {
        setup.add(noting)?;
        setup.wait_until(|services| services.get::<Clock>().unwrap().frame() > 0);
        Ok(())
    }
    let (mut engine, _) = start(game().with(gate));
    assert!(service::<Scenes>(&mut engine).awaited().unwrap().ends_with("::gate"));
    engine.frame(FRAME);
    assert_eq!(service::<Scenes>(&mut engine).awaited(), None);
}

#[test]
fn a_failure_keeps_its_first_and_latest_frame_and_the_start_of_a_long_message() {
    let (mut engine, _) = start(game());
    for _ in 0..3 {
        engine.frame(FRAME);
        engine.services_mut().report("test", "€".repeat(2000));
    }
    let failure = service::<Failures>(&mut engine).iter().next().unwrap();
    assert_eq!((failure.frames(), failure.message()), (1..=3, &*"€".repeat(1365)));
}
