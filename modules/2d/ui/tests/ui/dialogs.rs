//! Dialogs, windows and conversations.

use crate::*;

fn erase() -> Node<Dialog> {
    confirm("Erase", "For good?").on_accept(Said::Yes).on_close(Said::No)
}

#[test]
fn enter_accepts_and_escape_or_a_press_outside_cancels() {
    let ways: [(fn(&mut Game), Said); 5] = [
        (|game| _ = game.key(Key::Enter), Said::Yes),
        (|game| _ = game.key(Key::Escape), Said::No),
        (|game| _ = game.pad(PadButton::East), Said::No),
        (|game| _ = game.tap(Hand::Mouse, Vec2::ONE), Said::No),
        (|game| _ = game.press(Hand::Touch, "Erase").tap(Hand::Touch, Vec2::ONE), Said::No),
    ];
    for (way, answer) in ways {
        let mut game = Game::showing(erase());
        way(&mut game);
        assert_eq!((game.said(), game.world().len()), (vec![answer], 0));
    }
}

#[test]
fn every_device_answers_a_confirm_and_a_choice_and_closes_a_window() {
    for hand in HANDS {
        let mut game = Game::showing(erase());
        game.press(hand, "Cancel").show(choice("Which?", ["a", "b"]).on_answer(Said::Index));
        game.press(hand, "b").show(window("Map", ()).on_close(Said::Yes));
        assert_eq!(game.press(hand, "✕").said(), [Said::No, Said::Index(1), Said::Yes], "{hand:?}");
        assert_eq!(game.world().len(), 0);
    }
}

#[test]
fn a_dialog_is_answered_once_however_many_presses_a_frame_has() {
    let mut game = Game::showing(erase());
    [Key::Enter, Key::Space, Key::Escape]
        .into_iter()
        .for_each(|it| game.probe.send(PlatformEvent::key_down(it)));
    assert_eq!(game.wait(0.1).said(), [Said::Yes]);
}

#[test]
fn a_dialog_traps_the_focus_keeps_clicks_from_what_is_behind_and_gives_the_focus_back() {
    let mut game = Game::showing(menu(buttons(3)).place(Place::TopLeft));
    game.key(Key::Down).show(window("Map", (button("a"), button("b"))));
    let round = [(); 3].map(|()| game.key(Key::Tab).focused().to_owned());
    assert_eq!(round, ["b", "✕", "a"]);
    assert_eq!(game.key(Key::Left).press(Hand::Mouse, "0").said(), []);
    game.key(Key::Down).show(erase());
    assert_eq!(game.key(Key::Escape).focused(), "b");
    assert_eq!(game.key(Key::Escape).focused(), "1");
}

#[test]
fn a_menu_stays_when_it_is_cancelled() {
    let mut game = Game::showing(menu(buttons(1)).on_close(Said::No));
    assert_eq!(game.key(Key::Escape).tap(Hand::Mouse, Vec2::ONE).said(), [Said::No]);
    assert_eq!(game.focused(), "0");
}

#[test]
fn a_window_fits_its_contents_or_the_screen_and_fills_it_on_touch() {
    let mut game = Game::showing(window("Map", buttons(2)));
    let fitted = game.rect::<Dialog>();
    assert!(
        fitted.size().max_element() < 200.0
            && fitted.center().distance(screen(DESK).center()) < 1.0
    );
    // The tap that tells of a touch screen lands on what the player saw.
    assert_eq!(game.press(Hand::Touch, "1").said(), [Said::Index(1)]);
    assert_eq!(game.rect::<Dialog>(), screen(DESK));

    let mut game = Game::sized(PHONE);
    game.show(window("Map", buttons(40)).width(900.0));
    assert_eq!(game.rect::<Dialog>(), Rect::new(16.0, 16.0, 358.0, 812.0));
    game.assert_flawless();
}

/// How many glyphs the stage drew.
fn glyphs(game: &mut Game) -> usize {
    let batches = game.service::<warpweft_stage::Stage>().batches();
    batches.flat_map(|batch| batch.instances).filter(|it| it.region().is_some()).count()
}

#[test]
fn a_conversation_types_45_characters_a_second_while_the_game_is_paused_and_nothing_moves() {
    let page = "abcdefghi".repeat(8);
    let mut game = Game::showing(conversation([page.as_str()]));
    game.service::<warpweft_runtime::Clock>().pause();
    let rect = game.text(&page).rect;
    assert_eq!([glyphs(&mut game), glyphs(game.wait(0.5)), glyphs(game.wait(0.5))], [0, 22, 45]);
    assert!(!game.wait(0.7).the::<Conversation>().is_typing() && game.text(&page).rect == rect);
}

#[test]
fn every_device_finishes_a_page_turns_it_and_takes_a_choice() {
    for hand in HANDS {
        let pages = ["The tide is turning.", "Will you sail with it?"];
        let talk = conversation(pages).speaker("Ferryman").choices(["Yes", "No"]);
        let mut game = Game::showing(talk.on_answer(Said::Index).on_close(Said::No));
        let states = [(); 3].map(|()| {
            let conversation = match hand {
                Hand::Keys | Hand::Pad => *game.push(hand, Key::Enter).the::<Conversation>(),
                Hand::Mouse => *game.press(hand, "Ferryman").the(),
                Hand::Touch => *game.tap(hand, Vec2::ONE).the(),
            };
            (conversation.page(), conversation.is_typing(), game.shows("Yes"))
        });
        assert_eq!(states, [(0, false, false), (1, true, false), (1, false, true)], "{hand:?}");
        game.key(Key::Escape).press(Hand::Mouse, "Ferryman").assert_flawless();
        assert_eq!((game.press(hand, "No").said(), game.world().len()), (vec![Said::Index(1)], 0));
    }
}

#[test]
fn a_conversation_with_no_choices_closes_after_its_last_page_even_if_it_has_none() {
    for pages in [vec!["Bye."], vec![]] {
        let mut game = Game::showing(conversation(pages).on_close(Said::No));
        assert_eq!(
            (game.wait(0.3).key(Key::Enter).said(), game.world().len()),
            (vec![Said::No], 0)
        );
    }
}
