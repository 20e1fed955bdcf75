use warpweft_runtime::Settings;

use crate::*;

fn at(share: f32) -> Vec2 {
    vec2(0.0, share * RANGE)
}

/// With sounds named `minor`, `normal` and `important`.
fn game() -> Game {
    let mut game = Game::new();
    let kinds = [
        ("minor", Priority::Minor),
        ("normal", Priority::Normal),
        ("important", Priority::Important),
    ];
    for (value, (name, priority)) in [0.1, 0.2, 0.3].into_iter().zip(kinds) {
        let sound = game.file(value, 5.0).with_priority(priority);
        game.add(name, sound);
    }
    game
}

#[test]
fn there_are_ten_voices_and_minor_sounds_start_only_below_six() {
    let mut game = game();
    let mut count = |name| (0..12).filter_map(|_| game.cue(Cue::new(name))).count();
    assert_eq!([count("minor"), count("normal"), count("minor")], [6, 10, 0]);
    assert_eq!((game.playing(), game.sounds().voices()), (vec![0.2; 10], 10));
    game.run(300);
    assert_eq!(game.sounds().voices(), 0);
}

#[test]
fn a_near_or_important_sound_takes_the_farthest_voice_with_a_fade() {
    let mut game = game();
    let shares = [0.3, 0.8, 0.3, 0.9, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3];
    let voices = shares.map(|share| game.cue(Cue::new("normal").at(at(share))).unwrap().voice);
    assert_eq!(game.cue(Cue::new("normal").at(at(0.95))), None);
    game.cue(Cue::new("normal").at(at(0.1))).unwrap();
    game.cue(Cue::new("important").at(at(0.99))).unwrap();
    // The important one is farther, but is safe. Of those that are left, the oldest goes.
    game.cue(Cue::new("normal")).unwrap();
    let stopped = Vec::from_iter(game.notes.borrow().stops.iter().map(|stop| stop.0));
    assert_eq!(stopped, [voices[3], voices[1], voices[0]]);
    assert_eq!(game.stop_milliseconds(), [80.0; 3]);
}

#[test]
fn a_name_repeats_after_60_ms_at_the_soonest_and_the_nearest_of_a_frame_wins() {
    let mut game = game();
    for _ in 0..12 {
        for share in [0.75, 0.36, 0.5] {
            game.sounds().play(Cue::new("normal").at(at(share))).unwrap();
        }
        game.run(1);
    }
    let played = game.probe.sounds();
    assert_eq!(played.len(), 3);
    assert_close((played[1].started - played[0].started).as_secs_f32(), 4.0 * FRAME, 1e-4);
    played.iter().for_each(|it| assert_close(it.params.gain, 0.512, 1e-4));
}

#[test]
fn pitch_strays_by_up_to_a_twentieth_unless_the_sound_says_otherwise() {
    let mut game = Game::new();
    game.add("usual", beep());
    game.add("steady", beep().with_jitter(0.0));
    let pitches =
        Vec::from_iter((0..100).map(|_| game.cue(Cue::new("usual")).unwrap().params.pitch));
    let [low, high] = [f32::min, f32::max].map(|pick| pitches.iter().copied().fold(1.0, pick));
    assert!((0.95..0.955).contains(&low) && (1.045..1.05).contains(&high), "{low} to {high}");
    assert_eq!(game.cue(Cue::new("steady").with_pitch(2.0)).unwrap().params.pitch, 2.0);
    (0..5).for_each(|_| assert!(game.cue(Cue::new("usual").with_pitch(16.0)).is_some()));
}

#[test]
fn the_numbers_are_options() {
    let mixing = Mixing::default().with_max_voices(2).with_repeat_gap(0.0).with_falloff(1.0);
    let mut game = Game::with(
        Headless::new(),
        Engine::builder("test").with(AudioModule::default().with_mixing(mixing)),
    );
    game.add("beep", beep());
    (0..3).for_each(|_| game.sounds().play(Cue::new("beep").at(at(0.5))).unwrap());
    game.run(1);
    assert_eq!(Vec::from_iter(game.probe.playing().iter().map(|it| it.params.gain)), [0.5; 2]);
}

#[test]
fn a_buss_gain_is_its_volume_times_the_players() {
    let mut game = Game::new();
    game.add("hit", beep());
    game.add("click", beep().with_bus("menu"));
    game.sounds().set_volume("menu", 0.5).unwrap();
    game.sounds().play_music("main", "hit", 1.0).unwrap();
    game.run(1);
    ["hit", "click"].into_iter().for_each(|name| _ = game.cue(Cue::new(name)));
    let gains = |game: &Game| {
        let buses = game.probe.sounds().into_iter().map(|played| played.play.bus.unwrap());
        Vec::from_iter(buses.map(|bus| game.probe.bus_gain(bus).unwrap()))
    };
    assert_eq!(gains(&game), [1.0, 1.0, 0.5]);
    for (master, wanted) in
        [(0.5, [0.125, 0.25, 0.125]), (7.0, [0.25, 0.5, 0.25]), (f32::NAN, [0.0; 3])]
    {
        let volumes = &mut game.engine.services_mut().get_mut::<Settings>().unwrap().volumes;
        (volumes.master, volumes.music, volumes.effects) = (master, 0.25, 0.5);
        game.run(1);
        assert_eq!(gains(&game), wanted);
    }
    assert!(
        game.sounds().set_volume("menu", f32::NAN).is_err() && game.sounds().volume("menu") == 0.5
    );
}

#[test]
fn sound_goes_on_while_the_game_is_paused_or_hidden() {
    let mut game = game();
    game.engine.services_mut().get_mut::<warpweft_runtime::Clock>().unwrap().pause();
    game.probe.resize([0, 0]);
    assert_eq!((0..3).filter_map(|_| game.cue(Cue::new("normal"))).count(), 3);
}

#[test]
fn a_steady_frame_with_ten_voices_and_music_allocates_nothing() {
    let builder =
        Engine::builder("test").with(AudioModule::default()).with_threads(Threads::single());
    let headless = Headless::new();
    let (probe, mut engine) = (headless.probe(), builder.start(headless.devices()).unwrap());
    let sounds = engine.services_mut().get_mut::<Sounds>().unwrap();
    for name in [Name::from("hum"), Name::new("step")] {
        sounds.add(name, beep()).unwrap();
    }
    let world = engine.world_mut().unwrap();
    let walker =
        world.spawn((Listener::new(RANGE), Footsteps::new("step", 30.0), Transform2d::IDENTITY));
    for index in 0..30 {
        world.spawn((
            SoundEmitter::new(Name::new("hum")),
            Transform2d::at(index as f32 * 50.0, 20.0),
        ));
    }
    let mut play = |frames: u16| {
        for frame in 0..frames {
            let x = f32::from((frame % 300).abs_diff(150)) * 10.0;
            engine.world_mut().unwrap().get_mut::<Transform2d>(walker).unwrap().position.x = x;
            engine
                .services_mut()
                .get_mut::<Sounds>()
                .unwrap()
                .play_music("main", "hum", 0.5)
                .unwrap();
            engine.frame(FRAME);
            engine.services().get::<Jobs>().unwrap().wait();
        }
    };
    play(600);
    let before = probe.sounds().len();
    assert_eq!(allocation_counter::measure(|| play(300)).count_total, 0);
    assert!(probe.sounds().len() > before + 50 && probe.playing().len() >= 10);
}
