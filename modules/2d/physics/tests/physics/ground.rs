use crate::*;

#[test]
fn a_body_is_grounded_from_landing_until_the_step_of_its_jump() {
    for shape in shapes() {
        let mut bare = Bare::new();
        let (floor, body) = (bare.floor(), bare.dynamic(Collider::new(shape), 0.0, -12.0));
        bare.run(1);
        assert_eq!(bare.physics().ground(body), None);
        bare.run(90);
        let ground = bare.physics().ground(body).unwrap();
        assert_eq!(ground.entity, floor);
        assert_near(ground.normal, [0.0, -1.0], 0.01);
        bare.velocity(body).y = -100.0;
        bare.run(1);
        assert_eq!(bare.physics().ground(body), None);
    }
}

#[test]
fn a_wall_is_never_ground_even_at_its_seams() {
    for shape in shapes() {
        for is_character in [false, true] {
            let mut bare = Bare::new();
            // Its face is at x = 16, with a seam every 16 pixels. The lower half is separate blocks.
            bare.level(&[" # ", " ##"].repeat(4));
            for top in (128..256_u16).step_by(16).map(f32::from) {
                bare.block([16.0, 32.0], [top, top + 16.0]);
            }
            let collider = Collider::new(shape.clone()).with_friction(0.0);
            let body = bare.dynamic(collider, 0.0, 10.0);
            match is_character {
                true => bare.world.insert(body, (Body::KINEMATIC, Character::default())),
                false => bare.world.insert(body, Body::DYNAMIC.with_rotation_locked(true)),
            }
            .unwrap();
            for _ in 0..220 {
                *bare.velocity(body) = vec2(200.0, 43.0);
                bare.run(1);
                assert_eq!(bare.physics().ground(body), None, "{shape:?} at {}", bare.at(body));
                assert_eq!(
                    bare.world.get::<Character>(body).ok().and_then(Character::ground),
                    None
                );
            }
            assert!(bare.at(body).y > if is_character { 220.0 } else { 110.0 }, "{shape:?}");
        }
    }
}

#[test]
fn a_slope_is_ground_up_to_the_steepest_that_the_settings_allow() {
    for (degrees, steepest, is_ground) in [(45, 50, true), (55, 50, false), (55, 60, true)] {
        let settings = PhysicsSettings::default().with_max_slope((steepest as f32).to_radians());
        let mut bare = Bare::with(settings, |_| {});
        let turned = Transform2d::IDENTITY.with_rotation((degrees as f32).to_radians());
        bare.world.spawn((Collider::rect(2000.0, 2.0), turned));
        let ball = bare.dynamic(Collider::circle(8.0), 0.0, -20.0);
        bare.run(30);
        assert_eq!(bare.physics().ground(ball).is_some(), is_ground);
    }
}

#[test]
fn ceilings_sensors_and_platforms_that_are_being_passed_are_not_ground() {
    let mut bare = Bare::new();
    let body = bare.world.spawn((Body::KINEMATIC, Collider::rect(16.0, 16.0)));
    bare.block([-20.0, 20.0], [-20.0, -8.0]);
    let slab = Collider::rect(40.0, 4.0);
    bare.world.spawn((slab.clone().with_sensor(true), Transform2d::at(0.0, 10.0)));
    let platform = bare.world.spawn((slab.with_one_way(true), Transform2d::at(0.0, 7.0)));
    bare.run(1);
    assert_eq!(bare.physics().ground(body), None);
    bare.transform(platform).position.y = 10.0;
    bare.run(1);
    assert_eq!(bare.physics().ground(body).map(|it| it.entity), Some(platform));
}
