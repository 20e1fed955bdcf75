use super::*;

const OTHER: PadId = PadId(7);

fn jumps(game: &mut Game) -> Vec<String> {
    game.input().frame().iter().map(|&controls| state(controls, Do::Jump)).collect()
}

#[test]
fn a_pad_that_is_unplugged_with_its_sticks_pushed_is_released_with_its_axes_at_zero() {
    let mut game = Game::new();
    let axes = [PadAxis::LeftX, PadAxis::RightY, PadAxis::RightTrigger];
    game.frame(&axes.map(|axis| tilt(axis, 1.0)));
    let pushed = game.frame(&[south(PAD, true)]);
    assert!(pushed.held(Do::Fire) && pushed.movement().x == 1.0 && pushed.look().y > 0.0);

    let step = game.steps(STEP, &[PlatformEvent::PadDisconnected(PAD)])[0];
    assert_eq!([Do::Jump, Do::Fire].map(|action| state(step, action)), ["r", "r"]);
    assert_eq!((step.movement(), step.look()), (Vec2::ZERO, Vec2::ZERO));
    assert_eq!(axes.map(|axis| game.raw().pad_axis(PAD, axis)), [0.0; 3]);
    assert_eq!(game.raw().pads(), []);
}

#[test]
fn unplugging_one_pad_leaves_another_held() {
    let mut game = Game::new();
    game.frame(&[south(PAD, true), south(OTHER, true)]);
    assert_eq!(state(game.frame(&[PlatformEvent::PadDisconnected(PAD)]), Do::Jump), "h");
}

#[test]
fn a_pad_reaches_its_player_and_the_keyboard_stays_with_the_first() {
    let mut game = Game::with(bindings().with_players(2));
    game.input().assign_pad(OTHER, 1).unwrap();
    game.frame(&[south(OTHER, true)]);
    assert_eq!(jumps(&mut game), ["", "hp"]);
    let inputs = game.engine.world().unwrap().resource::<StepInputs<Controls<Do>>>().unwrap();
    assert_eq!([0, 1].map(|player| state(inputs[player], Do::Jump)), ["", "hp"]);

    game.frame(&[south(OTHER, false), down(Key::Space)]);
    assert_eq!(jumps(&mut game), ["hp", "r"]);
    assert_eq!([PAD, OTHER].map(|pad| game.input().player_of(pad)), [0, 1]);
}

#[test]
fn the_press_that_joins_a_player_is_held_by_them_and_not_pressed() {
    let mut game = Game::with(bindings().with_players(2));
    game.frame(&[south(PAD, true), tilt(PadAxis::RightTrigger, 0.8)]);
    let (_, pad) = game.raw().presses().next().unwrap();
    game.input().assign_pad(pad.unwrap(), 1).unwrap();
    game.frame(&[tilt(PadAxis::RightTrigger, 0.9)]);
    assert_eq!(jumps(&mut game), ["r", "h"]);
    assert_eq!(state(*game.input().frame().last().unwrap(), Do::Fire), "h");
}

#[test]
fn two_players_can_share_the_keyboard() {
    let mut game = Game::with(bindings().with_players(2));
    game.input().keymap_mut(1).unwrap().bind(Do::Jump, Key::Enter);
    game.frame(&[down(Key::Enter)]);
    assert_eq!(jumps(&mut game), ["", "hp"]);
}

#[test]
fn a_player_who_does_not_exist_is_an_error() {
    let mut game = Game::with(bindings().with_players(0));
    let missing = InputError::NoSuchPlayer { player: 1, players: 1 };
    assert_eq!(game.input().assign_pad(PAD, 1), Err(missing.clone()));
    assert_eq!(game.input().keymap(1), Err(missing));
}

#[test]
fn a_pad_does_nothing_while_another_window_has_the_focus() {
    let mut game = Game::new();
    assert_eq!(state(game.frame(&[PlatformEvent::Focus(false), south(PAD, true)]), Do::Jump), "");
    assert_eq!(state(game.frame(&[PlatformEvent::Focus(true), south(PAD, true)]), Do::Jump), "hp");
}
