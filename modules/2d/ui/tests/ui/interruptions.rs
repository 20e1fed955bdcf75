//! Widgets that the game changes while the player is at work on them.

use crate::*;

fn release(game: &mut Game, hand: Hand, at: Vec2) -> Vec<Said> {
    game.frame().said();
    game.send([TouchPhase::Moved, TouchPhase::Ended].map(|phase| pointer(hand, phase, at))).said()
}

#[test]
fn a_row_that_goes_while_it_is_pressed_is_not_picked() {
    for hand in POINTERS {
        let mut game = Game::showing(list(["a", "b", "c"]).on_pick(Said::Index));
        let at = game.item::<List>(2);
        game.send([pointer(hand, TouchPhase::Started, at)]).the::<List>().items = ["a"].into();
        assert_eq!(release(&mut game, hand, at), []);
    }
}

#[test]
fn an_item_that_goes_while_it_is_carried_is_not_moved() {
    for left in [vec!["a"], vec!["a", "", ""]] {
        for hand in HANDS {
            let mut game = Game::showing(menu(grid(3, ["a", "", "c"]).on_move(Said::Move)));
            let [from, to] = [2, 0].map(|index| game.item::<Grid>(index));
            match hand {
                Hand::Mouse | Hand::Touch => game.pull(hand, from, to),
                _ => game.key(Key::End).push(hand, Key::Enter).key(Key::Home),
            };
            assert!(game.ui().carried().is_some());
            game.the::<Grid>().items = left.clone().into();
            assert_eq!(game.frame().ui().carried(), None);
            assert_eq!(release(&mut game, hand, to), []);
        }
    }
}

#[test]
fn a_slider_is_let_go_when_it_is_disabled_or_a_dialog_covers_it() {
    let interruptions: [fn(&mut Game); 2] =
        [|game| game.the::<Style>().disabled = true, |game| _ = game.show(dialog(()))];
    for interrupt in interruptions {
        for hand in POINTERS {
            let mut game = Game::showing(slider(0.0..=1.0, 0.0).on_change(Said::Number));
            let rect = game.rect::<Slider>();
            interrupt(game.pull(hand, rect.min + 1.0, rect.center()));
            assert_eq!(release(&mut game, hand, rect.max), []);
        }
    }
}

#[test]
fn a_scroll_drag_outlasts_the_widget_that_it_began_on() {
    let mut game = Game::showing(scroll(buttons(30)).height(300.0));
    let (pressed, from) = (game.text("4").widget, game.text("4").rect.center());
    game.pull(Hand::Touch, from, from - vec2(0.0, 40.0)).world().despawn(pressed).unwrap();
    game.frame().send([pointer(Hand::Touch, TouchPhase::Moved, from - vec2(0.0, 100.0))]);
    assert_eq!(game.the::<Scroll>().offset, 100.0);
}

#[test]
fn a_dialog_that_opens_closes_a_select_and_puts_down_what_is_carried() {
    let nodes = (select(["a", "b"], 0), grid(2, ["c", ""]).on_move(Said::Move));
    let mut game = Game::showing(menu(nodes));
    assert!(game.key(Key::Enter).shows("b"));
    game.show(confirm("Lost", "Retry?").on_accept(Said::Yes));
    assert!(!game.frame().shows("b"));
    assert_eq!((game.key(Key::Enter).said(), game.focused()), (vec![Said::Yes], "a"));

    assert!(game.key(Key::Down).key(Key::Enter).ui().carried().is_some());
    game.show(dialog(()).on_close(Said::No));
    assert_eq!(game.key(Key::Escape).said(), [Said::No]);
}

#[test]
fn the_mark_of_a_list_or_a_grid_that_shrinks_is_where_its_component_says() {
    let mut game = Game::showing(column((list(["a", "b", "c"]), grid(3, ["a", "b", "c"]))));
    (game.the::<List>().selected, game.the::<Grid>().selected) = (2, 2);
    (game.frame().the::<List>().items, game.the::<Grid>().items) =
        (["a", "b"].into(), ["a"].into());
    assert_eq!((game.frame().the::<List>().selected, game.the::<Grid>().selected), (1, 0));
}
