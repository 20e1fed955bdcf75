//! What the game's actions lose to the UI.

use warpweft_input::{Actions, Block, Button::Pointer, InputModule, RawInput, actions};
use warpweft_runtime::{Scene, Scenes};

use crate::*;

actions! {
    enum Action { Act }
}

fn game() -> Game {
    Game::on(Headless::new().with_size(DESK), |setup: &mut Setup<'_>| {
        let input = InputModule::default().bind(Action::Act, Key::E).bind(Action::Act, Pointer);
        setup.add(input.bind(Action::Act, PadButton::West))?.add(UiModule::default())?;
        setup.add_system(When::Update, |input: Actions<Action>, mut said: EventWriter<Said>| {
            said.send_batch(input.pressed(Action::Act).then_some(Said::Yes));
        });
        Ok(())
    })
}

/// Whether a key, a pad's button and a click far from any widget reach the game.
fn reach(game: &mut Game) -> [bool; 3] {
    let presses: [fn(&mut Game) -> &mut Game; 3] = [
        |it| it.key(Key::E),
        |it| it.pad(PadButton::West),
        |it| it.tap(Hand::Mouse, vec2(1200.0, 400.0)),
    ];
    presses.map(|press| press(game).said() == [Said::Yes])
}

#[test]
fn a_panel_swallows_the_presses_on_it_and_bare_words_do_not() {
    for hand in POINTERS {
        let mut game = game();
        game.show(column((panel(label("solid")), label("bare"))));
        assert_eq!(game.press(hand, "solid").said(), []);
        assert_eq!(game.ui().has_pointer(), hand == Hand::Mouse);
        assert_eq!(game.press(hand, "bare").said(), [Said::Yes]);
        assert!(!game.ui().has_pointer());
    }
}

#[test]
fn a_click_on_a_button_leaves_the_keys_with_the_game_and_tab_takes_them_until_escape() {
    let mut game = game();
    game.show(row(buttons(1)));
    assert_eq!(
        game.press(Hand::Mouse, "0").key(Key::Enter).key(Key::Down).said(),
        [Said::Index(0)]
    );
    assert_eq!((game.ui().has_keys(), reach(&mut game)), (false, [true; 3]));
    assert_eq!(
        (game.key(Key::Tab).ui().has_keys(), reach(&mut game)),
        (true, [false, false, true])
    );
    assert_eq!(reach(game.key(Key::Tab).key(Key::Escape)), [true; 3]);
}

#[test]
fn a_text_field_keeps_the_keys_until_a_press_outside() {
    let mut game = game();
    game.show(text_field("Ada"));
    assert_eq!(reach(game.press(Hand::Mouse, "Ada")), [false, false, true]);
    assert_eq!(reach(&mut game), [true; 3]);
}

#[test]
fn a_dialog_keeps_everything_even_the_press_that_closes_it() {
    let mut game = game();
    game.show(dialog(label("Hello")));
    assert_eq!([reach(&mut game), reach(&mut game)], [[false; 3], [true; 3]]);
}

#[test]
fn only_the_top_scene_takes_input_all_draw_and_a_popped_one_blocks_nothing() {
    struct Pause;
    impl Scene for Pause {
        fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            menu(button("Resume").on_press(Said::No)).spawn(setup.world());
            Ok(())
        }
    }
    let mut game = game();
    game.show(row(buttons(1)));
    let below = game.text("0").rect.center();
    game.service::<Scenes>().push(Pause);
    assert_eq!(game.wait(0.1).tap(Hand::Mouse, below).key(Key::Enter).said(), [Said::No]);
    assert_eq!(game.probe.stats().draws, 2);
    game.service::<Scenes>().pop();
    assert_eq!(reach(game.wait(0.05)), [true; 3]);
}

#[test]
fn a_games_own_claims_last_a_frame_and_its_own_block_stands() {
    let mut game = game();
    game.service::<Claims>().block(Block::KEYS);
    assert_eq!([reach(game.frame()), reach(&mut game)], [[false, true, true], [true; 3]]);
    game.service::<Claims>().cover(screen(DESK));
    assert_eq!(game.frame().tap(Hand::Touch, Vec2::ONE).said(), []);
    game.service::<RawInput>().set_block(Block::PADS);
    assert_eq!(reach(game.wait(0.1)), [true, false, true]);
}
