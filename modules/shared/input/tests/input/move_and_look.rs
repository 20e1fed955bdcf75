use super::*;

fn drag(id: u64, from: [f32; 2], to: [f32; 2]) -> [PlatformEvent; 2] {
    [finger(id, TouchPhase::Started, from), finger(id, TouchPhase::Moved, to)]
}

#[test]
fn keys_the_left_stick_and_the_touch_stick_sum_into_one_move_capped_at_one() {
    let mut game = Game::new();
    assert_near(game.frame(&[down(Key::D)]).movement(), [1.0, 0.0]);
    assert_near(game.frame(&[tilt(PadAxis::LeftX, -0.625)]).movement(), [0.5, 0.0]);
    assert_near(game.frame(&drag(1, [100.0, 300.0], [100.0, 338.4])).movement(), [0.5, 0.5]);
    let side = 0.5f32.sqrt();
    let full = [tilt(PadAxis::LeftX, 0.0), finger(1, TouchPhase::Moved, [100.0, 0.0])];
    assert_near(game.frame(&full).movement(), [side, -side]);
}

#[test]
fn a_sticks_dead_zone_is_round() {
    let mut game = Game::new();
    let mut push =
        |x, y| game.frame(&[tilt(PadAxis::LeftX, x), tilt(PadAxis::LeftY, y)]).movement();
    assert_near(push(0.15, 0.19), [0.0, 0.0]);
    assert_near(push(0.96, 0.28), [0.96, 0.28]);
    assert_near(push(0.24, 0.32), [0.12, 0.16]);
}

#[test]
fn the_touch_stick_has_its_own_dead_zone_and_belongs_to_the_left_half() {
    let moved = |from: f32, by: f32| Game::new().frame(&drag(1, [from, 0.0], [from + by, 0.0]));
    assert_near(moved(399.0, 60.0 * 0.28).movement(), [0.0, 0.0]);
    assert_near(moved(399.0, 60.0).movement(), [1.0, 0.0]);
    assert_near(moved(399.0, 60.0).look(), [0.0, 0.0]);
    assert_near(moved(400.0, 60.0).movement(), [0.0, 0.0]);
    assert_near(moved(400.0, 60.0).look(), [0.3, 0.0]);
}

#[test]
fn touch_distances_are_in_logical_pixels() {
    let mut game = Game::new();
    game.frame(&[PlatformEvent::Resized { size: [1600, 1200], pixel_ratio: 2.0 }]);
    let both = [drag(1, [700.0, 0.0], [776.8, 0.0]), drag(2, [900.0, 0.0], [900.0, 200.0])];
    let controls = game.frame(both.as_flattened());
    assert_near(controls.movement(), [0.5, 0.0]);
    assert_near(controls.look(), [0.0, 0.5]);
    assert_eq!(game.raw().touch_stick().unwrap().id, 1);
    assert_eq!(game.raw().right_touch_stick().unwrap().id, 2);
}

#[test]
fn the_locked_mouse_the_right_stick_and_a_drag_sum_into_one_look() {
    let mut game = Game::new();
    let others = [motion([100.0, 0.0]), tilt(PadAxis::RightX, 1.0)];
    let steps = game.steps(STEP * 2.0, &[drag(1, [500.0, 0.0], [520.0, 0.0]), others].concat());
    assert_near(steps[0].look(), [0.2 + 0.1 + 2.5 * STEP, 0.0]);
    assert_near(steps[1].look(), [2.5 * STEP, 0.0]);
    assert_near(game.input().frame()[0].look(), [0.2 + 0.1 + 5.0 * STEP, 0.0]);
}

#[test]
fn a_jump_of_the_mouse_over_half_a_turn_is_discarded() {
    let moves = [motion([1571.0, 0.0]), motion([0.0, -1571.0]), motion([1570.0, 10.0])];
    assert_near(Game::new().frame(&moves).look(), [1570.0 * 0.002, 0.02]);
}

#[test]
fn the_wheel_zooms() {
    assert_eq!(Game::new().frame(&[wheel(2.0), wheel(-0.5)]).zoom(), 1.5);
}

#[test]
fn each_speed_can_be_tuned_and_the_look_inverted() {
    let tuning = Tuning::default().with_mouse_look(0.01).with_stick_look(6.0).with_touch_look(0.1);
    let tuning = tuning.with_touch_radius(10.0).with_touch_dead_zone(0.0).with_inverted_look(true);
    let mut game = Game::new();
    game.input().set_tuning(tuning);
    let others = [motion([0.0, 1.0]), tilt(PadAxis::RightY, 1.0)];
    let events = [drag(1, [0.0; 2], [2.0, 0.0]), drag(2, [500.0, 0.0], [500.0, 10.0]), others];
    let controls = game.frame(events.as_flattened());
    assert_near(controls.movement(), [0.2, 0.0]);
    assert_near(controls.look(), [0.0, -1.11]);
}

#[test]
fn absurd_tuning_gives_finite_controls() {
    for bad in [f32::NAN, f32::INFINITY, f32::MAX, -1.0, 0.0, 1.0] {
        let zones = Tuning::default().with_dead_zone(bad).with_touch_dead_zone(bad);
        let speeds = zones.with_mouse_look(bad).with_stick_look(bad).with_touch_look(bad);
        let mut game = Game::with(bindings().with_tuning(speeds.with_touch_radius(bad)));
        let sticks = [tilt(PadAxis::LeftX, 1.0), tilt(PadAxis::RightX, 1.0)];
        let events = [drag(1, [0.0; 2], [9.0; 2]), drag(2, [500.0; 2], [9.0; 2]), sticks];
        let controls = game.frame(events.as_flattened());
        assert!(controls.movement().is_finite() && controls.look().is_finite(), "{bad}");
    }
}

#[test]
fn wasd_and_the_arrows_move_with_no_actions() {
    let save = Binding::chord([Key::ControlLeft], Key::S);
    let mut game =
        Game::with(InputModule::default().bind(Do::Save, save).with_wasd_and_arrows(true));
    assert_near(game.frame(&[down(Key::D), down(Key::Right)]).movement(), [1.0, 0.0]);
    assert_near(game.frame(&[down(Key::Up)]).movement(), [0.5_f32.sqrt(), -(0.5_f32.sqrt())]);
    assert_near(game.frame(&[down(Key::A), up(Key::Up)]).movement(), [0.0, 0.0]);
    assert_near(game.frame(&[down(Key::ControlLeft), down(Key::S)]).movement(), [0.0, 0.0]);
    assert_near(Game::with(InputModule::default()).frame(&[down(Key::D)]).movement(), [0.0, 0.0]);
}
