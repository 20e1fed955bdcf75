use super::*;

#[test]
fn the_wheel_motion_and_text_last_for_a_frame_and_the_pointer_stays() {
    let mut game = Game::new();
    let moved = PlatformEvent::MouseMoved { position: [12.0, 34.0] };
    let [e, kanji] = ['é', '字'].map(PlatformEvent::Text);
    game.frame(&[moved, wheel(1.0), wheel(2.0), motion([1.0, 2.0]), e, kanji]);
    let raw = game.raw();
    assert_eq!((raw.wheel().y, raw.motion().y, raw.text()), (3.0, 2.0, "é字"));

    assert_near(game.frame(&[]).pointer().unwrap(), [12.0, 34.0]);
    let raw = game.raw();
    assert_eq!((raw.wheel(), raw.motion(), raw.text()), (Vec2::ZERO, Vec2::ZERO, ""));
}

#[test]
fn there_is_no_pointer_until_a_device_gives_a_position() {
    let mut game = Game::new();
    assert_eq!(game.steps(STEP, &[wheel(1.0), motion([1.0; 2])])[0].pointer(), None);
    assert_eq!(game.steps(STEP, &[click(true, [0.0; 2])])[0].pointer(), Some(Vec2::ZERO));
}

#[test]
fn presses_come_in_order_and_a_stick_counts_from_half_way() {
    let mut game = Game::new();
    game.frame(&[tilt(PadAxis::LeftX, 0.4), down(Key::Q), tilt(PadAxis::LeftY, -0.6), up(Key::Q)]);
    let expected = [(Key::Q.into(), None), (Button::Negative(PadAxis::LeftY), Some(PAD))];
    assert_eq!(Vec::from_iter(game.raw().presses()), expected);
    assert_eq!(game.raw().pad_axis(PAD, PadAxis::LeftY), -0.6);
    assert_eq!(game.raw().pads(), [PAD]);
}

#[test]
fn the_first_finger_is_the_pointer_and_a_lifted_one_shows_for_a_frame() {
    let mut game = Game::new();
    game.frame(&[
        finger(4, TouchPhase::Started, [1.0; 2]),
        finger(5, TouchPhase::Started, [2.0; 2]),
    ]);
    assert_near(game.raw().pointer().unwrap(), [1.0; 2]);
    let controls = game.frame(&[finger(4, TouchPhase::Ended, [4.0; 2])]);
    assert_eq!((state(controls, Do::Fire), controls.pointer().unwrap().x), ("r".into(), 4.0));
    let lifted = game.raw().touches()[0];
    assert_eq!((lifted.is_down(), lifted.fresh, lifted.delta.x), (false, false, 3.0));
    game.frame(&[]);
    assert_eq!(Vec::from_iter(game.raw().touches().iter().map(|touch| touch.id)), [5]);
}

#[test]
fn touch_is_detected_from_the_last_press_unless_the_game_overrides_it() {
    let mut game = Game::new();
    let presses = [finger(1, TouchPhase::Started, [0.0; 2]), south(PAD, true), down(Key::Q)];
    let seen = presses.map(|press| {
        game.frame(&[press, tilt(PadAxis::LeftX, 0.1)]);
        (game.raw().last_device(), game.raw().is_touch())
    });
    assert_eq!(seen, [(Device::Touch, true), (Device::Pad, false), (Device::Desk, false)]);
    game.raw().override_touch(Some(true));
    assert!(game.raw().is_touch());
    game.raw().override_touch(None);
    assert!(!game.raw().is_touch());
}

#[test]
fn numbers_that_are_not_finite_never_reach_the_controls() {
    let mut game = Game::new();
    for bad in [f32::NAN, f32::INFINITY, f32::MIN] {
        let at = [bad; 2];
        let touches = [finger(1, TouchPhase::Started, at), finger(1, TouchPhase::Moved, at)];
        let mouse = [PlatformEvent::MouseMoved { position: at }, motion(at)];
        let events = [touches, mouse, [wheel(bad), click(false, at)]];
        assert_eq!(game.frame(events.as_flattened()), Controls::default());
    }
}

#[test]
fn touches_and_pads_past_the_limits_are_ignored() {
    let mut game = Game::new();
    let one_of_each =
        |id| [finger(id, TouchPhase::Started, [0.0; 2]), south(PadId(id as u32), true)];
    game.frame(&Vec::from_iter((0..100).flat_map(one_of_each)));
    assert_eq!((game.raw().touches().len(), game.raw().pads().len()), (32, 16));
}
