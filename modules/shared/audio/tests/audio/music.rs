use crate::*;

fn game() -> Game {
    let mut game = Game::new();
    game.add_steady("day", 0.1);
    game.add_steady("night", 0.2);
    game
}

fn play(game: &mut Game, channel: &'static str, sound: &'static str, level: f32) {
    game.sounds().play_music(channel, sound, level).unwrap();
    game.run(1);
}

#[test]
fn a_channel_loops_and_crossfades_over_1200_ms() {
    let mut game = game();
    play(&mut game, "main", "day", 1.0);
    game.run(400);
    assert_eq!(game.playing(), [0.1]);
    play(&mut game, "main", "night", 0.5);
    let [night] = game.probe.playing().try_into().unwrap();
    assert_eq!((game.playing(), game.stop_milliseconds()), (vec![0.2], vec![1200.0]));
    assert_eq!(
        (night.play.fade_in.as_millis(), night.params),
        (1200, VoiceParams::default().with_gain(0.5))
    );
    assert_eq!(game.sounds().music("main").unwrap(), "night");

    game.sounds().stop_music("main");
    game.run(1);
    assert_eq!((game.playing(), game.stop_milliseconds()), (vec![], vec![1200.0; 2]));
    assert_eq!(game.sounds().music("main"), None);
}

#[test]
fn asking_for_the_track_that_is_playing_only_changes_its_level() {
    let mut game = game();
    for level in [1.0, 1.0, 0.0, 0.25] {
        play(&mut game, "main", "day", level);
        assert_eq!(game.probe.playing()[0].params.gain, level);
    }
    assert_eq!(game.probe.sounds().len(), 1);
}

#[test]
fn channels_are_apart_from_each_other_and_from_the_voices() {
    let mut game = game();
    play(&mut game, "main", "day", 1.0);
    play(&mut game, "weather", "night", 1.0);
    assert_eq!((0..12).filter_map(|_| game.cue(Cue::new("day"))).count(), 10);
    assert_eq!(game.playing()[..2], [0.1, 0.2]);
}

#[test]
fn the_old_track_plays_until_the_new_one_is_ready_or_has_failed() {
    let mut game = game();
    for (name, sound, after) in [("made", beep(), 1), ("lost", Sound::file("lost.ogg"), 0)] {
        play(&mut game, "main", "day", 1.0);
        game.sounds().add(name, sound).unwrap();
        play(&mut game, "main", name, 1.0);
        assert_eq!(game.playing(), [0.1]);
        game.settle();
        assert!(game.playing().len() == after && game.playing() != [0.1]);
    }
    assert_eq!(
        game.sounds().play_music("main", "dusk", 1.0),
        Err(SoundError::Unknown("dusk".into()))
    );
    assert!(game.sounds().play_music("main", "day", f32::NAN).is_err());
}

#[test]
fn segments_are_scheduled_ahead_and_each_starts_on_the_last_ones_beat() {
    let mut game = game();
    let organ = Instrument::harmonics(&[1.0]).with_envelope(Envelope::new(0.0, 0.0, 1.0, 0.5));
    let verse = Score::new(140.0, 3.0).with_part(Part::new(organ, [Note::new(2.0, 1.0, 60, 1.0)]));
    game.add("verse", Sound::score(verse));
    let (mut names, mut seen) = (["verse", "verse", "day", "verse"].into_iter(), 0);
    for _ in 0..600 {
        if let Some(name) =
            (game.sounds().queued_music("main") == 0).then(|| names.next()).flatten()
        {
            game.sounds().queue_music("main", name, 1.0).unwrap();
        }
        game.run(1);
        for played in &game.probe.sounds()[seen..] {
            let ahead = (played.play.start_at - game.probe.now()).as_secs_f32();
            assert_close(ahead, if seen == 0 { 0.1 } else { 0.5 }, 2.5 * FRAME);
            assert_eq!((played.play.fade_in, played.params.pitch), (Duration::ZERO, 1.0));
            seen += 1;
        }
    }
    let starts = Vec::from_iter(game.probe.sounds().iter().map(|played| played.started));
    let gaps = Vec::from_iter(starts.array_windows().map(|&[a, b]| (b - a).as_micros()));
    assert_eq!((gaps, game.playing()), (vec![1_285_714, 1_285_714, 5_000_000], vec![]));
}

#[test]
fn segments_and_a_loop_give_way_to_each_other() {
    let mut game = game();
    play(&mut game, "main", "day", 1.0);
    (0..3).for_each(|_| game.sounds().queue_music("main", "night", 1.0).unwrap());
    game.run(290);
    let fades = Vec::from_iter(game.probe.playing().iter().map(|it| it.play.fade_in.as_millis()));
    assert_eq!((game.playing(), fades), (vec![0.2; 2], vec![1200, 0]));
    play(&mut game, "main", "day", 1.0);
    game.run(600);
    assert_eq!((game.playing(), game.stop_milliseconds()), (vec![0.1], vec![1200.0; 3]));
}

#[test]
fn a_queue_does_not_wait_out_a_segment_that_has_been_removed() {
    let mut game = game();
    for name in ["day", "night"] {
        game.sounds().queue_music("main", name, 1.0).unwrap();
    }
    game.run(30);
    game.sounds().remove("day");
    game.run(10);
    assert_eq!(game.playing(), [0.2]);
}
