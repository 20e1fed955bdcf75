//! Scroll views.

use crate::*;

/// 30 buttons, of which four are in sight.
fn game() -> (Game, Vec2) {
    let game = Game::showing(scroll(buttons(30)).height(200.0).width(200.0));
    let middle = game.rect::<Scroll>().center();
    (game, middle)
}

const REACH: f64 = 30.0 * 50.0 - 10.0 - 200.0;

fn offset(game: &mut Game) -> f64 {
    game.the::<Scroll>().offset
}

fn wheel(notches: f32) -> [PlatformEvent; 1] {
    [PlatformEvent::Wheel { delta: [0.0, notches] }]
}

#[test]
fn the_wheel_scrolls_what_it_is_over_as_far_as_its_ends() {
    let (mut game, middle) = game();
    assert_eq!(offset(game.hover(middle + 500.0).send(wheel(-1.0))), 0.0);
    assert_eq!(offset(game.hover(middle).send(wheel(-2.0))), 120.0);
    assert_eq!(offset(game.send(wheel(-99.0))), REACH);
    assert_eq!(game.texts(), ["26", "27", "28", "29"]);
    game.assert_flawless();
}

#[test]
fn a_scroll_drag_is_not_a_tap_and_a_wobble_within_the_slop_is() {
    for hand in POINTERS {
        let (mut game, _) = game();
        let at = game.text("2").rect.center();
        assert_eq!(game.drag(hand, at, at - vec2(0.0, 7.0)).said(), [Said::Index(2)]);
        assert_eq!(game.drag(hand, at, at - vec2(0.0, 60.0)).wait(0.2).said(), []);
        assert_eq!(offset(&mut game), 60.0);
    }
}

fn flung() -> (Game, Vec2) {
    let (mut game, middle) = game();
    let end = middle - vec2(0.0, 80.0);
    game.pull(Hand::Touch, middle, end).send([pointer(Hand::Touch, TouchPhase::Ended, end)]);
    (game, middle)
}

#[test]
fn a_fling_slows_to_a_stop_in_the_same_place_at_any_frame_rate() {
    let [slow, fast] = [30, 144].map(|rate| {
        let (mut game, _) = flung();
        (0..rate * 3 / 2).for_each(|_| game.engine.frame(1.0 / rate as f32));
        let end = offset(&mut game);
        assert_eq!(offset(game.wait(0.2)), end);
        end
    });
    assert!((350.0..450.0).contains(&slow) && (slow - fast).abs() < 2.0, "{slow} and {fast}");
}

#[test]
fn a_touch_that_stops_a_fling_is_not_a_tap() {
    let (mut game, middle) = flung();
    let stopped = offset(game.wait(0.1).tap(Hand::Touch, middle));
    assert_eq!((offset(game.wait(0.3)), game.said()), (stopped, vec![]));
}

#[test]
fn the_bar_can_be_dragged_to_the_end() {
    let (mut game, _) = game();
    let thumb = game.rect::<Scroll>().min + vec2(196.0, 12.0);
    assert_eq!(offset(game.drag(Hand::Mouse, thumb, thumb + vec2(30.0, 400.0))), REACH);
}

#[test]
fn the_focus_is_kept_in_sight_and_what_is_out_of_sight_takes_no_click() {
    let (mut game, _) = game();
    let hidden = game.rect::<Scroll>().min + vec2(20.0, 270.0);
    game.tap(Hand::Mouse, hidden).key(Key::Tab);
    for number in 1..8 {
        let focused = game.key(Key::Down).ui().focused().unwrap();
        assert_eq!(game.ui().visible_rect(focused), game.ui().rect(focused));
        assert_eq!(game.focused(), number.to_string());
    }
    assert_eq!(game.said(), []);
}

#[test]
fn a_view_of_words_alone_takes_the_focus_and_scrolls_by_keys() {
    let mut game = Game::showing(window("Log", label("line\n".repeat(90))));
    assert_eq!(offset(game.key(Key::Down).key(Key::Down).key(Key::Up)), 40.0);
    assert!(offset(game.key(Key::PageDown)) > 500.0);
    assert_eq!(offset(game.key(Key::Home)), 0.0);
}

#[test]
fn a_finger_that_goes_down_a_slider_scrolls_and_one_that_goes_along_it_slides() {
    let sliders = Vec::from_iter((0..9).map(|_| slider(0.0..=1.0, 0.0).on_change(Said::Number)));
    let mut game = Game::showing(scroll(sliders).height(200.0));
    let at = game.rect::<Scroll>().min + vec2(100.0, 120.0);
    game.drag(Hand::Touch, at, at - vec2(4.0, 50.0));
    assert_eq!((offset(&mut game), game.said()), (50.0, vec![]));
    game.drag(Hand::Touch, at, at + vec2(200.0, 9.0));
    assert_eq!((offset(&mut game), game.said().pop()), (50.0, Some(Said::Number(1.0))));
}

#[test]
fn the_wheel_and_a_drag_pass_from_an_inner_view_at_its_end_to_the_outer() {
    let mut game = Game::new();
    let outer = game.show(scroll((list(["a", "b", "c"]).rows(2), buttons(9))).height(200.0));
    game.hover(game.item::<List>(0)).send(wheel(-1.0)).send(wheel(-0.5));
    assert_eq!(
        (offset(&mut game), game.world().get::<Scroll>(outer).unwrap().offset),
        (40.0, 30.0)
    );
    let at = game.item::<List>(2);
    game.drag(Hand::Touch, at, at - vec2(0.0, 20.0));
    assert_eq!(game.world().get::<Scroll>(outer).unwrap().offset, 50.0);
}
