use std::f32::consts::FRAC_PI_2;

use glam::{Quat, dvec3};
use warpweft_runtime::{Scene, Scenes};
use warpweft_transform::Transform3d;

use crate::*;

fn game() -> Game {
    let mut game = Game::new();
    game.add_steady("hum", 0.5);
    game
}

fn listener(game: &mut Game) -> Entity {
    game.world().query_filtered::<Entity, With<Listener>>().iter().next().unwrap()
}

#[track_caller]
fn assert_heard(played: Option<PlayedSound>, gain: f32, pan: f32) {
    let params = played.unwrap().params;
    assert_close(params.gain, gain, 1e-3);
    assert_close(params.pan, pan, 1e-3);
}

#[test]
fn gain_pan_and_filter_follow_distance_from_the_first_sample() {
    let mut game = game();
    let places = [
        (vec2(360.0, 0.0), 0.512, 0.7, 7857.0),
        (vec2(-300.0, 400.0), 0.3536, -0.42, 5692.0),
        (vec2(0.0, -999.9), 0.0, 0.0, 1800.0),
        (vec2(125.0, 0.0), 0.8185, 0.35, 13_498.0),
    ];
    for (place, gain, pan, cut_off) in places {
        let played = game.cue(Cue::new("hum").at(place));
        assert_heard(played, gain, pan);
        assert_close(played.unwrap().play.params.low_pass.unwrap(), cut_off, 1.0);
        assert_eq!(played.unwrap().play.params, played.unwrap().params);
    }
}

#[test]
fn a_far_sound_that_is_asked_for_late_in_a_frame_is_quiet_from_its_first_sample() {
    let late = |setup: &mut Setup<'_>| -> SystemResult {
        let play = |mut cues: EventReader<Late>, mut sounds: OutsideMut<Sounds>| -> SystemResult {
            Ok(cues.read().try_for_each(|Late(cue)| sounds.play(cue.clone()))?)
        };
        setup.add_system(When::Sound, play.after("listen"));
        Ok(())
    };
    let builder = Engine::builder("test").with(AudioModule::default()).with(late);
    let mut game = Game::with(Headless::new(), builder);
    game.add_steady("hum", 0.5);
    for (cue, frames, gain) in
        [(Cue::new("hum").at(vec2(750.0, 0.0)), 2, 0.125), (Cue::new("hum"), 1, 1.0)]
    {
        let before = game.probe.sounds().len();
        game.world().send(Late(cue));
        game.run(frames);
        assert_close(game.probe.sounds()[before].play.params.gain, gain, 1e-3);
        game.run(5);
    }
    assert_eq!(game.probe.sounds().len(), 2);
}

#[derive(Event, Clone)]
struct Late(Cue);

#[test]
fn a_sound_exactly_at_the_listener_is_centered_and_finite() {
    let mut game = game();
    let ear = listener(&mut game);
    for near in [250.0, 0.0] {
        game.world().get_mut::<Listener>(ear).unwrap().near = near;
        for cue in [Cue::new("hum").at(Vec2::ZERO), Cue::new("hum").on(ear)] {
            assert_eq!(
                game.cue(cue).unwrap().params,
                VoiceParams::default().with_low_pass(18_000.0)
            );
        }
    }
}

#[test]
fn a_sound_that_is_out_of_range_or_nowhere_takes_no_voice() {
    let mut game = game();
    for place in [vec2(1000.0, 0.0), Vec2::NAN, Vec2::INFINITY] {
        assert_eq!(game.cue(Cue::new("hum").at(place)), None);
    }
    game.add("horn", beep().with_range(4000.0).with_gain(0.5));
    assert_heard(game.cue(Cue::new("horn").at(vec2(0.0, 3000.0)).with_gain(4.0)), 0.25, 0.0);
    assert_eq!(game.failures(), [""; 0]);
}

#[test]
fn the_nearest_listener_hears_even_once_despawned_and_before_any_nothing_is_placed() {
    let mut game = game();
    let first = listener(&mut game);
    let second =
        game.world().spawn((Listener::new(RANGE), Transform2d::at(1000.0, 0.0).with_rotation(3.0)));
    let cue = Cue::new("hum").at(vec2(640.0, 0.0));
    assert_heard(game.cue(cue.clone()), 0.512, -0.7);
    [first, second].into_iter().for_each(|ear| game.world().despawn(ear).unwrap());
    assert_heard(game.cue(cue.clone()), 0.512, -0.7);
    game.engine.services_mut().get_mut::<Scenes>().unwrap().replace(Menu);
    game.run(1);
    assert_eq!(game.cue(cue).unwrap().params, VoiceParams::default());
}

#[test]
fn in_3d_right_is_the_listeners_own_even_far_from_the_origin() {
    let mut game = game();
    let flat = listener(&mut game);
    game.world().despawn(flat).unwrap();
    // It has turned left, so what was ahead of it is now on its right.
    let turned = Transform3d::at(1e9, 0.0, 0.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
    game.world().spawn((Listener::new(10.0), turned));
    assert_heard(game.cue(Cue::new("hum").at_3d(dvec3(1e9, 0.0, -3.6))), 0.512, 0.7);
    let ahead = game.world().spawn(Transform3d::at(1e9 - 7.5, 0.0, 0.0));
    assert_heard(game.cue(Cue::new("hum").on(ahead)), 0.125, 0.0);
}

#[test]
fn a_cue_follows_its_entity_and_the_listener_and_outlives_the_entity() {
    let mut game = game();
    let (ear, bird) = (listener(&mut game), game.world().spawn(Transform2d::at(360.0, 0.0)));
    assert_heard(game.cue(Cue::new("hum").on(bird)), 0.512, 0.7);
    game.world().get_mut::<Transform2d>(bird).unwrap().position.x = -750.0;
    game.run(1);
    assert_heard(game.probe.playing().pop(), 0.125, -0.7);
    game.world().despawn(bird).unwrap();
    game.world().get_mut::<Transform2d>(ear).unwrap().position.x = -1110.0;
    game.run(1);
    assert_heard(game.probe.playing().pop(), 0.512, 0.7);
    assert_heard(game.cue(Cue::new("hum").on(bird).at(vec2(-1860.0, 0.0))), 0.125, -0.7);
}

struct Menu;

impl Scene for Menu {}

#[test]
fn a_loop_stops_when_its_entity_is_despawned_or_it_is_otherwise_gone() {
    let endings: [fn(&mut Game, Entity); 6] = [
        |game, fire| game.world().despawn(fire).unwrap(),
        |game, fire| _ = game.world().remove::<SoundEmitter>(fire).unwrap(),
        |game, fire| game.world().insert(fire, Disabled).unwrap(),
        |game, fire| game.world().get_mut::<Transform2d>(fire).unwrap().position.x = RANGE,
        |game, _| game.engine.services_mut().get_mut::<Scenes>().unwrap().push(Menu),
        |game, _| game.engine.services_mut().get_mut::<Scenes>().unwrap().replace(Menu),
    ];
    for end in endings {
        let mut game = game();
        let fire = game.world().spawn((SoundEmitter::new("hum"), Transform2d::IDENTITY));
        game.run(400);
        assert_eq!((game.probe.sounds().len(), game.playing()), (1, vec![0.5]));
        end(&mut game, fire);
        game.run(2);
        assert_eq!((game.playing(), game.stop_milliseconds()), (vec![], vec![80.0]));
    }
}

#[test]
fn a_loop_takes_changes_and_comes_back_with_its_scene() {
    let mut game = game();
    game.add_steady("roar", 0.25);
    let engine = game.world().spawn(SoundEmitter::new("hum"));
    game.run(1);
    *game.world().get_mut(engine).unwrap() =
        SoundEmitter::new("hum").with_gain(0.5).with_pitch(2.0);
    game.run(1);
    assert_eq!(
        game.probe.playing()[0].params,
        VoiceParams::default().with_gain(0.5).with_pitch(2.0)
    );
    game.world().get_mut::<SoundEmitter>(engine).unwrap().sound = "roar".into();
    game.run(1);
    assert_eq!(game.playing(), [0.25]);
    game.engine.services_mut().get_mut::<Scenes>().unwrap().push(Menu);
    game.run(5);
    game.engine.services_mut().get_mut::<Scenes>().unwrap().pop();
    game.run(2);
    assert_eq!((game.playing(), game.probe.sounds().len()), (vec![0.25], 3));
}

#[test]
fn the_nearest_ten_loops_play_and_two_at_one_distance_do_not_trade_a_voice() {
    let mut game = game();
    let ear = listener(&mut game);
    for x in [900.0, 500.0, -500.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0] {
        game.world().spawn((SoundEmitter::new("hum"), Transform2d::at(x, 0.0)));
    }
    for frame in 0..200 {
        game.world().get_mut::<Transform2d>(ear).unwrap().position.x = [20.0, -20.0][frame % 2];
        game.run(1);
    }
    assert_eq!((game.probe.sounds().len(), game.stop_milliseconds().len()), (10, 0));
    assert!(game.probe.playing().iter().all(|voice| voice.params.gain > 0.3));
}

#[test]
fn a_loop_has_no_pan_or_filter_that_the_backend_could_not_change_later() {
    let backend = Headless::new().with_audio(Some(AudioCapabilities::default()));
    let mut game = Game::with(backend, Engine::builder("test").with(AudioModule::default()));
    game.add_steady("hum", 0.5);
    game.world().spawn((SoundEmitter::new("hum"), Transform2d::at(750.0, 0.0)));
    game.run(5);
    assert_eq!(game.probe.playing()[0].params, VoiceParams::default().with_gain(0.125));
    assert_heard(game.cue(Cue::new("hum").at(vec2(750.0, 0.0))), 0.125, 0.7);
}
