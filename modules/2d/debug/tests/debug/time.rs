use super::*;

/// The checksum after each number of steps, in a run with no overlay.
fn straight(steps: u32) -> Vec<u64> {
    let mut game = Game::new(module(), garden);
    let mut after_a_step = |step| {
        game.wait(u32::from(step > 0));
        game.world().checksum()
    };
    (0..=steps).map(&mut after_a_step).collect()
}

impl Game {
    /// Its step, which must be the straight run's.
    fn step_of(&mut self, straight: &[u64]) -> u64 {
        let step = self.world().step();
        assert_eq!(self.world().checksum(), straight[step as usize], "step {step}");
        step
    }

    /// A point on the track that scrubs.
    fn track(&self, share: f32) -> Vec2 {
        let (button, counter) = (self.place("Back"), self.words().last().unwrap().1);
        vec2(button.min.x - 100.0, counter.center().y)
            .lerp(counter.center() - vec2(60.0, 0.0), share)
    }
}

#[test]
fn a_pause_stops_steps_and_frames_alike_and_each_step_is_one() {
    let (straight, mut game) = (straight(20), Game::new(module(), garden).open());
    game.click("Pause");
    game.wait(10);
    assert_eq!(game.step_of(&straight), 2);
    game.click("Step");
    game.tap(Key::F8);
    game.wait(10);
    assert!(game.step_of(&straight) == 4 && game.shows("step 4"));
    game.tap(Key::F6);
    game.wait(16);
    assert_eq!(game.step_of(&straight), 20);
}

#[test]
fn back_and_step_walk_through_the_checkpoints_and_on_past_the_last() {
    let (straight, mut game) = (straight(9), Game::new(module(), garden).open());
    game.wait(4);
    let mut after = |key| {
        game.tap(key);
        game.wait(1);
        game.step_of(&straight)
    };
    assert_eq!([Key::F7; 7].map(&mut after), [5, 4, 3, 2, 1, 1, 1]);
    assert_eq!([Key::F8; 8].map(&mut after), [2, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn scrubbing_shows_each_past_world_and_resuming_from_one_gives_the_same_future() {
    let (straight, mut game) = (straight(120), Game::new(module(), garden).open());
    game.wait(58);
    game.send([mouse(true, game.track(0.9))]);
    let mut steps = vec![game.step_of(&straight)];
    for share in [0.5, -1.0, 2.0, 0.3] {
        game.send([moved(game.track(share) - vec2(0.0, 200.0))]);
        steps.push(game.step_of(&straight));
    }
    assert!(matches!(steps[..], [50..60, 25..36, 1, 60, 14..24]), "{steps:?}");
    game.send([mouse(false, Vec2::ZERO), moved(game.track(0.8))]);
    game.wait(20);
    game.tap(Key::F6);
    game.wait(120 - steps[4] as u32);
    assert!(game.step_of(&straight) == 120 && game.shows("120/120"));
}

#[test]
fn closing_it_resumes_the_game_and_leaves_the_games_own_pause() {
    let mut game = Game::new(module(), garden).open();
    game.tap(Key::F6);
    game.tap(Key::F3);
    game.wait(3);
    assert_eq!(game.world().step(), 5);
    game.service::<Clock>().pause();
    [Key::F3, Key::F6, Key::F6, Key::F3].into_iter().for_each(|key| game.tap(key));
    game.wait(3);
    assert_eq!(game.world().step(), 5);
}

#[test]
fn it_keeps_300_checkpoints_or_as_many_as_fit_in_its_bytes() {
    let counter = |debug, frames| {
        let mut game = Game::new(debug, nothing);
        game.world().spawn_batch((0..1000).map(Seed)).unwrap();
        let mut game = game.open();
        game.wait(frames);
        game.tap(Key::F7);
        (game.texts().last().unwrap().to_string(), game.world().stats().bytes)
    };
    let (shown, bytes) = counter(module(), 310);
    assert_eq!(shown, "300/300");
    assert_eq!(counter(module().with_history(300, bytes * 7 / 2), 9).0, "3/3");
    assert_eq!(counter(module().with_history(300, bytes / 2), 9).0, "0/0");
}

#[test]
fn a_world_that_cannot_be_saved_says_why_and_can_still_be_stepped() {
    #[derive(Resource)]
    struct Socket;
    let mut game = Game::new(module(), garden).open();
    game.world().insert_resource(Socket);
    [Key::F7, Key::F8].into_iter().for_each(|key| game.tap(key));
    game.wait(3);
    assert_eq!(game.world().step(), 3);
    assert!(game.texts().iter().any(|it| it.starts_with("No going back") && it.contains("Socket")));
}
