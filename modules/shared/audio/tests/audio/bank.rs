use warpweft_runtime::{Scene, Scenes};

use crate::*;

#[test]
fn takes_are_trimmed_levelled_and_played_in_turn() {
    let mut game = Game::new();
    for (name, gain, hertz) in [("soft.wav", 0.02, 441.0), ("loud.wav", 1.9, 882.0)] {
        let tone = sine(hertz, 48_000, 4800).iter().map(|it| it * gain).collect();
        let samples = [vec![gain * 1e-4; 9000], tone, vec![0.0; 20_000]].concat();
        game.storage.insert_asset(name, wav(48_000, 1, &samples)).unwrap();
    }
    game.add("hit", Sound::takes(["soft.wav", "loud.wav"]));
    for hertz in [441.0, 882.0, 441.0] {
        let played = game.cue(Cue::new("hit")).unwrap();
        let samples = game.samples(&played);
        assert_close(samples.len() as f32 / RATE as f32, 0.104, 0.001);
        assert_close(strength(&samples, hertz) / 2_f32.sqrt(), 0.2, 0.003);
    }
}

#[test]
fn a_take_with_a_sharp_peak_is_not_levelled_into_clipping_and_a_silent_one_stays_silent() {
    let mut game = Game::new();
    game.storage
        .insert_asset("click", wav(RATE, 1, &[vec![0.1], vec![0.001; 4000]].concat()))
        .unwrap();
    game.storage.insert_asset("hush", wav(RATE, 1, &[0.0; 10])).unwrap();
    game.add("tap", Sound::takes(["click", "hush"]));
    for peak in [0.95, 0.0] {
        let played = game.cue(Cue::new("tap")).unwrap();
        assert_close(game.samples(&played)[0], peak, 1e-6);
    }
}

#[test]
fn a_file_is_given_to_the_backend_at_its_rate_in_stereo_and_within_full_scale() {
    let backend = Headless::new().with_audio(Some(AudioCapabilities::default().with_rate(32_000)));
    let mut game = Game::with(backend, Engine::builder("test").with(AudioModule::default()));
    // Left, right, centre, subwoofer, and the two behind.
    let surround = [0.1, 0.2, 0.1, 0.9, 0.3, 0.0].repeat(100);
    for (file, wanted) in [
        (wav(500, 6, &surround), [0.38, 0.27]),
        (wav(500, 2, &[8.0, -4.0].repeat(100)), [1.0, -0.5]),
    ] {
        let path = format!("{wanted:?}");
        game.storage.insert_asset(&path, file).unwrap();
        game.add("it", Sound::file(path));
        let [(format, samples)] = &Vec::from_iter(game.notes.borrow().loaded.values().cloned())[..]
        else {
            panic!("the sound that it replaces is unloaded");
        };
        assert_eq!((format.rate, format.channels, samples.len()), (32_000, 2, 12_800));
        (0..2).for_each(|side| assert_close(samples[side], wanted[side], 1e-3));
    }
}

#[test]
fn a_broken_take_is_named_once_and_the_others_or_the_recipe_play() {
    let mut game = Game::new();
    game.storage.insert_asset("sfx/empty.ogg", "").unwrap();
    game.storage.insert_asset("sfx/good.wav", wav(RATE, 1, &[0.5; 300])).unwrap();
    let recipe = Recipe::from(Tone::new(Wave::Saw, 100.0));
    game.add("some", Sound::takes(["sfx/empty.ogg", "sfx/good.wav"]).or(recipe.clone()));
    game.add("none", Sound::takes(["sfx/empty.ogg"]).or(recipe.clone()));
    game.add("mute", Sound::file("sfx/empty.ogg"));
    for (name, frames) in
        [("some", 300), ("some", 300), ("none", recipe.render(RATE).unwrap().frames())]
    {
        let played = game.cue(Cue::new(name)).unwrap();
        assert_eq!(game.samples(&played).len(), frames);
    }
    assert_eq!(game.cue(Cue::new("mute")), None);
    assert_eq!(game.failures(), ["assets: cannot load `sfx/empty.ogg`: it is empty"]);
}

#[test]
fn a_file_that_changes_is_prepared_again_and_its_loop_goes_on() {
    let mut game = Game::new();
    game.add_steady("hum", 0.5);
    game.world().spawn(SoundEmitter::new("hum"));
    game.sounds().play_music("main", "hum", 1.0).unwrap();
    game.run(5);
    game.assets().add("0.5", Pcm::new(RATE, 1, [0.25]).unwrap());
    game.run(1);
    game.settle();
    assert_eq!((game.playing(), game.notes.borrow().loaded.len()), (vec![0.25; 2], 1));
}

#[test]
fn an_emitter_waits_for_a_file_and_does_not_loop_the_recipe_that_is_ready_first() {
    let mut game = Game::new();
    game.storage.insert_asset("hum.wav", wav(RATE, 1, &[0.5; 300])).unwrap();
    game.world().spawn(SoundEmitter::new("hum"));
    game.add("hum", Sound::file("hum.wav").or(Tone::new(Wave::Sine, 100.0)));
    game.run(1);
    assert_eq!(game.playing(), [0.5]);
}

#[test]
fn removing_a_sound_stops_and_frees_it() {
    let mut game = Game::new();
    game.add_steady("hum", 0.5);
    game.cue(Cue::new("hum")).unwrap();
    game.sounds().remove("hum");
    game.run(1);
    assert_eq!((game.playing().len(), game.notes.borrow().loaded.len()), (0, 0));
    assert_eq!(game.sounds().play(Cue::new("hum")), Err(SoundError::Unknown("hum".into())));
}

#[test]
fn mistakes_name_the_sound_and_spare_the_other_cues() {
    let mut game = Game::new();
    let error = game.sounds().add("hit", beep().with_gain(-0.1)).unwrap_err();
    assert_eq!(error.to_string(), "the sound `hit`: the gain is -0.1; keep it from 0 to 16");
    for bad in [Sound::takes([""; 0]), beep().with_range(0.0), beep().with_jitter(f32::NAN)] {
        assert!(game.sounds().add("hit", bad).is_err());
    }
    game.add("hit", beep());
    game.world().send(Cue::new("hti"));
    game.world().send(Cue::new("hit").with_pitch(f32::NAN));
    assert!(game.cue(Cue::new("hit")).is_some());
    let [unknown, pitch] = game.failures().try_into().unwrap();
    assert_eq!(unknown, "audio: there is no sound named `hti`; register it with `Sounds::add`");
    assert!(pitch.starts_with("audio: the sound `hit`: the pitch is NaN"));

    let module = AudioModule::default().with_mixing(Mixing::default().with_fade(-1.0));
    let refusal =
        Engine::builder("test").with(module).start(Headless::new().devices()).err().unwrap();
    assert!(refusal.to_string().contains("the fade is -1"), "{refusal}");
}

struct Stage;

impl Scene for Stage {
    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        Ok(setup.services().get_mut::<Sounds>()?.add("theme", beep())?)
    }

    fn enter(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        let sounds = setup.services().get_mut::<Sounds>()?;
        sounds.play_music("main", "theme", 1.0)?;
        Ok(sounds.play(Cue::new("theme"))?)
    }
}

#[test]
fn a_scene_waits_for_its_sounds_and_the_next_one_keeps_them_and_the_music() {
    let builder = Engine::builder("test").with(AudioModule::default()).with_scene(Stage);
    let mut game = Game::with(Headless::new(), builder);
    game.settle();
    game.run(30);
    game.engine.services_mut().get_mut::<Scenes>().unwrap().replace(Stage);
    game.run(2);
    let loops = Vec::from_iter(game.probe.sounds().iter().map(|played| played.play.looping));
    assert_eq!((loops, game.stop_milliseconds()), (vec![false, true, false], vec![]));
}

#[test]
fn with_no_backend_there_is_one_warning_at_the_first_sound_and_bad_files_are_still_named() {
    let builder = Engine::builder("test").with(AudioModule::default());
    let mut game = Game::with(Headless::new().with_audio(None), builder);
    game.add("beep", beep());
    game.run(3);
    assert_eq!(game.probe.problems(), [""; 0]);
    (0..3).for_each(|_| assert_eq!(game.cue(Cue::new("beep")), None));
    let [warning] = game.probe.problems().try_into().unwrap();
    assert!(warning.contains("the `sound` feature") && game.failures().is_empty());
    game.add("lost", Sound::file("lost.wav"));
    assert!(game.failures()[0].contains("lost.wav"));
}

#[test]
fn a_backend_that_refused_our_rate_is_fallen_back_from() {
    let refused = Err::<Spy, _>(BackendError::NoAudio("it refuses 44,100 Hz".into()));
    let builder =
        Engine::builder("test").with(AudioModule::default()).with_audio_or_silence(refused);
    let mut game = Game::with(Headless::new(), builder);
    game.add("beep", beep());
    game.sounds().queue_music("main", "beep", 1.0).unwrap();
    game.run(10);
    let warning =
        "warpweft: audio: no usable sound device: it refuses 44,100 Hz; run without sound";
    assert_eq!(game.probe.problems(), [warning]);
    assert!(game.engine.is_running() && game.sounds().queued_music("main") == 0);
}
