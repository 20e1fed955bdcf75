//! Layouts, allocations and draw calls.

use crate::*;

#[derive(Resource, Clone)]
struct Ledger {
    total: u32,
    rows: Vec<u32>,
}

/// One of each widget.
fn everything() -> Game {
    let mut game = Game::new();
    let sprite = game.sprite(8, 8);
    game.world().insert_resource(Ledger { total: 1000, rows: (100_000..200_000).collect() });
    let rows = Items::bound(resource::<Ledger>().field(|it| &it.rows), |row, item: &mut Item| {
        item.words.set(format_args!("Row {row}"));
    });
    let total = resource::<Ledger>().field(|it| &it.total);
    let total =
        label("").bind(total, |total, label| label.words.set(format_args!("Total: {total}")));
    let cells = grid(2, [Item::from("Lamp").with_image(sprite.clone()).with_detail("2")]);
    let values =
        (toggle(tr!("Sound"), true), slider(0.0..=1.0, 0.5), text_field("Ada"), select(["a"], 0));
    let shows = (total, bar(1.0), pixel_image(sprite), label(Words::markup("[b]Rich[/b] שלום")));
    let page = split(
        column((values, button("Go").tip("Now"))),
        column((shows, cells, list(rows).rows(4))),
    );
    game.show(window("All", tabs([tab("One", page)])).width(700.0));
    game
}

/// Plays some frames to warm up, and the same number again that neither allocate nor lay out.
#[track_caller]
fn assert_free(
    game: &mut Game,
    frames: u32,
    mut events: impl FnMut(&mut Game, u32) -> Option<PlatformEvent>,
) {
    let mut play = |game: &mut Game| {
        for frame in 0..frames {
            let event = events(game, frame);
            game.engine.frame_with(FRAME, event.as_slice());
            game.service::<Heard>().deeds.clear();
        }
    };
    play(game);
    let layouts = game.ui().layout_count();
    assert_eq!(allocation_counter::measure(|| play(game)).count_total, 0);
    assert_eq!(game.frame().ui().layout_count(), layouts);
}

#[test]
fn an_unchanged_screen_does_no_layout_allocates_nothing_and_takes_few_draws() {
    let mut game = everything();
    assert_free(&mut game, 5, |_, _| None);
    assert_eq!((game.ui().layout_count(), game.probe.stats().draws), (1, 3));
}

#[test]
fn writing_equal_values_or_another_number_of_as_many_digits_is_free() {
    let mut game = everything();
    assert_free(&mut game, 20, |game, _| {
        let (theme, widget) = (game.resource::<Theme>().scale, game.widget::<Label>());
        game.resource::<Theme>().scale = theme;
        game.world().get_mut::<Style>(widget).unwrap().grow = 0.0;
        game.resource::<Ledger>().total += 111;
        None
    });
    assert!(game.shows("Total: 5440"));
}

#[test]
fn moving_the_focus_is_free() {
    let keys = [PlatformEvent::key_down(Key::Tab), PlatformEvent::key_up(Key::Tab)];
    assert_free(&mut everything(), 36, |_, frame| Some(keys[frame as usize % 2]));
}

#[test]
fn hovering_and_its_tips_are_free() {
    let mut game = everything();
    let spots = [game.item::<List>(1), game.item::<Grid>(0), game.text("Go").rect.center()];
    assert_free(&mut game, 105, |_, frame| {
        Some(pointer(Hand::Mouse, TouchPhase::Moved, spots[frame as usize / 35]))
    });
    assert!(game.shows("Now"));
}

#[test]
fn a_bars_drain_is_free() {
    assert_free(&mut everything(), 40, |game, frame| {
        game.the::<Bar>().value -= if frame == 0 { 0.4 } else { 0.0 };
        None
    });
}

#[test]
fn a_fling_through_rows_never_seen_before_is_free() {
    let mut game = everything();
    game.tap(Hand::Touch, Vec2::ONE);
    let start = game.item::<List>(3);
    assert_free(&mut game, 40, |_, frame| {
        let phase = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Moved, TouchPhase::Ended];
        let at = start - vec2(0.0, 45.0 * frame as f32);
        Some(pointer(Hand::Touch, *phase.get(frame as usize)?, at))
    });
    assert!(game.the::<Scroll>().offset > 1000.0);
}

#[test]
fn a_conversations_typing_is_free() {
    let page =
        "The tide is turning, and the last ferry leaves with it, whether you are aboard or not.";
    let mut game = Game::showing(conversation([page, page]));
    game.wait(2.2).key(Key::Enter);
    assert_free(&mut game, 40, |_, _| None);
    assert!(game.the::<Conversation>().is_typing());
}

#[test]
fn a_change_lays_out_its_own_root_alone() {
    let mut game = everything();
    let corner = game.show(label("short"));
    assert_eq!(game.ui().layout_count(), 2);
    game.world().get_mut::<Label>(corner).unwrap().words.set("much longer");
    assert_eq!(game.frame().ui().layout_count(), 3);
}

#[test]
fn a_placed_root_that_appears_lays_out_no_other() {
    let mut game = everything();
    game.show(label("Saved").place(Place::Top).layer(9));
    assert_eq!(game.ui().layout_count(), 2);
}
