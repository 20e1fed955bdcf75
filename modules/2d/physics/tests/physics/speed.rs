//! Nothing passes through anything at 3,900 pixels a second, which is 65 pixels a step.

use crate::*;

const FAST: f32 = 3900.0;

fn bullets() -> impl Iterator<Item = (Collider, f32)> {
    let small = [ColliderShape::circle(1.0), ColliderShape::rect(2.0, 2.0)];
    let all = shapes().into_iter().chain(small).map(Collider::new);
    // The starts put the wall at different points of a step.
    all.flat_map(|bullet| [-100.0, -130.0, -139.3, -160.0].map(|start| (bullet.clone(), start)))
}

#[test]
fn a_fast_body_is_stopped_by_a_wall_of_any_kind_that_is_one_pixel_thick() {
    for kind in [Body::STATIC, Body::KINEMATIC, Body::DYNAMIC] {
        for (bullet, start) in bullets() {
            let mut bare = Bare::weightless();
            let wall = bare.world.spawn((kind, Collider::rect(1.0, 4000.0)));
            let velocity = Velocity::new(FAST, 0.0);
            let shot = bare.world.spawn((
                Body::DYNAMIC,
                bullet.clone(),
                Transform2d::at(start, 0.0),
                velocity,
            ));
            for _ in 0..8 {
                bare.run(1);
                assert!(bare.at(shot).x < bare.at(wall).x, "{kind:?} {bullet:?} {start}");
            }
            assert!(bare.velocity(shot).x < FAST / 4.0 && !bare.began().is_empty());
        }
    }
}

#[test]
fn two_fast_bodies_meet_head_on() {
    for (bullet, start) in bullets() {
        let mut bare = Bare::weightless();
        let [left, right] = [(start, FAST), (50.0, -FAST)].map(|(x, speed)| {
            bare.world.spawn((
                Body::DYNAMIC,
                bullet.clone(),
                Transform2d::at(x, 0.0),
                Velocity::new(speed, 0.0),
            ))
        });
        bare.run(6);
        assert!(bare.at(left).x < bare.at(right).x, "{bullet:?} {start}");
    }
}

#[test]
fn a_fast_wall_sweeps_up_bodies_and_characters() {
    for (collider, start) in bullets() {
        for is_character in [false, true] {
            let mut bare = Bare::weightless();
            let (wall, velocity) = (Collider::rect(1.0, 400.0), Velocity::new(FAST, 0.0));
            let wall =
                bare.world.spawn((Body::KINEMATIC, wall, Transform2d::at(start, 0.0), velocity));
            let victim = match is_character {
                true => bare.world.spawn((Character::default(), collider.clone())),
                false => bare.dynamic(collider.clone(), 0.0, 0.0),
            };
            bare.run(8);
            assert!(bare.at(wall).x < bare.at(victim).x, "{collider:?} {start} {is_character}");
        }
    }
}

#[test]
fn a_fast_character_stops_flush_with_a_thin_wall() {
    for (collider, start) in bullets() {
        let mut bare = Bare::new();
        bare.block([0.0, 1.0], [-500.0, 500.0]);
        let hero = bare.world.spawn((
            Character::default(),
            collider,
            Transform2d::at(start, 0.0),
            Velocity::new(FAST, 0.0),
        ));
        bare.run(5);
        let outlines = bare.physics().outlines().filter(|outline| outline.entity == hero);
        let fronts = outlines
            .map(|it| it.corners().iter().map(|at| at.x).fold(f32::MIN, f32::max) + it.radius());
        assert_close(fronts.fold(f32::MIN, f32::max), 0.0, 0.02);
    }
}

#[test]
fn spinning_bouncing_bodies_never_leave_a_box_of_thin_walls() {
    let mut bare = Bare::new();
    for side in [-100.0, 100.0] {
        bare.block([side - 0.5, side + 0.5], [-101.0, 101.0]);
        bare.block([-101.0, 101.0], [side - 0.5, side + 0.5]);
    }
    let bodies: Vec<_> = (0..10_u8)
        .zip(shapes().iter().cycle())
        .map(|(index, shape)| {
            let way = Vec2::from_angle(f32::from(index) * 0.63);
            let collider = Collider::new(shape.clone()).with_bounce(0.9);
            bare.world.spawn((Body::DYNAMIC, collider, Transform2d::from(way * 60.0)))
        })
        .collect();
    for step in 0..300_u16 {
        for (index, &body) in (0..).zip(&bodies).filter(|_| step % 20 == 0) {
            let linear = Vec2::from_angle(f32::from(step + index) * 2.4) * FAST;
            bare.world.insert(body, Velocity { linear, spin: 25.0 }).unwrap();
        }
        bare.run(1);
        for &body in &bodies {
            assert!(bare.at(body).abs().max_element() < 100.0, "{body} is out in step {step}");
        }
    }
}

#[test]
fn a_body_that_is_struck_up_to_speed_within_a_step_is_stopped_too() {
    let mut bare = Bare::weightless();
    bare.block([20.0, 21.0], [-100.0, 100.0]);
    let ball = bare.dynamic(Collider::circle(3.0).with_bounce(1.0), 0.0, 0.0);
    let cue = bare.dynamic(Collider::circle(3.0), -6.0, 0.0);
    bare.velocity(cue).x = FAST;
    for _ in 0..10 {
        bare.run(1);
        assert!(bare.at(ball).x < 20.0 && bare.at(cue).x < 20.0);
    }
}

#[test]
fn a_sensor_that_is_crossed_within_a_step_is_entered_and_left() {
    for kind in 0..3 {
        let mut bare = Bare::weightless();
        let wire = bare.world.spawn(Collider::rect(1.0, 100.0).with_sensor(true));
        let runner = bare.world.spawn((
            Collider::circle(2.0),
            Transform2d::at(-100.0, 0.0),
            Velocity::new(FAST, 0.0),
        ));
        match kind {
            0 => bare.world.insert(runner, Body::DYNAMIC),
            1 => bare.world.insert(runner, Body::KINEMATIC),
            _ => bare.world.insert(runner, Character::default()),
        }
        .unwrap();
        bare.run(4);
        let (began, ended) = (bare.began(), bare.ended());
        assert_eq!((began.len(), ended.len(), began[0].other(runner)), (1, 1, Some(wire)));
        assert_close(began[0].speed, FAST, 1.0);
        assert_near(bare.at(runner), [160.0, 0.0], 0.01);
    }
}

#[test]
fn a_fast_body_loses_nothing_by_sliding_along_a_floor_or_passing_a_corner() {
    let mut bare = Bare::new();
    bare.floor();
    bare.block([200.0, 300.0], [-100.0, -17.0]);
    let parcel = bare.dynamic(Collider::rect(16.0, 16.0).with_friction(0.0), 0.0, -8.0);
    bare.run(5);
    bare.velocity(parcel).x = FAST;
    bare.run(10);
    assert_near(bare.at(parcel), [650.0, -8.0], 0.1);
}

#[test]
fn a_paddle_that_swings_fast_about_its_origin_strikes_what_is_in_its_way() {
    let mut bare = Bare::weightless();
    let blade = Collider::rect(60.0, 2.0).with_offset(vec2(300.0, 0.0));
    let paddle = bare.world.spawn((Body::KINEMATIC, blade, Velocity::ZERO.with_spin(FAST / 300.0)));
    let ball = bare.dynamic(Collider::circle(3.0), 285.0, 94.0);
    bare.run(4);
    assert_eq!(bare.began().first().and_then(|began| began.other(ball)), Some(paddle));
    assert!(bare.velocity(ball).length() > FAST / 2.0);
}
