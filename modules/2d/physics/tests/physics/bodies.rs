use std::f32::consts::FRAC_PI_2;

use crate::*;

#[test]
fn a_dynamic_body_falls_down_the_screen_by_its_share_of_gravity() {
    let mut bare = Bare::new();
    let [whole, half] = [(1.0, 0.0), (0.5, 100.0)].map(|(share, x)| {
        let body = Body::DYNAMIC.with_gravity_scale(share);
        bare.world.spawn((body, Collider::circle(4.0), Transform2d::at(x, 0.0)))
    });
    bare.run(60);
    assert_near(*bare.velocity(whole), [0.0, 980.0], 0.1);
    assert_near(bare.at(whole), [0.0, 490.0], 3.0);
    assert_near(bare.at(half), [100.0, 245.0], 1.5);
}

#[test]
fn every_shape_rests_on_every_kind_of_body() {
    for shape in shapes() {
        for kind in [Body::STATIC, Body::KINEMATIC, Body::DYNAMIC] {
            let mut bare = Bare::new();
            bare.block([-200.0, 200.0], [20.0, 40.0]);
            bare.world.spawn((kind, Collider::rect(100.0, 20.0), Transform2d::at(0.0, 10.0)));
            let body = bare.dynamic(Collider::new(shape.clone()), 0.0, -30.0);
            bare.run(90);
            assert_near(bare.at(body), [0.0, -8.0], 0.2);
        }
    }
}

#[test]
fn every_shape_holds_a_load_as_every_kind_of_body() {
    for shape in shapes() {
        for kind in [Body::STATIC, Body::KINEMATIC, Body::DYNAMIC] {
            let mut bare = Bare::new();
            bare.floor();
            bare.world.spawn((kind, Collider::new(shape.clone()), Transform2d::at(0.0, -8.0)));
            let load = bare.parcel(0.0, -26.0);
            bare.world.insert(load, Body::DYNAMIC.with_rotation_locked(true)).unwrap();
            bare.run(40);
            assert_near(bare.at(load), [0.0, -24.0], 0.3);
        }
    }
}

#[test]
fn three_boxes_stack() {
    let mut bare = Bare::new();
    bare.floor();
    let boxes = [(0.0, -10.0), (1.0, -40.0), (-1.0, -70.0)].map(|(x, y)| bare.parcel(x, y));
    bare.run(600);
    for (parcel, at) in boxes.into_iter().zip([[0.0, -8.0], [1.0, -24.0], [-1.0, -40.0]]) {
        assert_close(bare.at(parcel).x, at[0], 0.5);
        assert_close(bare.at(parcel).y, at[1], 0.3);
        assert_close(bare.angle(parcel), 0.0, 0.005);
    }
}

#[test]
fn a_resting_body_moves_under_a_twentieth_of_a_pixel_in_600_steps_awake_or_asleep() {
    for shape in shapes() {
        for (can_sleep, reach) in [(true, 2000.0), (false, 2000.0), (false, 30_000.0)] {
            let mut bare = Bare::new();
            bare.block([-reach, reach], [0.0, 16.0]);
            let body = bare.dynamic(Collider::new(shape.clone()), 300.0, -8.0);
            bare.world.insert(body, Body::DYNAMIC.with_can_sleep(can_sleep)).unwrap();
            for _ in 0..600 {
                bare.run(1);
                assert!(
                    bare.at(body).distance(vec2(300.0, -8.0)) < 0.05,
                    "{} {can_sleep}",
                    bare.at(body)
                );
            }
            assert_eq!(bare.physics().is_asleep(body), can_sleep);
        }
    }
}

#[test]
fn a_locked_body_does_not_topple_where_a_free_one_does() {
    for is_locked in [false, true] {
        let mut bare = Bare::new();
        bare.floor();
        let leaning = Transform2d::at(0.0, -25.0).with_rotation(0.5);
        let body = Body::DYNAMIC.with_rotation_locked(is_locked);
        let post = bare.world.spawn((body, Collider::rect(6.0, 40.0), leaning));
        bare.run(120);
        assert_close(bare.angle(post), if is_locked { 0.5 } else { FRAC_PI_2 }, 0.01);
    }
}

#[test]
fn platforms_carry_riders_whether_moved_by_velocity_or_by_transform() {
    for way in [vec2(60.0, 0.0), vec2(0.0, -60.0), vec2(-40.0, 40.0)] {
        for is_by_hand in [false, true] {
            let mut bare = Bare::new();
            let platform = bare.world.spawn((Body::KINEMATIC, Collider::rect(80.0, 8.0)));
            let rider = bare.parcel(0.0, -12.0);
            bare.run(60);
            assert!(bare.physics().is_asleep(rider));
            for _ in 0..120 {
                match is_by_hand {
                    true => bare.transform(platform).position += way * STEP,
                    false => *bare.velocity(platform) = way,
                }
                bare.run(1);
            }
            assert_near(bare.at(platform), (way * 2.0).into(), 0.01);
            assert_near(*bare.velocity(rider), way.into(), 0.5);
            // It slips while friction brings it up to speed.
            assert_near(bare.at(rider) - bare.at(platform), [0.0, -12.0], 4.0);
        }
    }
}

#[test]
fn a_teleported_platform_leaves_its_rider_and_sweeps_nothing_up() {
    let mut bare = Bare::new();
    let platform = bare.world.spawn((Body::KINEMATIC, Collider::rect(20.0, 8.0)));
    let rider = bare.parcel(0.0, -12.0);
    let hovering = Body::DYNAMIC.with_gravity_scale(0.0);
    let between = bare.world.spawn((hovering, Collider::circle(4.0), Transform2d::at(50.0, 0.0)));
    bare.run(60);
    bare.transform(platform).position.x = 100.0;
    bare.world.get_mut::<Body>(platform).unwrap().teleport();
    bare.run(20);
    assert!(bare.at(rider).x.abs() < 0.1 && bare.at(rider).y > 20.0);
    assert_eq!(bare.at(between), vec2(50.0, 0.0));
}

#[test]
fn a_sleeping_body_wakes_for_whatever_changes_its_lot() {
    let changes: [fn(&mut Bare, Entity, Entity); 8] = [
        |bare, floor, _| bare.world.despawn(floor).unwrap(),
        |bare, floor, _| bare.world.insert(floor, Disabled).unwrap(),
        |bare, floor, _| bare.transform(floor).position.y += 100.0,
        |bare, floor, _| bare.world.get_mut::<Collider>(floor).unwrap().mask = 0,
        |bare, _, body| bare.transform(body).position.x = 3000.0,
        |bare, _, body| bare.velocity(body).y = -300.0,
        |bare, _, body| bare.world.get_mut::<Body>(body).unwrap().gravity_scale = -1.0,
        |bare, _, _| bare.world.resource_mut::<PhysicsSettings>().unwrap().gravity.y = -980.0,
    ];
    for (case, change) in changes.into_iter().enumerate() {
        let mut bare = Bare::new();
        let (floor, body) = (bare.floor(), bare.parcel(0.0, -8.0));
        bare.run(60);
        assert!(bare.physics().is_asleep(body));
        change(&mut bare, floor, body);
        bare.run(15);
        assert!((bare.at(body).y + 8.0).abs() > 20.0, "case {case}: {}", bare.at(body));
    }
}

#[test]
fn something_static_that_is_put_over_a_sleeping_body_pushes_it_out() {
    for (has_body, is_new) in [(false, true), (false, false), (true, true), (true, false)] {
        let mut bare = Bare::new();
        bare.floor();
        let parcel = bare.parcel(0.0, -8.0);
        let door = bare.world.spawn(Transform2d::at(500.0, -20.0));
        if has_body {
            bare.world.insert(door, Body::STATIC).unwrap();
        }
        let slab = Collider::rect(20.0, 40.0);
        if !is_new {
            bare.world.insert(door, slab.clone()).unwrap();
        }
        bare.run(60);
        assert!(bare.physics().is_asleep(parcel));
        bare.transform(door).position.x = 14.0;
        bare.world.insert(door, slab).unwrap();
        bare.run(60);
        assert_near(bare.at(parcel), [-4.0, -8.0], 0.2);
    }
}

#[test]
fn a_body_can_change_its_kind_and_be_disabled_and_come_back() {
    let mut bare = Bare::new();
    bare.floor();
    let body = bare.parcel(0.0, -100.0);
    bare.run(5);
    let stopped = bare.at(body);
    bare.world.get_mut::<Body>(body).unwrap().kind = BodyKind::Static;
    bare.run(5);
    bare.world.insert(body, (Body::DYNAMIC, Disabled)).unwrap();
    bare.run(5);
    assert_eq!((bare.at(body), bare.physics().mass(body)), (stopped, None));
    bare.world.discard::<Disabled>(body).unwrap();
    bare.run(60);
    assert_near(bare.at(body), [0.0, -8.0], 0.1);
}

#[test]
fn a_force_acts_for_one_step_and_an_impulse_at_once() {
    let mut bare = Bare::weightless();
    let [pushed, struck] =
        [0.0, 100.0].map(|y| bare.dynamic(Collider::circle(5.0).with_mass(2.0), 0.0, y));
    bare.world.get_mut::<Forces>(pushed).unwrap().add_force(vec2(1200.0, 0.0));
    bare.world.get_mut::<Forces>(struck).unwrap().add_impulse(vec2(100.0, 0.0));
    bare.run(10);
    assert_close(bare.physics().mass(pushed).unwrap(), 2.0, 1e-4);
    assert_near(*bare.velocity(pushed), [10.0, 0.0], 1e-3);
    assert_near(*bare.velocity(struck), [50.0, 0.0], 1e-3);
    assert_eq!(*bare.world.get::<Forces>(pushed).unwrap(), Forces::default());
}

#[test]
fn a_force_that_matches_gravity_holds_a_body_still() {
    let mut bare = Bare::new();
    let body = bare.parcel(0.0, 0.0);
    for _ in 0..60 {
        bare.world.get_mut::<Forces>(body).unwrap().add_force(vec2(0.0, -980.0 * 256.0));
        bare.run(1);
    }
    assert_near(bare.at(body), [0.0, 0.0], 0.01);
}

#[test]
fn what_misses_the_center_of_mass_turns_a_body_clockwise() {
    // A disc of radius 2 and mass 1 has an inertia of 2. Its centre is 10 below the origin.
    let turns: [(fn(&mut Forces), f32); 5] = [
        (|forces| forces.add_spin_impulse(4.0), 2.0),
        (|forces| forces.add_torque(240.0), 2.0),
        (|forces| forces.add_impulse_at(Vec2::X, vec2(0.0, 6.0)), 2.0),
        (|forces| forces.add_force_at(Vec2::X * 60.0, vec2(0.0, 6.0)), 2.0),
        (|forces| forces.add_impulse(Vec2::X), 0.0),
    ];
    for (turn, spin) in turns {
        let mut bare = Bare::weightless();
        let disc = bare.dynamic(
            Collider::circle(2.0).with_mass(1.0).with_offset(vec2(0.0, 10.0)),
            0.0,
            0.0,
        );
        turn(bare.world.get_mut(disc).unwrap());
        bare.run(15);
        assert_close(bare.world.get::<Velocity>(disc).unwrap().spin, spin, 1e-3);
        assert_close(bare.angle(disc), spin / 4.0, 0.02);
    }
}

#[test]
fn drag_takes_about_two_thirds_of_the_speed_in_a_second() {
    let mut bare = Bare::weightless();
    let body = Body::DYNAMIC.with_drag(1.0).with_spin_drag(1.0);
    let disc =
        bare.world.spawn((body, Collider::circle(8.0), Velocity::new(100.0, 0.0).with_spin(10.0)));
    bare.run(60);
    let Velocity { linear, spin } = *bare.world.get(disc).unwrap();
    assert_near(vec2(linear.x, spin * 10.0), [37.0, 37.0], 0.5);
}

#[test]
fn a_contact_has_the_lower_friction_and_the_higher_bounce() {
    let mut bare = Bare::new();
    bare.floor();
    let [rough, icy] = [(1.0, 0.0), (0.0, 200.0)].map(|(friction, x)| {
        let parcel = bare.dynamic(Collider::rect(16.0, 16.0).with_friction(friction), x, -8.0);
        bare.velocity(parcel).x = 140.0;
        parcel
    });
    let ball = bare.dynamic(Collider::circle(8.0).with_bounce(0.5), -100.0, -9.0);
    bare.velocity(ball).y = 600.0;
    bare.run(2);
    assert_close(bare.velocity(ball).y, -300.0, 30.0);
    bare.run(58);
    assert_close(bare.at(rough).x, 140.0 * 140.0 / 980.0, 0.5);
    assert_close(bare.at(icy).x, 340.0, 0.1);
}

#[test]
fn colliders_meet_only_if_each_is_in_the_mask_of_the_other() {
    for (layers, mask, meets) in [(0b10, 0b01, true), (0b100, 0b01, false), (0b10, 0b10, false)] {
        let mut bare = Bare::new();
        bare.world.spawn(Collider::rect(100.0, 10.0).with_layers(0b01).with_mask(0b11));
        let ball =
            bare.dynamic(Collider::circle(5.0).with_layers(layers).with_mask(mask), 0.0, -100.0);
        bare.run(60);
        assert_eq!((bare.at(ball).y < 0.0, bare.began().len()), (meets, meets.into()));
    }
}

#[test]
fn a_spinning_bodys_transform_has_its_angle_all_the_way_round() {
    let mut bare = Bare::weightless();
    let bar = bare.world.spawn((
        Body::DYNAMIC,
        Collider::capsule(4.0, 2.0),
        Velocity::ZERO.with_spin(3.0),
    ));
    for _ in 0..130 {
        bare.run(1);
        let tip = bare.physics().outlines().next().unwrap().corners()[1];
        assert_close(bare.angle(bar), tip.y.atan2(tip.x), 1e-6);
    }
}

#[test]
fn a_kinematic_body_that_has_turned_for_days_keeps_its_rate() {
    let mut bare = Bare::new();
    let days_later = Transform2d::IDENTITY.with_rotation(2e6);
    let wheel = bare.world.spawn((Body::KINEMATIC, days_later, Velocity::ZERO.with_spin(3.0)));
    bare.run(1);
    let before = Vec2::from_angle(bare.angle(wheel));
    bare.run(30);
    assert_close(before.angle_to(Vec2::from_angle(bare.angle(wheel))), 1.5, 1e-4);
}

#[test]
fn a_body_sleeps_only_if_it_is_slower_than_a_tenth_of_the_scale() {
    for (speed, sleeps) in [(3.0, true), (3.4, false)] {
        let mut bare = Bare::weightless();
        let parcel = bare.parcel(0.0, 0.0);
        bare.velocity(parcel).x = speed;
        bare.run(40);
        assert_eq!(bare.physics().is_asleep(parcel), sleeps);
    }
}

#[test]
fn a_small_ball_rolls_on_at_speed() {
    let mut bare = Bare::new();
    bare.floor();
    let ball = bare.dynamic(Collider::circle(4.0), -1000.0, -4.0);
    bare.world.spawn((Collider::rect(20.0, 20.0).with_sensor(true), ChildOf(ball)));
    bare.world.insert(ball, Velocity::new(400.0, 0.0).with_spin(100.0)).unwrap();
    bare.run(90);
    assert_close(bare.velocity(ball).x, 400.0, 20.0);
}

#[test]
fn what_is_not_round_turns_an_eighth_of_the_way_round_in_a_step_at_most() {
    let mut bare = Bare::weightless();
    let parcel = bare.parcel(0.0, 0.0);
    bare.world.insert(parcel, Velocity::ZERO.with_spin(100.0)).unwrap();
    bare.run(1);
    let spin = bare.world.get::<Velocity>(parcel).unwrap().spin;
    assert_close(spin * STEP, std::f32::consts::FRAC_PI_4, 1e-4);
}
