use warpweft_runtime::Clock;

use crate::*;

/// Frames of two steps each.
fn clip(name: &'static str, frames: std::ops::Range<usize>) -> Clip {
    Clip::at_rate(name, frames, 30.0)
}

/// A game with one entity, which plays the earliest clip.
fn playing<const N: usize>(clips: [Clip; N]) -> (Game, Entity) {
    let (mut game, animator) = (Game::new(), Animator::playing(clips[0].name()));
    let flipbook = game.flipbook(clips);
    let entity = game.world().spawn((flipbook, animator));
    (game, entity)
}

#[test]
fn directions_and_repeats_give_the_editors_orders() {
    use Direction::*;
    let cases: [(usize, Direction, u32, &[usize]); 11] = [
        (4, PingPong, 0, &[0, 1, 2, 3, 2, 1]),
        (3, PingPong, 1, &[0, 1, 2]),
        (3, PingPong, 2, &[0, 1, 2, 1, 0]),
        (3, PingPong, 3, &[0, 1, 2, 1, 0, 1, 2]),
        (3, PingPongReverse, 2, &[2, 1, 0, 1, 2]),
        (2, PingPong, 0, &[0, 1]),
        (1, PingPong, 0, &[0]),
        (1, PingPong, 2, &[0, 0]),
        (0, PingPong, 2, &[]),
        (2, Forward, 2, &[0, 1, 0, 1]),
        (3, Reverse, 0, &[2, 1, 0]),
    ];
    for (count, direction, repeat, wanted) in cases {
        let clip = Clip::at_rate("a", 0..count, 4.0).with_direction(direction).with_passes(repeat);
        assert_eq!(order(Some(&clip)), wanted);
        assert_eq!(clip.seconds(), wanted.len() as f32 / 4.0);
        assert!((0..wanted.len()).all(|at| clip.at(at as f32 / 4.0) == wanted.get(at)));
    }
}

#[test]
fn each_frame_shows_for_its_whole_time_and_a_loop_comes_round() {
    let (mut game, entity) = playing([Clip::timed("a", [(4, STEP), (7, 3.0 * STEP), (5, STEP)])]);
    assert_eq!(game.frames(entity, 11), [4, 7, 7, 7, 5, 4, 7, 7, 7, 5, 4]);
    assert_eq!(game.heard(), [""; 0]);
}

#[test]
fn a_loop_does_not_drift_at_a_step_rate_that_floats_cannot_hold() {
    let (mut game, entity) = playing([Clip::at_rate("a", 0..3, 10.0)]);
    game.0.services_mut().get_mut::<Clock>().unwrap().set_step_rate(50.0).unwrap();
    for step in 0..1_000 {
        game.0.frame(0.02);
        assert_eq!(game.get::<Flipbook>(entity).frame, step / 5 % 3);
    }
}

#[test]
fn a_finite_clip_holds_its_last_frame_and_completes_once() {
    let (mut game, entity) = playing([clip("a", 1..3).once()]);
    assert_eq!((game.frames(entity, 4), game.heard()), (vec![1, 1, 2, 2], vec![]));
    assert!(game.get::<Animator>(entity).is_playing("a"));
    assert_eq!((game.frames(entity, 3), game.heard()), (vec![2; 3], vec!["a finished".into()]));
    let animator = game.get::<Animator>(entity);
    assert!(animator.is_finished() && !animator.is_playing("a") && animator.progress() == 1.0);
}

#[test]
fn playing_the_current_clip_does_not_restart_it_but_restart_and_another_clip_do() {
    let (mut game, entity) = playing([clip("a", 0..2).once(), clip("b", 5..9)]);
    for wanted in [0, 0, 1, 1, 1, 1] {
        game.animate(entity, |animator| animator.play("a"));
        assert_eq!(game.frames(entity, 1), [wanted]);
    }
    game.animate(entity, Animator::restart);
    assert_eq!(game.frames(entity, 3), [0, 0, 1]);
    game.animate(entity, |animator| animator.play(String::from("b")));
    assert_eq!(game.frames(entity, 3), [5, 5, 6]);
    assert_eq!(game.heard(), ["a finished"]);
}

#[test]
fn the_speeds_of_clip_and_animator_multiply_and_a_pause_or_a_stop_holds_the_frame() {
    let (mut game, entity) = playing([clip("a", 0..10).with_speed(2.0)]);
    game.animate(entity, |animator| animator.set_speed(2.0));
    assert_eq!(game.frames(entity, 3), [0, 2, 4]);
    game.animate(entity, |animator| animator.set_paused(true));
    assert_eq!(game.frames(entity, 2), [4, 4]);
    game.animate(entity, |animator| animator.set_paused(false));
    assert_eq!(game.frames(entity, 1), [6]);
    game.animate(entity, Animator::stop);
    assert_eq!(game.frames(entity, 2), [6, 6]);
}

#[test]
fn markers_fire_in_order_for_skipped_frames_and_in_every_lap() {
    let marked = clip("a", 0..3).with_marker(0, "x").with_marker(1, "y").with_marker(99, "z");
    let (mut game, entity) = playing([marked.with_direction(Direction::PingPong)]);
    game.step(2);
    assert_eq!(game.heard(), ["a: x"]);
    game.animate(entity, |animator| animator.set_speed(11.0));
    game.step(1);
    assert_eq!(game.heard(), ["a: y", "a: z", "a: y", "a: x", "a: y", "a: z"]);
}

#[test]
fn a_seek_fires_only_the_markers_of_the_frame_that_it_lands_on() {
    let (mut game, entity) = playing([clip("a", 0..4).with_marker(1, "x").with_marker(2, "y")]);
    game.animate(entity, |animator| animator.seek(5.0 * STEP));
    assert_eq!((game.frames(entity, 2), game.heard()), (vec![2, 3], vec!["a: y".into()]));
}

#[test]
fn clips_with_no_frames_no_length_or_wild_numbers_neither_hang_nor_panic() {
    for number in [0.0, -1.0, f32::NAN, f32::INFINITY, f32::MAX, f32::MIN_POSITIVE] {
        for repeat in [0, 1, u32::MAX] {
            let timed = Clip::timed("a", [(1, number), (2, number)]);
            for clip in [timed, Clip::at_rate("a", 1..3, number), clip("a", 0..0), clip("a", 1..3)]
            {
                let clip = clip.with_passes(repeat).with_marker(0, "x").with_speed(number);
                let (mut game, entity) = playing([clip]);
                game.animate(entity, |animator| animator.set_speed(number));
                assert!(game.frames(entity, 3).iter().all(|&frame| frame < 3));
                assert!(
                    game.heard().len() < 200 && !game.get::<Animator>(entity).progress().is_nan()
                );
            }
        }
    }
}

#[test]
fn an_unknown_clip_is_reported_by_name_and_the_others_play_on() {
    let (mut game, lost) = playing([clip("a", 0..4)]);
    game.animate(lost, |animator| animator.play("wlak"));
    let other = game.get::<Flipbook>(lost).clone();
    let other = game.world().spawn((other, Animator::playing("a")));
    (0..3).for_each(|_| game.0.frame(STEP));
    assert_eq!((game.failures().len(), game.get::<Flipbook>(other).frame), (1, 1));
    assert_says(&game.failures()[0], &["`atlas` has no clip `wlak`"]);
}

#[test]
fn a_clip_waits_for_its_atlas_and_follows_a_change_to_it() {
    let mut game = Game::new();
    let flipbook = game.flipbook([]);
    game.assets().remove(&flipbook.atlas);
    let entity = game.world().spawn((flipbook.with_frame(9), Animator::playing("a")));
    assert_eq!(game.frames(entity, 3), [9; 3]);
    game.flipbook([clip("a", 0..4)]);
    assert_eq!(game.frames(entity, 3), [0, 0, 1]);
    game.flipbook([clip("other", 0..2), clip("a", 5..9)]);
    assert_eq!(game.frames(entity, 2), [6, 7]);
}

#[test]
fn in_the_update_phase_a_clip_goes_by_frames_and_not_by_steps() {
    let builder = Engine::builder("test").with(ClipsModule::default().with_phase(When::Update));
    let mut game = Game(builder.start(Headless::new().devices()).unwrap());
    let flipbook = game.flipbook([Clip::at_rate("a", 0..10, 1_000.0)]);
    let entity = game.world().spawn((flipbook, Animator::playing("a")));
    (0..3).for_each(|_| game.0.frame(0.002));
    assert_eq!(game.get::<Flipbook>(entity).frame, 4);
}
