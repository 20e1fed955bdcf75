//! Which widget keys and pads work.

use crate::*;

fn walk(game: &mut Game, hand: Hand, keys: &[Key]) -> String {
    keys.iter().map(|&key| game.push(hand, key).focused().to_owned()).collect()
}

#[test]
fn tab_goes_round_in_tree_order_past_what_cannot_be_used() {
    let skipped =
        (button("x").disabled(true), button("y").hidden(true), row(buttons(2)).unfocusable());
    let mut game = Game::showing(column((row((button("a"), button("b"))), skipped, button("c"))));
    assert_eq!(walk(&mut game, Hand::Keys, &[Key::Tab; 4]), "abca");
    assert_eq!(game.chord(Key::ShiftLeft, Key::Tab).focused(), "c");
    assert_eq!(game.deeds().iter().filter(|(_, deed)| *deed == Deed::Focused).count(), 5);
}

#[test]
fn directions_move_the_focus_by_keys_and_by_pad_and_stop_at_the_edges() {
    for hand in [Hand::Keys, Hand::Pad] {
        let rows = [["a", "b", "c"], ["d", "e", "f"]].map(|names| row(names.map(button)));
        let keys = [Key::Right, Key::Down, Key::Down, Key::Right, Key::Right, Key::Up, Key::Left];
        assert_eq!(walk(&mut Game::showing(menu(rows)), hand, &keys), "beeffcb");
    }
}

#[test]
fn down_from_a_button_at_the_left_reaches_a_labelled_control_at_the_right() {
    let rows = (row(button("a")), labeled("Name", button("b")), button("c"));
    let mut game = Game::showing(menu(rows).width(600.0));
    assert_eq!(walk(&mut game, Hand::Keys, &[Key::Down; 2]), "bc");
}

#[test]
fn a_held_stick_repeats_after_a_delay_and_stops_when_it_is_let_go() {
    let mut game = Game::showing(menu(buttons(12)));
    let stick = |value| [PlatformEvent::PadAxis { pad: PadId(0), axis: PadAxis::LeftY, value }];
    assert_eq!(game.send(stick(0.9)).wait(0.35).focused(), "1");
    assert_eq!(game.wait(0.1 + 0.12).focused(), "4");
    assert_eq!(game.send(stick(0.0)).wait(0.5).focused(), "4");
}

#[test]
fn a_key_that_was_down_before_a_menu_opened_does_nothing_to_it() {
    let mut game = Game::new();
    game.send([PlatformEvent::key_down(Key::Down)]).show(menu(buttons(3)));
    let repeat = |key| PlatformEvent::Key { key, pressed: true, repeat: true };
    game.send([repeat(Key::Down), repeat(Key::Enter)]).wait(0.6);
    assert_eq!((game.focused().to_owned(), game.said()), ("0".into(), vec![]));
}

#[test]
fn the_ring_shows_for_keys_and_not_for_the_pointer() {
    let mut game = Game::showing(menu(buttons(2)));
    assert!(game.has_ring() && !game.press(Hand::Mouse, "1").has_ring());
    assert!(game.key(Key::Up).has_ring() && game.focused() == "0");
}

#[test]
fn a_game_can_give_the_focus_and_it_passes_on_when_its_widget_goes() {
    let mut game = Game::showing(menu(buttons(3)));
    let last = game.text("2").widget;
    game.resource::<Ui>().set_focus(Some(last));
    assert_eq!(game.frame().focused(), "2");
    game.world().despawn(last).unwrap();
    assert_eq!(game.key(Key::Enter).focused(), "0");
    assert_eq!(game.said(), []);
}

#[test]
fn controls_can_be_added_and_taken_away() {
    let module = UiModule::default()
        .with_control(Key::S, Some(UiIntent::Down))
        .with_control(Key::Down, None);
    let mut game = Game::on(Headless::new(), module);
    game.show(menu(buttons(3)));
    assert_eq!(walk(&mut game, Hand::Keys, &[Key::S, Key::Down]), "11");
}

#[test]
fn a_capture_takes_the_next_press_of_any_device_and_that_press_does_nothing_else() {
    use warpweft_input::Button::{Mouse, Pad, Pointer};
    let mut game = Game::showing(window("Keys", buttons(2)));
    let (row, other) = (game.text("0").widget, game.text("1").rect.center());
    let presses: [(&dyn Fn(&mut Game), _); 4] = [
        (&|game| _ = game.key(Key::Escape), Key::Escape.into()),
        (&|game| _ = game.pad(PadButton::Down), Pad(PadButton::Down)),
        (&|game| _ = game.tap(Hand::Mouse, other), Mouse(MouseButton::Left)),
        (&|game| _ = game.tap(Hand::Touch, other), Pointer),
    ];
    for (press, button) in presses {
        game.resource::<Ui>().capture(Some(row));
        press(game.wait(0.1));
        assert_eq!(game.deeds(), [(row, Deed::Captured(button))]);
        assert_eq!((game.ui().capturing(), game.focused()), (None, "0"));
    }
}

#[test]
fn a_widget_that_is_anchored_out_of_view_takes_no_focus() {
    let mut game = Game::showing(row(buttons(1)).anchor(Anchor::at(Vec2::splat(1e5))));
    assert_eq!(game.key(Key::Tab).key(Key::Enter).said(), []);
    game.the::<Anchor>().offset = Vec2::ZERO;
    assert_eq!(game.frame().key(Key::Tab).key(Key::Enter).said(), [Said::Index(0)]);
}
