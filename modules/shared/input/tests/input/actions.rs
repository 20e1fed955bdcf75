use super::*;

#[test]
fn a_key_is_pressed_then_held_then_released() {
    let mut game = Game::new();
    let frames: [&[_]; 4] = [&[down(Key::Space)], &[], &[up(Key::Space)], &[]];
    assert_eq!(frames.map(|events| state(game.frame(events), Do::Jump)), ["hp", "h", "r", ""]);
}

#[test]
fn a_tap_between_two_frames_counts() {
    assert_eq!(state(Game::new().frame(&[down(Key::Space), up(Key::Space)]), Do::Jump), "pr");
}

#[test]
fn auto_repeat_does_not_count_even_if_the_platform_does_not_mark_it() {
    let mut game = Game::new();
    let repeat = PlatformEvent::Key { key: Key::Space, pressed: true, repeat: true };
    assert_eq!(state(game.frame(&[repeat]), Do::Jump), "");
    game.frame(&[down(Key::Space)]);
    assert_eq!(state(game.frame(&[repeat, down(Key::Space)]), Do::Jump), "h");
}

#[test]
fn an_action_is_held_until_its_last_binding_comes_up() {
    let mut game = Game::new();
    let frames = [down(Key::Space), south(PAD, true), up(Key::Space), south(PAD, false)];
    assert_eq!(frames.map(|event| state(game.frame(&[event]), Do::Jump)), ["hp", "h", "h", "r"]);
}

#[test]
fn the_strongest_binding_gives_the_value() {
    let mut game = Game::new();
    assert_eq!(game.frame(&[tilt(PadAxis::RightTrigger, 0.4)]).value(Do::Fire), 0.2);
    assert_eq!(game.frame(&[click(true, [0.0; 2])]).value(Do::Fire), 1.0);
    assert_eq!(game.frame(&[click(false, [0.0; 2])]).value(Do::Fire), 0.2);
}

#[test]
fn the_dead_zone_is_a_quarter_and_the_rest_is_rescaled() {
    let mut game = Game::new();
    let mut pull = |value| game.frame(&[tilt(PadAxis::RightTrigger, value)]);
    assert_eq!(state(pull(0.25), Do::Fire), "");
    assert_eq!(state(pull(0.2501), Do::Fire), "hp");
    assert_eq!([0.7, 1.0, 9.0, f32::NAN].map(|it| pull(it).value(Do::Fire)), [0.6, 1.0, 1.0, 0.0]);

    let mut game = Game::with(bindings().with_tuning(Tuning::default().with_dead_zone(0.5)));
    assert_eq!(game.frame(&[tilt(PadAxis::RightTrigger, 0.6)]).value(Do::Fire), 0.2);
}

#[test]
fn a_stick_that_swings_across_releases_one_half_and_presses_the_other() {
    let halves = bindings()
        .bind(Do::Left, Button::Negative(PadAxis::RightX))
        .bind(Do::Right, Button::Positive(PadAxis::RightX));
    let mut game = Game::with(halves);
    assert_eq!(game.frame(&[tilt(PadAxis::RightX, -0.7)]).axis(Do::Left, Do::Right), -0.6);
    let controls = game.frame(&[tilt(PadAxis::RightX, 1.0)]);
    assert_eq!([Do::Left, Do::Right].map(|half| state(controls, half)), ["r", "hp"]);
}

#[test]
fn opposite_keys_cancel_and_a_diagonal_is_no_longer_than_one() {
    let mut game = Game::new();
    let vector = |it: Controls<Do>| it.vector(Do::Left, Do::Right, Do::Up, Do::Down);
    let side = 0.5f32.sqrt();
    assert_near(vector(game.frame(&[down(Key::D), down(Key::W)])), [side, -side]);
    assert_near(vector(game.frame(&[down(Key::A)])), [0.0, -1.0]);
}

#[test]
fn the_longest_chord_wins_and_suppresses_the_shorter_ones() {
    let states = |keys: &[Key]| {
        let controls = Game::new().frame(&Vec::from_iter(keys.iter().map(|&key| down(key))));
        [Do::Down, Do::Save, Do::SaveAs].map(|action| state(controls, action))
    };
    assert_eq!(states(&[Key::S]), ["hp", "", ""]);
    assert_eq!(states(&[Key::ShiftLeft, Key::S]), ["hp", "", ""]);
    assert_eq!(states(&[Key::ControlLeft, Key::S]), ["", "hp", ""]);
    assert_eq!(states(&[Key::ShiftRight, Key::ControlRight, Key::S]), ["", "", "hp"]);
    assert_eq!(states(&[Key::S, Key::ControlLeft]), ["hp", "", ""]);
}

#[test]
fn letting_go_of_the_modifier_first_does_not_press_the_bare_key() {
    let mut game = Game::new();
    game.frame(&[down(Key::ControlLeft), down(Key::S)]);
    let controls = game.frame(&[up(Key::ControlLeft)]);
    assert_eq!([Do::Down, Do::Save].map(|action| state(controls, action)), ["", "r"]);
    assert_eq!(state(game.frame(&[up(Key::S), down(Key::S)]), Do::Down), "hp");
}

#[test]
fn a_whole_chord_between_two_frames_counts_as_the_chord() {
    let keys = [down(Key::ControlLeft), down(Key::S), up(Key::ControlLeft), up(Key::S)];
    let controls = Game::new().frame(&keys);
    assert_eq!([Do::Down, Do::Save].map(|action| state(controls, action)), ["", "pr"]);
}

#[test]
fn losing_the_focus_or_being_hidden_releases_everything() {
    for loss in [PlatformEvent::Focus(false), PlatformEvent::Hidden] {
        let mut game = Game::new();
        let drag =
            [finger(1, TouchPhase::Started, [9.0; 2]), finger(1, TouchPhase::Moved, [99.0; 2])];
        game.frame(&drag);
        game.frame(&[down(Key::A), south(PAD, true), tilt(PadAxis::LeftY, 1.0)]);
        let controls = game.frame(&[loss]);
        assert_eq!([Do::Left, Do::Jump, Do::Fire].map(|it| state(controls, it)), ["r"; 3]);
        assert_eq!(controls.movement(), Vec2::ZERO);
        assert!(game.raw().released(Key::A) && !game.raw().held(Key::A));
    }
}

#[test]
fn a_key_that_is_held_while_actions_are_enabled_again_is_held_and_not_pressed() {
    let mut game = Game::new();
    game.frame(&[down(Key::A)]);
    game.input().set_enabled(false);
    let off = game.frame(&[down(Key::Space), motion([5.0, 0.0]), wheel(1.0)]);
    assert_eq!([Do::Left, Do::Jump].map(|it| state(off, it)), ["r", ""]);
    assert_eq!((off.movement(), off.look(), off.zoom()), (Vec2::ZERO, Vec2::ZERO, 0.0));

    game.input().set_enabled(true);
    let step = game.steps(STEP, &[down(Key::W)])[0];
    for on in [step, game.input().frame()[0]] {
        assert_eq!([Do::Left, Do::Jump, Do::Up].map(|it| state(on, it)), ["h", "h", "hp"]);
    }
}

#[test]
fn a_touch_button_is_held_until_its_last_finger_lifts_and_does_nothing_else() {
    let mut game = Game::new();
    game.raw().set_touch_button(0, Some(Rect::new(700.0, 500.0, 80.0, 80.0)));
    let touch = [1, 2].map(|id| finger(id, TouchPhase::Started, [720.0, 520.0]));
    let controls = game.frame(&touch);
    assert_eq!([Do::Jump, Do::Fire].map(|it| state(controls, it)), ["hp", ""]);

    let controls = game.frame(&[finger(1, TouchPhase::Ended, [0.0; 2])]);
    assert_eq!((state(controls, Do::Jump), controls.look()), ("h".into(), Vec2::ZERO));
    assert_eq!(state(game.frame(&[finger(2, TouchPhase::Ended, [0.0; 2])]), Do::Jump), "r");

    game.raw().set_touch_button(0, None);
    assert_eq!(state(game.frame(&touch), Do::Jump), "");
}
