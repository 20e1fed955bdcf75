//! Lists and grids.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::*;

#[derive(Resource)]
struct Numbers(Vec<usize>);

fn numbers(game: &mut Game, count: usize) -> (Items, Arc<AtomicUsize>) {
    game.world().insert_resource(Numbers((0..count).collect()));
    let fills = Arc::new(AtomicUsize::new(0));
    let counter = fills.clone();
    let fill = move |number: &usize, item: &mut Item| {
        counter.fetch_add(1, Relaxed);
        item.words.set(number);
    };
    (Items::bound(resource::<Numbers>().field(|it| &it.0), fill), fills)
}

#[test]
fn a_list_of_100_000_fills_only_the_rows_in_view_and_only_when_they_change() {
    let mut game = Game::new();
    let (items, fills) = numbers(&mut game, 100_000);
    game.show(list(items).rows(3).focused());
    assert_eq!((game.wait(0.1).texts(), fills.swap(0, Relaxed)), (vec!["0", "1", "2"], 5));
    let all = &mut game.resource::<Numbers>().0;
    (all[1], all[500]) = (77, 77);
    assert_eq!((game.frame().texts(), fills.swap(0, Relaxed)), (vec!["0", "77", "2"], 1));
    assert_eq!(game.key(Key::End).texts(), ["99997", "99998", "99999"]);
    assert_eq!(game.world().len(), 1);
}

#[test]
fn a_row_is_marked_and_picked_by_every_device() {
    for hand in HANDS {
        let wares = list(["a", "b", "c"]).on_select(Said::Marked).on_pick(Said::Index);
        let mut game = Game::showing(menu(wares));
        match hand {
            Hand::Keys | Hand::Pad => game.push(hand, Key::Down).push(hand, Key::Enter),
            _ => game.press(hand, "b"),
        };
        assert_eq!(game.said(), [Said::Marked(1), Said::Index(1)], "{hand:?}");
    }
}

#[test]
fn a_list_pages_keeps_its_mark_in_sight_and_is_left_at_its_ends() {
    let mut game = Game::new();
    let (items, _) = numbers(&mut game, 50);
    game.show(menu((list(items).rows(4), button("Done"))));
    assert_eq!(game.key(Key::PageDown).key(Key::Down).texts(), ["2", "3", "4", "5", "Done"]);
    game.the::<List>().selected = 30;
    assert!(game.frame().shows("30"));
    assert_eq!(game.key(Key::End).key(Key::Down).focused(), "Done");
}

#[test]
fn enter_brings_a_mark_that_was_scrolled_away_back_before_it_picks() {
    let mut game = Game::new();
    let (items, _) = numbers(&mut game, 50);
    game.show(list(items).focused().on_pick(Said::Index));
    game.the::<Scroll>().offset = 900.0;
    assert!(game.frame().key(Key::Enter).shows("0") && game.said().is_empty());
    assert_eq!(game.key(Key::Enter).said(), [Said::Index(0)]);
}

#[test]
fn a_list_that_shrinks_or_loses_its_source_shows_what_is_left() {
    let mut game = Game::new();
    let (items, _) = numbers(&mut game, 50);
    game.show(list(items).focused().on_pick(Said::Index));
    game.key(Key::End).resource::<Numbers>().0.truncate(2);
    assert_eq!(game.frame().key(Key::Enter).texts(), ["0", "1"]);
    game.world().remove_resource::<Numbers>().unwrap();
    assert!(game.frame().key(Key::Enter).key(Key::Down).texts().is_empty());
    game.the::<List>().items = ["new"].into();
    assert!(game.frame().shows("new"));
    assert_eq!(game.said(), [Said::Index(1)]);
}

#[test]
fn a_disabled_item_is_not_picked() {
    let mut game = Game::showing(list([Item::from("a").with_disabled(true)]).on_pick(Said::Index));
    assert_eq!(game.press(Hand::Mouse, "a").press(Hand::Keys, "a").said(), []);
}

#[test]
fn a_row_that_is_too_long_is_cut_short_of_its_detail_and_is_its_own_tip() {
    let long = "a name that is far too long for its row";
    let mut game = Game::showing(list([Item::from(long).with_detail("12")]).width(200.0));
    assert!(game.text(long).rect.max.x < game.text("12").rect.min.x);
    assert_eq!(game.ui().flaws(), [Flaw::Cut(game.widget::<List>(), long.into())]);
    assert!(!game.hover(game.item::<List>(0)).wait(0.6).text(long).cut);
}

fn bag() -> Node<Grid> {
    grid(3, ["a", "b", "", "", "", ""]).on_move(Said::Move).on_pick(Said::Index)
}

#[test]
fn an_item_is_moved_to_another_cell_by_every_device() {
    for hand in HANDS {
        let mut game = Game::showing(menu(bag()));
        let cell = |index| GridCell { grid: game.widget::<Grid>(), index };
        let (from, to, [start, end]) = (cell(0), cell(4), [0, 4].map(|it| game.item::<Grid>(it)));
        match hand {
            Hand::Keys | Hand::Pad => {
                game.push(hand, Key::Enter).push(hand, Key::Right).push(hand, Key::Down);
                assert_eq!(game.ui().carried(), Some(from));
                game.push(hand, Key::Enter)
            }
            _ => {
                assert!(game.pull(hand, start, end).text("a").rect.contains(end));
                game.send([pointer(hand, TouchPhase::Ended, end)])
            }
        };
        assert_eq!(
            (game.said(), game.ui().carried()),
            (vec![Said::Move(from, to)], None),
            "{hand:?}"
        );
    }
}

#[test]
fn a_drop_outside_an_empty_cells_drag_and_escape_move_nothing() {
    let mut game = Game::showing(window("Bag", bag()));
    let [full, empty] = [0, 3].map(|index| game.item::<Grid>(index));
    game.drag(Hand::Mouse, full, Vec2::ZERO).drag(Hand::Mouse, empty, full);
    game.key(Key::Enter).key(Key::Right).key(Key::Escape);
    assert_eq!((game.said(), game.ui().carried()), (vec![], None));
    assert!(game.shows("Bag"));
}

#[test]
fn a_click_or_enter_twice_picks_a_cell() {
    let mut game = Game::showing(menu(bag()));
    game.key(Key::Enter).key(Key::Enter).press(Hand::Mouse, "b");
    assert_eq!(game.said(), [0, 1].map(Said::Index));
}

#[test]
fn items_move_between_grids_that_allow_it() {
    let mut game =
        Game::showing(menu(row((grid(1, ["fixed"]), bag(), grid(1, ["c"]).on_move(Said::Move)))));
    let [fixed, b, c] =
        ["fixed", "b", "c"].map(|text| game.text(text)).map(|it| (it.widget, it.rect.center()));
    let moved = Said::Move(GridCell { grid: b.0, index: 1 }, GridCell { grid: c.0, index: 0 });
    game.drag(Hand::Mouse, b.1, fixed.1).drag(Hand::Mouse, fixed.1, b.1).drag(
        Hand::Mouse,
        b.1,
        c.1,
    );
    game.tap(Hand::Mouse, b.1).key(Key::Enter).key(Key::Right).key(Key::Right).key(Key::Enter);
    assert_eq!(game.said(), [moved.clone(), Said::Index(1), moved]);
}

#[test]
fn cells_shrink_to_fit_a_phone_and_an_image_has_its_name_as_its_tip() {
    let mut game = Game::sized(PHONE);
    let item = Item::from("Lamp").with_image(game.sprite(8, 8));
    game.show(window("Bag", grid(8, vec![item; 16])));
    game.assert_flawless();
    assert!(is_within(
        game.ui().item_rect(game.widget::<Grid>(), 15).unwrap(),
        game.rect::<Dialog>()
    ));
    assert!(!game.shows("Lamp") && game.wait(0.6).shows("Lamp"));
}
