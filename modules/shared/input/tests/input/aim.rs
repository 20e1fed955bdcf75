use super::*;

const RIGHT: AimEnd = AimEnd::Cast(Aim::Direction(Vec2::X));

/// Begins at the origin, and goes through each distance to the right at its time.
fn play(mut gesture: AimGesture, path: &[(f32, f64)]) -> AimEnd {
    gesture.begin(Vec2::ZERO, 100.0);
    let (&(x, seconds), earlier) = path.split_last().unwrap();
    earlier.iter().for_each(|&(x, seconds)| gesture.drag(Vec2::X * x, 100.0 + seconds));
    let end = gesture.end(Vec2::X * x, 100.0 + seconds).unwrap();
    assert_eq!((gesture.is_active(), gesture.end(Vec2::ZERO, 200.0)), (false, None));
    end
}

#[test]
fn the_slop_is_28_in_the_first_180_ms_and_10_after() {
    let end = |x, seconds| play(AimGesture::default(), &[(x, seconds)]);
    assert_eq!([end(28.0, 0.179), end(28.1, 0.179)], [AimEnd::Tap, RIGHT]);
    assert_eq!([end(10.0, 0.181), end(10.1, 0.181)], [AimEnd::Tap, RIGHT]);

    let tuned = AimGesture::default().with_slop(2.0).with_early_slop(5.0, 1.0);
    assert_eq!([0.9, 1.1].map(|seconds| play(tuned, &[(4.0, seconds)])), [AimEnd::Tap, RIGHT]);
}

#[test]
fn dragging_back_to_the_start_cancels() {
    assert_eq!(play(AimGesture::default(), &[(50.0, 0.1), (3.0, 0.5)]), AimEnd::Cancel);
}

#[test]
fn letting_go_in_the_cancel_zone_cancels_and_passing_through_does_not() {
    let gesture = AimGesture::default().with_cancel_zone(Rect::new(100.0, -5.0, 50.0, 10.0));
    assert_eq!(play(gesture, &[(120.0, 0.5)]), AimEnd::Cancel);
    assert_eq!(play(gesture, &[(120.0, 0.5), (80.0, 0.6)]), RIGHT);
}

#[test]
fn a_point_grows_with_the_drag_up_to_the_range() {
    let end = |x| play(AimGesture::default().with_point(80.0, 200.0), &[(x, 0.5)]);
    let at = |x| AimEnd::Cast(Aim::Point(Vec2::X * x));
    assert_eq!([end(40.0), end(500.0)], [at(100.0), at(200.0)]);
    let absurd = AimGesture::default().with_point(0.0, f32::NAN);
    assert_eq!(play(absurd, &[(40.0, 0.5)]), AimEnd::Cancel);
}

fn follow(frames: &[&[PlatformEvent]]) -> Vec<Option<AimEnd>> {
    let (mut game, mut gesture) = (Game::new(), AimGesture::default());
    game.frame(&[PlatformEvent::Resized { size: [800, 600], pixel_ratio: 2.0 }]);
    let ends = frames.iter().map(|events| {
        game.frame(events);
        gesture.follow(game.raw(), Rect::new(0.0, 0.0, 50.0, 50.0))
    });
    ends.collect()
}

#[test]
fn it_follows_the_finger_that_came_down_on_its_button_in_logical_pixels() {
    let start =
        [finger(1, TouchPhase::Started, [90.0; 2]), finger(2, TouchPhase::Started, [0.0; 2])];
    let lift = |id, x| [finger(id, TouchPhase::Ended, [x, 0.0])];
    assert_eq!(follow(&[&start, &lift(1, 0.0), &lift(2, 58.0)]), [None, None, Some(RIGHT)]);
    assert_eq!(follow(&[&start, &lift(2, 54.0), &[]]), [None, Some(AimEnd::Tap), None]);
}

#[test]
fn it_follows_the_mouse_even_within_one_frame() {
    assert_eq!(follow(&[&[click(true, [0.0; 2]), click(false, [99.0, 0.0])]]), [Some(RIGHT)]);
    assert_eq!(follow(&[&[click(true, [99.0; 2])], &[click(false, [0.0; 2])]]), [None, None]);
}

#[test]
fn losing_the_focus_cancels_it() {
    for press in [click(true, [0.0; 2]), finger(1, TouchPhase::Started, [0.0; 2])] {
        assert_eq!(
            follow(&[&[press], &[PlatformEvent::Focus(false)]]),
            [None, Some(AimEnd::Cancel)]
        );
    }
}

#[test]
fn it_is_not_ended_by_an_earlier_finger_that_had_the_same_number() {
    let elsewhere = [finger(0, TouchPhase::Started, [400.0; 2])];
    let swap = [finger(0, TouchPhase::Ended, [400.0; 2]), finger(0, TouchPhase::Started, [0.0; 2])];
    let lift = [finger(0, TouchPhase::Ended, [0.0; 2])];
    assert_eq!(follow(&[&elsewhere, &swap, &lift]), [None, None, Some(AimEnd::Tap)]);
}
