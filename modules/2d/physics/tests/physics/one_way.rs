use std::f32::consts::PI;

use crate::*;

/// Its top is at y = 0.
fn platform(bare: &mut Bare) -> Entity {
    bare.world.spawn((Collider::rect(200.0, 8.0).with_one_way(true), Transform2d::at(0.0, 4.0)))
}

#[test]
fn a_body_rises_through_a_platform_and_lands_on_it() {
    for shape in shapes() {
        let mut bare = Bare::new();
        platform(&mut bare);
        let body = bare.dynamic(Collider::new(shape), 0.0, 40.0);
        bare.velocity(body).y = -500.0;
        bare.run(30);
        assert_close(bare.at(body).y, 40.0 - 250.0 + 122.5, 2.0);
        assert!(bare.began().is_empty());
        bare.run(90);
        assert_near(bare.at(body), [0.0, -8.0], 0.2);
        assert_eq!(bare.began().len(), 1);
    }
}

#[test]
fn a_body_that_does_not_clear_the_top_falls_back() {
    for shape in shapes() {
        let mut bare = Bare::new();
        platform(&mut bare);
        let body = bare.dynamic(Collider::new(shape), 0.0, 40.0);
        // That peaks with its foot 4 pixels under the top.
        bare.velocity(body).y = -(2.0 * 980.0 * 44.0_f32).sqrt();
        bare.run(50);
        assert_eq!(bare.began(), []);
        assert!(bare.at(body).y > 40.0, "{}", bare.at(body));
    }
}

#[test]
fn a_body_that_just_clears_the_top_lands() {
    for shape in shapes() {
        let mut bare = Bare::new();
        platform(&mut bare);
        let body = bare.dynamic(Collider::new(shape), 0.0, 40.0);
        bare.velocity(body).y = -(2.0 * 980.0 * 49.0_f32).sqrt();
        bare.run(50);
        assert_near(bare.at(body), [0.0, -8.0], 0.2);
    }
}

#[test]
fn a_platform_is_open_from_the_side_and_from_below_and_shut_from_above_at_any_speed() {
    for speed in [100.0, 230.0, 3900.0] {
        for (from, passes) in [(Vec2::X, true), (Vec2::Y, true), (Vec2::NEG_Y, false)] {
            let mut bare = Bare::weightless();
            platform(&mut bare);
            let parcel = bare.parcel(from.x * 150.0, from.y * 150.0);
            *bare.velocity(parcel) = from * -speed;
            bare.run((300.0 / speed / STEP).ceil() as usize);
            assert_eq!(bare.at(parcel).dot(from) < -149.9, passes, "{speed} from {from}");
            assert!(passes || bare.at(parcel).y < -7.0);
        }
    }
}

#[test]
fn the_solid_side_turns_with_the_platform() {
    let mut bare = Bare::new();
    let lid = platform(&mut bare);
    bare.transform(lid).rotation = PI;
    let [falling, rising] = [(-30.0, -30.0), (30.0, 30.0)].map(|(x, y)| bare.parcel(x, y));
    bare.velocity(rising).y = -500.0;
    bare.run(30);
    assert!(bare.at(falling).y > 50.0 && bare.at(rising).y > 50.0);
}

#[test]
fn a_rising_platform_picks_up_what_is_above_it() {
    let mut bare = Bare::new();
    let lift = platform(&mut bare);
    bare.world.insert(lift, (Body::KINEMATIC, Velocity::new(0.0, -200.0))).unwrap();
    let parcel = bare.parcel(-30.0, -60.0);
    let hero = bare.world.spawn((
        Character::default(),
        Collider::capsule(8.0, 16.0),
        Transform2d::at(30.0, -60.0),
    ));
    bare.run(60);
    assert_near(bare.at(parcel), [-30.0, -208.0], 0.3);
    assert_near(bare.at(hero), [30.0, -208.0], 0.05);
}
