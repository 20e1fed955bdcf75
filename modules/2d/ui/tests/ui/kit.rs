//! Tabs, splits, selects and tips.

use crate::*;

fn pages() -> Node<Tabs> {
    tabs(["One", "Two", "Three"].map(|name| tab(name, button(name.to_lowercase()))))
        .on_change(Said::Index)
}

#[test]
fn every_device_turns_to_a_tab_and_only_its_page_shows() {
    for hand in HANDS {
        let mut game = Game::showing(panel(pages()));
        assert_eq!(game.press(hand, "Two").texts(), ["One", "Two", "Three", "two"]);
        assert_eq!(game.press(hand, "Two").said(), [Said::Index(1)]);
    }
}

#[test]
fn the_bumpers_turn_tabs_round_and_the_strip_is_entered_at_the_open_one() {
    let mut game = Game::showing(window("Settings", pages()));
    assert!(game.pad(PadButton::LeftBumper).shows("three"));
    assert_eq!(game.pad(PadButton::Down).pad(PadButton::Up).focused(), "Three");
    assert!(game.pad(PadButton::RightBumper).shows("one"));
}

fn shop() -> Node<Dialog> {
    window("Shop", split(list(["Rope", "Lamp"]), column(button("Buy")))).width(700.0)
}

#[test]
fn a_split_shares_a_wide_screen_equally() {
    let mut game = Game::showing(shop());
    let (wares, buy) = (game.press(Hand::Mouse, "Lamp").rect::<List>(), game.rect::<PushButton>());
    assert!(
        wares.max.x < buy.min.x
            && (wares.size() - buy.size()).x.abs() <= 1.0
            && !game.shows("Back")
    );
}

#[test]
fn a_narrow_split_shows_one_pane_and_every_device_goes_there_and_back() {
    for hand in HANDS {
        let mut game = Game::sized(PHONE);
        game.show(shop());
        assert_eq!(game.press(hand, "Rope").texts(), ["Shop", "✕", "Back", "Buy"]);
        assert_eq!(game.focused(), "Buy");
        assert_eq!(game.press(hand, "Back").texts(), ["Shop", "✕", "Rope", "Lamp"]);
        assert!(game.press(hand, "Rope").key(Key::Escape).shows("Rope"));
        game.assert_flawless();
    }
}

fn tongues() -> Node<Select> {
    select(["English", "Polski", "Deutsch"], 1).on_change(Said::Index)
}

#[test]
fn every_device_opens_a_select_at_its_option_and_chooses_another() {
    for hand in HANDS {
        let mut game = Game::showing(window("Settings", tongues()));
        assert_eq!(game.press(hand, "Polski").focused(), "Polski");
        assert_eq!(game.press(hand, "Deutsch").texts(), ["Settings", "✕", "Deutsch"]);
        assert_eq!(
            (game.said(), game.ui().focused()),
            (vec![Said::Index(2)], Some(game.widget::<Select>()))
        );
    }
}

#[test]
fn escape_or_a_press_outside_closes_a_select_and_does_nothing_else() {
    let mut game = Game::showing(window("Settings", (buttons(1), tongues())));
    game.press(Hand::Keys, "Polski").key(Key::Down).key(Key::Escape);
    game.press(Hand::Mouse, "Polski").press(Hand::Mouse, "0");
    assert_eq!(game.texts(), ["Settings", "✕", "0", "Polski"]);
    assert_eq!(game.said(), []);
}

#[test]
fn a_select_opens_below_flips_upward_at_the_foot_and_is_never_clipped() {
    for (place, is_below) in [(Place::TopRight, true), (Place::BottomRight, false)] {
        let mut game = Game::showing(scroll((tongues(), buttons(5))).height(60.0).place(place));
        let (own, popup) =
            (game.rect::<Select>(), game.press(Hand::Mouse, "Polski").widget::<Scroll>());
        let rect = game.ui().visible_rect(popup).unwrap();
        assert_eq!((rect.min.y >= own.max.y, rect.max.y <= own.min.y), (is_below, !is_below));
        assert!(is_within(rect, screen(DESK)) && game.shows("English") && game.shows("Deutsch"));
    }
}

#[test]
fn a_select_with_more_options_than_fit_scrolls_to_its_own() {
    let mut game = Game::showing(select((0..90).map(|it| it.to_string()), 70).place(Place::Center));
    assert!(game.press(Hand::Mouse, "70").shows("69"));
    game.assert_flawless();
}

#[test]
fn a_tip_waits_half_a_second_stays_on_screen_and_goes_with_the_mouse() {
    let words = "A tip that is much wider than the small button that it belongs to";
    let mut game = Game::showing(button("?").tip(words).place(Place::BottomRight));
    let own = game.rect::<PushButton>();
    assert!(!game.hover(own.center()).wait(0.45).shows(words));
    let tip = game.wait(0.1).text(words).rect;
    assert!(is_within(tip, screen(DESK)) && tip.max.y < own.min.y && tip.size().x <= 280.0);
    assert!(!game.hover(Vec2::ONE).shows(words));
}

#[test]
fn an_icon_buttons_title_is_its_tip_for_the_focus_too_but_not_on_touch() {
    let mut game = Game::new();
    game.restyle(|theme| theme.with_icon("gear", '⚙'));
    game.show(icon_button("gear", "Settings"));
    assert_eq!(game.rect::<PushButton>().size(), Vec2::splat(40.0));
    assert!(game.key(Key::Tab).wait(0.6).shows("Settings"));
    assert!(!game.press(Hand::Touch, "⚙").wait(0.6).shows("Settings"));
}

#[test]
fn the_tip_of_a_row_is_that_of_the_control_in_it() {
    let mut game = Game::showing(menu(labeled("Music", slider(0.0..=1.0, 0.5)).tip("How loud")));
    assert!(game.wait(0.6).shows("How loud"));
    let at = game.rect::<Slider>().center();
    assert!(game.hover(at).wait(0.6).shows("How loud"));
}
