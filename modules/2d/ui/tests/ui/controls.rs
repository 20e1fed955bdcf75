//! Buttons, toggles, sliders, bars and images.

use crate::*;

#[test]
fn a_button_and_a_toggle_are_pressed_by_every_device() {
    for hand in HANDS {
        let sound = toggle("Sound", false).on_change(Said::Flag);
        let mut game = Game::showing(panel((button("Go").on_press(Said::Yes), sound)));
        game.press(hand, "Go").press(hand, "Sound").press(hand, "Sound").press(hand, "Sound");
        let flags = [true, false, true].map(Said::Flag);
        assert_eq!(game.said(), [&[Said::Yes][..], &flags].concat(), "{hand:?}");
        assert!(game.the::<Toggle>().checked);
    }
}

#[test]
fn a_click_between_two_frames_counts_and_names_its_widget() {
    let mut game = Game::new();
    let (go, at) = (game.show(button("Go")), game.text("Go").rect.center());
    game.probe.send(pointer(Hand::Mouse, TouchPhase::Started, at));
    game.send([pointer(Hand::Mouse, TouchPhase::Ended, at)]);
    assert_eq!(game.deeds(), [(go, Deed::Pressed)]);
}

#[test]
fn a_press_that_ends_elsewhere_or_is_interrupted_is_none() {
    let mut game = Game::showing(button("Go").on_press(Said::Yes).width(200.0));
    let at = game.rect::<PushButton>().center();
    let [down, up] =
        [TouchPhase::Started, TouchPhase::Ended].map(|it| pointer(Hand::Mouse, it, at));
    game.drag(Hand::Mouse, at, at + 300.0).drag(Hand::Mouse, at + 300.0, at);
    game.send([down, PlatformEvent::Focus(false), up]);
    game.send([TouchPhase::Started, TouchPhase::Cancelled].map(|it| pointer(Hand::Touch, it, at)));
    assert_eq!(game.said(), []);
    assert_eq!(game.drag(Hand::Mouse, at, at + vec2(50.0, 0.0)).said(), [Said::Yes]);
}

#[test]
fn a_second_finger_presses_a_button_while_the_first_is_on_the_game() {
    let mut game = Game::showing(button("Go").on_press(Said::Yes));
    game.send([PlatformEvent::Touch { id: 1, phase: TouchPhase::Started, position: [400.0; 2] }]);
    assert_eq!(game.press(Hand::Touch, "Go").said(), [Said::Yes]);
}

#[test]
fn what_is_disabled_through_an_ancestor_takes_no_press_and_no_focus() {
    let mut game = Game::showing(panel((buttons(1), slider(0.0..=1.0, 0.0))).disabled(true));
    let track = game.rect::<Slider>().center();
    game.press(Hand::Mouse, "0").drag(Hand::Touch, track, track + vec2(40.0, 0.0)).key(Key::Tab);
    assert_eq!((game.deeds(), game.ui().focused()), (vec![], None));
}

#[test]
fn a_button_with_children_is_pressed_through_them() {
    let mut game =
        Game::showing(button("").children((heading("Slot"), label("Empty"))).on_press(Said::Yes));
    assert_eq!(game.press(Hand::Mouse, "Empty").said(), [Said::Yes]);
    game.assert_flawless();
}

#[test]
fn a_slider_takes_arrows_page_keys_home_and_end() {
    let mut game =
        Game::showing(slider(0.0..=100.0, 50.0).step(2.0).focused().on_change(Said::Number));
    let keys = [
        Key::Right,
        Key::Left,
        Key::PageUp,
        Key::PageDown,
        Key::End,
        Key::Right,
        Key::Home,
        Key::Left,
    ];
    keys.into_iter().for_each(|key| _ = game.key(key));
    game.pad(PadButton::Right);
    assert_eq!(game.said(), [52.0, 50.0, 60.0, 50.0, 100.0, 0.0, 2.0].map(Said::Number));
}

#[test]
fn a_slider_follows_a_tap_and_a_drag_in_whole_steps_and_stops_at_its_ends() {
    for hand in POINTERS {
        let mut game = Game::showing(slider(0.0..=10.0, 0.0).step(1.0));
        let middle = game.rect::<Slider>().center();
        assert_eq!(game.tap(hand, middle + 2.0).the::<Slider>().value, 5.0);
        assert_eq!(game.drag(hand, middle, middle + vec2(900.0, 90.0)).the::<Slider>().value, 10.0);
    }
}

#[test]
fn a_slider_whose_step_does_not_divide_it_reaches_its_end_and_one_with_none_moves_a_twentieth() {
    let mut game =
        Game::showing(slider(0.0..=10.0, 6.0).step(3.0).focused().on_change(Said::Number));
    game.key(Key::Right).key(Key::Right).key(Key::Left);
    assert_eq!(game.said(), [9.0, 10.0, 9.0].map(Said::Number));
    game.the::<Slider>().step = 0.0;
    assert!((game.key(Key::Left).the::<Slider>().value - 8.5).abs() < 1e-5);
}

#[test]
fn a_bars_loss_waits_and_then_drains_and_a_gain_has_no_trail() {
    let mut game = Game::new();
    let (health, colors) = (game.show(bar(1.0).width(104.0)), Colors::default());
    let widths = |game: &mut Game| {
        let width = |color| game.boxes(health, color).first().map(|rect| rect.size().x);
        [colors.good, colors.bad.lerp(Color::WHITE, 0.35)].map(width)
    };
    game.the::<Bar>().value = 0.4;
    assert_eq!(widths(game.frame().wait(0.4)), [Some(40.0), Some(100.0)]);
    assert_eq!(widths(game.wait(0.5)), [Some(40.0), Some(70.0)]);
    assert_eq!(widths(game.wait(0.6)), [Some(40.0), None]);
    game.the::<Bar>().value = 0.9;
    assert_eq!(widths(game.frame()), [Some(90.0), None]);
}

#[test]
fn a_pixel_image_takes_the_largest_whole_scale_on_whole_pixels() {
    let mut game = Game::new();
    let sprite = game.sprite(16, 8);
    let part = pixel_image(sprite.clone().with_region([12, 0, 9, 4]));
    game.show(row((pixel_image(sprite).width(63.0).height(101.0), part)));
    let images = game.images();
    assert_eq!([images[0].size(), images[1].size()], [vec2(48.0, 24.0), vec2(4.0, 4.0)]);
    assert_eq!(images[0].min.fract(), Vec2::ZERO);
}

#[test]
fn a_button_looks_different_under_the_mouse_and_again_while_it_is_held() {
    let mut game = Game::showing(button("Go").primary());
    let (at, look) =
        (game.rect::<PushButton>().center(), |it: &mut Game| it.ui().picture().marks().to_vec());
    let (rest, hovered) = (look(&mut game), look(game.hover(at)));
    let held = look(game.send([pointer(Hand::Mouse, TouchPhase::Started, at)]));
    assert!(rest != hovered && hovered != held && held != rest);
    assert_eq!(game.ui().hovered(), Some(game.widget::<PushButton>()));
}

#[test]
fn an_arrow_moves_a_slider_of_a_million_steps_by_one() {
    let mut game = Game::showing(slider(0.0..=999_999.0, 999_960.0).step(1.0).focused());
    for (key, by) in [(Key::Right, 1.0), (Key::Left, -1.0)] {
        for _ in 0..30 {
            let before = game.the::<Slider>().value;
            assert_eq!(game.key(key).the::<Slider>().value, before + by);
        }
    }
}
