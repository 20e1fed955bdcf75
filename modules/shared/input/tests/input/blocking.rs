use super::*;

#[test]
fn a_text_field_swallows_presses_and_passes_releases() {
    let mut game = Game::new();
    game.frame(&[down(Key::A)]);
    game.raw().set_block(Block::KEYS);
    let typing = game.frame(&[down(Key::Space), PlatformEvent::Text(' '), click(true, [0.0; 2])]);
    assert_eq!([Do::Left, Do::Jump, Do::Fire].map(|it| state(typing, it)), ["h", "", "hp"]);
    assert!(game.raw().pressed(Key::Space) && game.raw().text() == " ");
    assert_eq!(state(game.frame(&[up(Key::A)]), Do::Left), "r");

    game.raw().set_block(Block::NONE);
    assert_eq!(state(game.frame(&[]), Do::Jump), "");
    assert_eq!(state(game.frame(&[up(Key::Space)]), Do::Jump), "");
}

#[test]
fn a_dialog_blocks_every_device_and_lets_a_stick_come_back() {
    let mut game = Game::new();
    game.frame(&[tilt(PadAxis::LeftX, 1.0)]);
    game.raw().set_block(Block::KEYS | Block::POINTER | Block::PADS);
    assert_eq!(game.raw().block(), Block::ALL);
    let buttons = [down(Key::A), south(PAD, true), click(true, [0.0; 2])];
    let analog = [motion([9.0; 2]), wheel(1.0), tilt(PadAxis::LeftX, -1.0)];
    assert_eq!(
        game.frame(&[buttons, analog].concat()),
        Controls::default().with_pointer(Vec2::ZERO)
    );
}

#[test]
fn a_click_a_touch_or_the_wheel_on_the_ui_is_its_own() {
    let mut game = Game::new();
    game.raw().set_covered([Rect::new(0.0, 0.0, 100.0, 100.0)]);
    let on_ui = game.frame(&[click(true, [50.0; 2]), wheel(1.0), click(false, [50.0; 2])]);
    assert_eq!((state(on_ui, Do::Fire), on_ui.zoom()), (String::new(), 0.0));
    assert!(game.raw().pressed(Button::Pointer) && game.raw().wheel().y == 1.0);

    let drag =
        [finger(1, TouchPhase::Started, [50.0; 2]), finger(1, TouchPhase::Moved, [300.0; 2])];
    let dragged_off = game.frame(&drag);
    assert_eq!((state(dragged_off, Do::Fire), dragged_off.movement()), (String::new(), Vec2::ZERO));
    game.frame(&[finger(1, TouchPhase::Ended, [300.0; 2])]);

    assert_eq!(state(game.frame(&[click(true, [100.0; 2])]), Do::Fire), "hp");
    assert_eq!(state(game.frame(&[click(false, [50.0; 2])]), Do::Fire), "r");
}

#[test]
fn a_game_can_name_presses_that_the_pointer_ignores() {
    let mut game = Game::new();
    game.raw().ignore_presses(|press| press.button.is_none() && press.position.y > 500.0);
    let mut tap = |y| {
        let phases = [TouchPhase::Started, TouchPhase::Ended];
        state(game.frame(&phases.map(|phase| finger(1, phase, [0.0, y]))), Do::Fire)
    };
    assert_eq!([tap(550.0), tap(450.0)], ["", "pr"]);
    assert_eq!(state(game.frame(&[click(true, [0.0, 550.0])]), Do::Fire), "hp");
}

#[test]
fn a_trigger_that_was_pulled_under_a_dialog_is_not_pressed_as_it_comes_back() {
    for rest in [0.0, 0.1] {
        let mut game = Game::new();
        let pull = |game: &mut Game, value| {
            state(game.frame(&[tilt(PadAxis::RightTrigger, value)]), Do::Fire)
        };
        pull(&mut game, rest);
        game.raw().set_block(Block::PADS);
        assert_eq!(pull(&mut game, 1.0), "");
        game.raw().set_block(Block::NONE);
        assert_eq!([0.8, 0.2, 0.8].map(|value| pull(&mut game, value)), ["h", "r", "hp"]);
    }
}
