use super::*;

/// A place so many degrees from the x axis, and so far away.
fn at(degrees: f32, distance: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians()) * distance
}

/// Updates from the origin, and gives the target's place in the list. Higher ids come first.
fn pick(lock: &mut TargetLock, facing: Vec2, places: &[Vec2]) -> Option<usize> {
    let mut world = World::new();
    let all = Vec::from_iter(places.iter().map(|&place| (world.spawn(()), place)));
    let target = lock.update(Vec2::ZERO, facing, all.iter().rev().copied());
    all.iter().position(|&(entity, _)| Some(entity) == target)
}

fn best(places: &[Vec2]) -> Option<usize> {
    pick(&mut TargetLock::default(), Vec2::X, places)
}

#[test]
fn it_picks_within_220_and_50_degrees() {
    assert_eq!([220.0, 220.1].map(|distance| best(&[at(0.0, distance)])), [Some(0), None]);
    let angles = [49.9, -49.9, 50.1, -50.1, 180.0];
    assert_eq!(angles.map(|angle| best(&[at(angle, 9.0)])), [Some(0), Some(0), None, None, None]);
}

#[test]
fn distance_counts_for_35_hundredths_against_the_angle() {
    // Half of the range is worth 0.175 of the cone, which is 8.75 degrees.
    assert_eq!(best(&[at(0.0, 200.0), at(8.7, 90.0)]), Some(1));
    assert_eq!(best(&[at(0.0, 200.0), at(8.8, 90.0)]), Some(0));
}

#[test]
fn a_tie_goes_to_the_lower_id() {
    assert_eq!(best(&[Vec2::new(90.0, 9.0), Vec2::new(90.0, -9.0)]), Some(0));
}

#[test]
fn a_target_is_held_in_any_direction_out_to_300_or_until_it_is_gone() {
    let (mut lock, better) = (TargetLock::default(), at(0.0, 10.0));
    let mut update = |places: &[Vec2]| pick(&mut lock, Vec2::X, places);
    assert_eq!(update(&[at(0.0, 200.0)]), Some(0));
    assert_eq!(update(&[Vec2::NEG_X * 300.0, better]), Some(0));
    assert_eq!(update(&[Vec2::NEG_X * 300.1, better]), Some(1));
    assert_eq!(update(&[at(0.0, 200.0)]), Some(0));
    assert_eq!((update(&[]), lock.target()), (None, None));
}

#[test]
fn with_no_facing_it_picks_the_nearest_and_it_skips_places_that_are_not_finite() {
    let places = [Vec2::NAN, at(0.0, 50.0), at(225.0, 40.0), Vec2::INFINITY];
    assert_eq!(pick(&mut TargetLock::default(), Vec2::ZERO, &places), Some(2));
    assert_eq!(pick(&mut TargetLock::default(), Vec2::NAN, &places), None);
}

#[test]
fn every_number_can_be_set() {
    let wide = TargetLock::default().with_range(500.0).with_hold_range(600.0).with_cone(3.0);
    let mut lock = wide.with_distance_weight(100.0);
    assert_eq!(pick(&mut lock, Vec2::X, &[at(0.0, 490.0), at(120.0, 400.0)]), Some(1));
    assert_eq!(pick(&mut lock, Vec2::X, &[at(0.0, 9.0), at(0.0, 590.0)]), Some(1));
    lock.set_target(None);
    assert_eq!(pick(&mut lock, Vec2::X, &[at(0.0, 9.0), at(0.0, 590.0)]), Some(0));
}
