//! Text fields.

use crate::*;

fn editing(text: &str) -> Game {
    Game::showing(menu((text_field(text).limit(12).on_submit(Said::Text), button("Done"))))
}

fn held(game: &mut Game) -> String {
    game.the::<TextField>().text.clone()
}

#[test]
fn typing_goes_to_the_caret_and_enter_submits() {
    let mut game = editing("Ada");
    game.key(Key::Left).write("i").key(Key::Home).key(Key::Delete).key(Key::End);
    game.key(Key::Space).write(" é").key(Key::Enter);
    assert_eq!(game.said(), [Said::Text("dia é".into())]);
    assert_eq!(game.deeds()[0].1, Deed::Edited("Adia".into()));
    assert_eq!(game.key(Key::Down).focused(), "Done");
}

#[test]
fn a_name_is_only_ever_text() {
    let mut game = editing("");
    assert!(game.write("[b]{0}[[%s").shows("[b]{0}[[%s"));
}

#[test]
fn backspace_takes_a_whole_grapheme_and_repeats_while_it_is_held() {
    let mut game = editing("abcde\u{301}");
    assert_eq!(held(game.key(Key::Backspace)), "abcd");
    assert_eq!(held(game.send([PlatformEvent::key_down(Key::Backspace)]).wait(1.0)), "");
}

#[test]
fn keys_and_characters_of_one_frame_keep_their_order() {
    let mut game = editing("");
    let events = [
        PlatformEvent::Text('a'),
        PlatformEvent::key_down(Key::Backspace),
        PlatformEvent::Text('b'),
    ];
    assert_eq!(held(game.at_once(events)), "b");
}

#[test]
fn a_selection_is_cut_copied_and_typed_over() {
    let mut game = editing("harbour");
    game.chord(Key::ShiftLeft, Key::Left)
        .chord(Key::ShiftLeft, Key::Left)
        .chord(Key::ControlLeft, Key::X);
    assert_eq!((held(&mut game), game.probe.clipboard()), ("harbo".into(), Some("ur".into())));
    game.chord(Key::ControlLeft, Key::A).chord(Key::ControlLeft, Key::C).write("x");
    assert_eq!(held(game.chord(Key::ControlLeft, Key::V)), "xharbo");
}

#[test]
fn a_paste_is_one_line_within_the_limit() {
    let mut game = editing("");
    game.probe.set_clipboard(&format!("a\r\nb\0{}", "é".repeat(100_000)));
    assert_eq!(held(game.chord(Key::ControlLeft, Key::V).write("z")), "a bééééééééé");
}

#[test]
fn the_mouse_puts_the_caret_and_drags_a_selection() {
    let mut game = Game::showing(text_field("mmmm"));
    let rect = game.text("mmmm").rect;
    assert_eq!(held(game.tap(Hand::Mouse, rect.center()).write("-")), "mm-mm");
    let [from, to] = [rect.min + 1.0, rect.center()];
    assert_eq!(held(game.drag(Hand::Mouse, from, to).write("x")), "x-mm");
}

#[test]
fn a_long_text_shifts_to_keep_the_caret_in_sight_and_the_game_may_replace_it() {
    let long = "é".repeat(60);
    let mut game = editing(&long);
    assert!(game.rect::<TextField>().contains(game.text(&long).rect.max - 1.0));
    assert!(game.key(Key::Home).rect::<TextField>().contains(game.text(&long).rect.min));
    game.key(Key::Right).the::<TextField>().text = "€".into();
    assert_eq!(held(game.write("a")), "a€");
}

#[test]
fn a_hint_shows_only_while_it_is_empty() {
    let mut game = Game::showing(text_field("").hint("Name").focused());
    assert!(game.shows("Name") && !game.write("a").shows("Name"));
}

#[test]
fn a_finger_types_on_the_keyboard_that_it_opens_on_a_phone() {
    let mut game = Game::sized(PHONE);
    game.show(window("Save", text_field("").hint("Name").on_submit(Said::Text)));
    game.press(Hand::Touch, "Name").assert_flawless();
    ["A", "d", "x", "⌫", "␣", "7", "✓"]
        .into_iter()
        .for_each(|key| _ = game.press(Hand::Touch, key));
    assert_eq!(game.said(), [Said::Text("Ad 7".into())]);
    assert!(!game.shows("✓"));
}

#[test]
fn a_pad_types_on_that_keyboard_and_backs_out_to_the_field() {
    let mut game = editing("");
    game.pad(PadButton::South).pad(PadButton::Down).pad(PadButton::South);
    game.pad(PadButton::Right).pad(PadButton::South).pad(PadButton::East);
    assert_eq!((game.focused(), game.shows("✓")), ("AB", false));
}

/// A menu in which E accepts and S goes down.
fn lettered(children: impl Nodes) -> Game {
    let ui = UiModule::default().with_control(Key::E, Some(UiIntent::Accept));
    let mut game = Game::on(Headless::new(), ui.with_control(Key::S, Some(UiIntent::Down)));
    game.show(menu(children));
    game
}

fn stroke(key: Key, letter: char, repeat: bool) -> [PlatformEvent; 2] {
    [PlatformEvent::Key { key, pressed: true, repeat }, PlatformEvent::Text(letter)]
}

#[test]
fn a_letter_that_has_an_intent_only_types_in_a_field() {
    let field = text_field("").on_submit(Said::Text);
    let mut game = lettered((field, button("Done").on_press(Said::Yes)));
    game.at_once(stroke(Key::E, 'e', false)).at_once(stroke(Key::E, 'e', true));
    game.at_once(stroke(Key::S, 's', false)).wait(1.0);
    game.send([Key::E, Key::S].map(PlatformEvent::key_up));
    assert_eq!((game.focused().to_owned(), game.said()), ("ees".into(), vec![]));

    // Nor does it press a key of the keyboard on the screen.
    game.pad(PadButton::South).at_once(stroke(Key::E, 'e', false));
    assert_eq!(held(game.send([PlatformEvent::key_up(Key::E)])), "eese");
    assert_eq!(game.key(Key::Escape).key(Key::Down).key(Key::E).said(), [Said::Yes]);
}

#[test]
fn a_letter_that_leads_to_a_field_types_nothing_until_it_is_pressed_again() {
    let mut game = lettered((button("Back"), text_field("")));
    game.at_once(stroke(Key::S, 's', false)).at_once(stroke(Key::S, 's', true));
    assert_eq!(
        (held(&mut game), game.ui().focused()),
        ("".into(), Some(game.widget::<TextField>()))
    );
    game.send([PlatformEvent::key_up(Key::S)]).at_once(stroke(Key::S, 's', false));
    assert_eq!(held(&mut game), "s");
}

#[test]
fn a_modifier_counts_from_its_press_to_its_release_within_a_frame() {
    let (down, up) = (PlatformEvent::key_down, PlatformEvent::key_up);
    let mut game = editing("");
    game.probe.set_clipboard("v");
    game.send([down(Key::ControlLeft)]).at_once([down(Key::V), up(Key::V), up(Key::ControlLeft)]);
    assert_eq!(held(&mut game), "v");
    game.at_once([PlatformEvent::Text('a'), down(Key::ControlLeft), PlatformEvent::Text('b')]);
    assert_eq!(held(&mut game), "va");
}

#[test]
fn the_limit_cuts_no_grapheme_in_two() {
    let mut game = editing("12345678901");
    game.probe.set_clipboard("🇵🇱");
    assert_eq!(held(game.chord(Key::ControlLeft, Key::V)), "12345678901");
}

#[test]
fn a_paste_with_nothing_to_print_keeps_the_selection() {
    let mut game = editing("Ada");
    game.probe.set_clipboard("\0\n");
    assert_eq!(held(game.chord(Key::ControlLeft, Key::A).chord(Key::ControlLeft, Key::V)), "Ada");
}
