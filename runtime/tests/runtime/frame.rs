use std::time::Duration;

use warpweft_backend_api::{
    Audio, AudioCapabilities, AudioCommand, AudioError, DrawList, Key, PcmFormat, PlatformEvent,
    Play, SoundList, VoiceId,
};
use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_runtime::{
    CloseRequested, DrawEnded, Engine, FrameEnded, FrameStarted, Quality, Services, Settings,
    Setup, When, Window,
};

use crate::{FRAME, failures, frame, game, note, note_in, service, start};

/// Notes every part of the frame. It adds them backwards, so that their order is the engine's doing.
fn note_everything(setup: &mut Setup<'_>) -> SystemResult {
    When::ALL.iter().rev().for_each(|&when| note_in(setup, when, when.name()));
    let services = setup.services();
    services.on(|_: &FrameEnded, services: &mut Services| note(services, "ended"));
    services.on(|_: &DrawEnded, services: &mut Services| note(services, "drawn"));
    services.on(|_: &FrameStarted, services: &mut Services| note(services, "started"));
    Ok(())
}

#[test]
fn a_frame_runs_its_parts_in_order_with_any_number_of_fixed_steps() {
    let (mut engine, probe) = start(game().with(note_everything));
    let step = "fixed start, fixed, fixed late, fixed end, ";
    let rest = "update, tweens, timers, interpolation, transforms, camera, draw, draw end, sound, drawn, ended";
    for steps in [0, 1, 3] {
        let expected = format!("started, input, {}{rest}", step.repeat(steps));
        assert_eq!(frame(&mut engine, steps as f32 * FRAME).join(", "), expected);
    }
    assert_eq!(probe.submits(), 3);
}

#[test]
fn a_minimised_window_skips_drawing_and_then_resumes() {
    let (mut engine, probe) = start(game().with(note_everything));
    let mut ran = || {
        let log = frame(&mut engine, FRAME);
        ["fixed", "update", "draw", "drawn"].map(|part| log.iter().any(|line| line == part))
    };
    for size in [[0, 0], [640, 0]] {
        probe.resize(size);
        assert_eq!([ran(), ran()], [[true, true, false, false]; 2]);
        probe.resize([640, 480]);
        assert_eq!(ran(), [true; 4]);
    }
    probe.send(PlatformEvent::Hidden);
    assert_eq!(ran(), [true, true, false, false]);
    probe.send(PlatformEvent::Resumed { away: Duration::ZERO });
    assert_eq!(ran(), [false, true, true, true]);
    assert_eq!(failures(&engine), []);
}

#[test]
fn the_window_has_the_platforms_state_and_this_frames_events() {
    let headless = Headless::new().with_size([300, 200]).with_pixel_ratio(2.0);
    let probe = headless.probe();
    let engine = &mut game().start(headless.devices()).unwrap();
    let window = service::<Window>(engine);
    assert_eq!((window.size(), window.pixel_ratio(), window.is_focused()), ([300, 200], 2.0, true));

    let events = [PlatformEvent::key_down(Key::Space), PlatformEvent::Focus(false)];
    events.into_iter().for_each(|event| probe.send(event));
    engine.frame(FRAME);
    assert_eq!(service::<Window>(engine).events(), events);
    probe.resize([50, 60]);
    engine.frame_with(FRAME, &[]);
    let window = service::<Window>(engine);
    assert_eq!((window.events(), window.is_focused(), window.size()), (&[][..], false, [300, 200]));
    engine.frame(FRAME);
    assert_eq!(service::<DrawList>(engine).screen_size(), [50, 60]);
}

#[test]
fn a_pixel_ratio_that_makes_no_sense_is_passed_over() {
    let mut engine = game().start(Headless::new().with_pixel_ratio(2.0).devices()).unwrap();
    for pixel_ratio in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e-30, 1e30] {
        engine.frame_with(FRAME, &[PlatformEvent::Resized { size: [8, 6], pixel_ratio }]);
        let window = service::<Window>(&mut engine);
        assert_eq!((window.size(), window.pixel_ratio()), ([8, 6], 2.0));
    }
}

#[test]
fn a_lost_context_reaches_the_draw_list() {
    let (mut engine, probe) = start(game());
    let before = service::<DrawList>(&mut engine).context();
    probe.lose_context();
    engine.frame(FRAME);
    assert_eq!(service::<DrawList>(&mut engine).context(), before + 1);
}

fn beep(setup: &mut Setup<'_>) -> SystemResult {
    let format = PcmFormat { rate: 8000, channels: 1 };
    let sound = setup.services().get_mut::<SoundList>()?.load(format, vec![0.5; 800])?;
    setup.add_system(When::Sound, move |mut list: OutsideMut<SoundList>| {
        list.play(sound, Play::default()).map(drop)
    });
    Ok(())
}

#[test]
fn a_frames_sounds_reach_the_backend_in_that_frame_even_with_nothing_to_draw_on() {
    let (mut engine, probe) = start(game().with(beep));
    engine.frame(FRAME);
    assert_eq!(probe.sounds().len(), 1);
    probe.send(PlatformEvent::Hidden);
    engine.frame(FRAME);
    assert_eq!((probe.sounds().len(), failures(&engine)), (2, vec![]));
}

#[test]
fn a_game_can_bring_its_own_audio_whose_failure_spares_the_picture() {
    struct Unplugged;
    impl Audio for Unplugged {
        fn capabilities(&self) -> AudioCapabilities {
            AudioCapabilities::default()
        }

        fn now(&self) -> Duration {
            Duration::ZERO
        }

        fn execute(&mut self, _: AudioCommand<'_>) -> Result<(), AudioError> {
            Err(AudioError::Invalid("no speaker".into()))
        }

        fn poll(&mut self, _: &mut Vec<VoiceId>) {}
    }
    let (mut engine, probe) = start(game().with(beep).with_audio(Unplugged));
    (0..2).for_each(|_| engine.frame(FRAME));
    let [(message, 2)] = &failures(&engine)[..] else { panic!("{:?}", failures(&engine)) };
    assert!(message.starts_with("audio: ") && message.contains("no speaker"));
    assert_eq!((probe.sounds().len(), probe.submits()), (0, 2));
}

#[test]
fn closing_the_window_ends_the_game_after_that_frame() {
    let (mut engine, probe) = start(game().with(note_everything));
    probe.send(PlatformEvent::CloseRequested);
    assert_eq!(frame(&mut engine, FRAME).last().unwrap(), "ended");
    assert!(!engine.is_running() && engine.world().is_err());
    assert_eq!(frame(&mut engine, FRAME), [""; 0]);
}

#[test]
fn a_game_can_intercept_closing_and_quit_when_it_likes() {
    let (mut engine, probe) = start(game());
    engine.services_mut().on(|_: &CloseRequested, services: &mut Services| {
        services.get_mut::<Window>().map(|window| window.intercept_closing(true))
    });
    probe.send(PlatformEvent::CloseRequested);
    engine.frame(FRAME);
    assert!(engine.is_running() && service::<Window>(&mut engine).is_close_requested());
    service::<Window>(&mut engine).quit();
    engine.frame(FRAME);
    assert!(!engine.is_running());
}

#[test]
fn settings_start_from_the_platforms_preference_unless_the_game_has_saved_ones() {
    let devices = || Headless::new().with_reduced_motion(true).devices();
    assert!(service::<Settings>(&mut game().start(devices()).unwrap()).reduced_motion);

    let text = r#"{"volumes": {"music": 0.5}, "quality": "low", "from_a_later_release": 1}"#;
    let saved: Settings = serde_json::from_str(text).unwrap();
    assert_eq!(
        (saved.volumes.music, saved.volumes.master, saved.quality),
        (0.5, 1.0, Quality::Low)
    );
    let mut engine = game().with_settings(saved.clone()).start(devices()).unwrap();
    assert_eq!(*service::<Settings>(&mut engine), saved);
}

#[test]
fn two_engines_in_one_process_do_not_see_each_other() {
    let [mut one, mut other]: [Engine; 2] = [(); 2].map(|()| start(game().with(note_everything)).0);
    one.world_mut().unwrap().spawn(());
    one.services_mut().report("test", "trouble");
    service::<Window>(&mut one).quit();
    one.frame(FRAME);
    assert_eq!(frame(&mut other, 0.0).iter().filter(|line| *line == "started").count(), 1);
    assert!(other.is_running() && other.world().unwrap().is_empty() && failures(&other).is_empty());
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let busy = |setup: &mut Setup<'_>| -> SystemResult {
        for &when in When::ALL {
            setup.add_system(when, |_: Outside<Window>| {});
        }
        if !setup.is_overlay() {
            setup.add_to_overlay(|_: &mut Setup<'_>| Ok(()))?;
        }
        Ok(())
    };
    let (mut engine, _probe) = start(game().with(busy));
    let mut frames =
        || (0..10).for_each(|_| engine.frame_with(FRAME, &[PlatformEvent::Focus(true)]));
    frames();
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}
