use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use warpweft_runtime::{Clock, Scene, Scenes};

use super::*;

fn jumps(steps: Vec<Controls<Do>>) -> Vec<String> {
    steps.into_iter().map(|step| state(step, Do::Jump)).collect()
}

#[test]
fn a_press_reaches_only_the_first_of_a_frames_steps() {
    let mut game = Game::new();
    assert_eq!(jumps(game.steps(STEP * 3.0, &[down(Key::Space)])), ["hp", "h", "h"]);
    assert_eq!(jumps(game.steps(STEP * 2.0, &[up(Key::Space)])), ["r", ""]);
}

#[test]
fn a_press_in_a_frame_with_no_step_waits_for_one() {
    let mut game = Game::new();
    assert!(game.steps(STEP * 0.4, &[down(Key::Space), wheel(1.0)]).is_empty());
    assert!(game.steps(STEP * 0.4, &[up(Key::Space), wheel(2.0)]).is_empty());
    let steps = game.steps(STEP * 1.4, &[]);
    assert_eq!([steps[0].zoom(), steps[1].zoom()], [3.0, 0.0]);
    assert_eq!(jumps(steps), ["pr", ""]);
}

struct Overlay;

impl Scene for Overlay {}

#[test]
fn popping_a_scene_discards_pending_input_and_keeps_what_is_held() {
    let mut game = Game::new();
    game.service::<Scenes>().push(Overlay);
    game.frame(&[]);
    game.service::<Scenes>().pop();
    assert!(game.steps(0.0, &[down(Key::Space), motion([50.0, 0.0])]).is_empty());
    let steps = game.steps(STEP, &[]);
    assert_eq!(steps[0].look(), Vec2::ZERO);
    assert_eq!(jumps(steps), ["h"]);
}

#[test]
fn a_scene_gets_the_release_of_a_key_that_came_up_while_it_was_covered() {
    let mut game = Game::new();
    game.service::<Scenes>().push(Overlay);
    assert_eq!(jumps(game.steps(STEP, &[down(Key::Space)])), ["hp"]);
    game.service::<Scenes>().pop();
    assert_eq!(jumps(game.steps(STEP, &[up(Key::Space)])), ["r"]);
    assert_eq!(jumps(game.steps(STEP * 2.0, &[])), ["r", ""]);
}

#[test]
fn discarding_what_is_pending_does_not_lose_a_drivers_release() {
    let mut game = Game::new();
    game.frame(&[down(Key::Space)]);
    game.steps(0.0, &[up(Key::Space)]);
    game.input().discard_pending();
    assert_eq!(jumps(game.input().take_step().into()), ["r"]);
}

#[test]
fn a_key_that_comes_up_and_goes_down_again_in_a_pause_is_just_held() {
    let mut game = Game::new();
    game.frame(&[down(Key::Space)]);
    game.service::<Clock>().pause();
    game.frame(&[up(Key::Space), down(Key::Space)]);
    game.service::<Clock>().resume();
    assert_eq!(jumps(game.steps(STEP, &[])), ["h"]);
}

#[test]
fn of_what_happens_in_a_pause_only_the_release_of_what_was_held_reaches_a_step() {
    let mut game = Game::new();
    game.frame(&[down(Key::A)]);
    game.service::<Clock>().pause();
    assert_eq!(state(game.frame(&[down(Key::Space), motion([50.0, 0.0])]), Do::Jump), "hp");
    game.frame(&[up(Key::Space), up(Key::A)]);
    game.service::<Clock>().resume();
    let step = game.steps(STEP, &[])[0];
    assert_eq!([Do::Jump, Do::Left].map(|action| state(step, action)), ["", "r"]);
    assert_eq!(step.look(), Vec2::ZERO);
}

#[test]
fn a_second_set_of_actions_that_comes_later_finds_keys_held_and_not_pressed() {
    actions! { enum Menu { Accept, Back } }
    struct Dialog;
    impl Scene for Dialog {
        fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            let module = InputModule::default().bind(Menu::Accept, Key::Space);
            setup.add(module.bind(Menu::Back, Key::Escape))?;
            Ok(())
        }
    }

    let mut game = Game::new();
    game.service::<Scenes>().push(Dialog);
    game.frame(&[down(Key::Space)]);
    game.frame(&[down(Key::Escape)]);
    let menu = game.service::<Input<Menu>>().frame()[0];
    assert!(menu.held(Menu::Accept) && !menu.pressed(Menu::Accept) && menu.pressed(Menu::Back));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn at_any_pace_each_press_reaches_the_next_step_and_no_other(
        frames in prop::collection::vec((0.0..0.05f32, any::<bool>()), 1..60),
    ) {
        let (mut game, mut is_pending) = (Game::new(), false);
        for (seconds, taps) in frames {
            let tap = [down(Key::Space), up(Key::Space)];
            is_pending |= taps;
            for step in game.steps(seconds, if taps { &tap } else { &[] }) {
                prop_assert_eq!(step.pressed(Do::Jump), std::mem::take(&mut is_pending));
            }
        }
    }
}
