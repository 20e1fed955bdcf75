use crate::*;

/// A static body at the origin, and a dynamic bar of 40 by 4 whose left end is there.
fn post_and_bar(
    bare: &mut Bare,
    kind: JointKind,
    finish: impl FnOnce(Joint) -> Joint,
) -> [Entity; 2] {
    let post = bare.world.spawn((Body::STATIC, Collider::circle(3.0)));
    let bar = bare.dynamic(Collider::rect(40.0, 4.0), 20.0, 0.0);
    let joint = Joint::new(kind, post, bar).with_anchors(Vec2::ZERO, vec2(-20.0, 0.0));
    [bar, bare.world.spawn(finish(joint))]
}

#[test]
fn a_hinge_swings_about_its_anchor_until_it_is_despawned() {
    let mut bare = Bare::new();
    let [bar, hinge] = post_and_bar(&mut bare, JointKind::Hinge, |joint| joint);
    let mut farthest = 0.0_f32;
    for _ in 0..60 {
        bare.run(1);
        assert_near(bare.at(bar) - Vec2::from_angle(bare.angle(bar)) * 20.0, [0.0, 0.0], 0.2);
        farthest = farthest.max(bare.angle(bar));
    }
    assert!(farthest > 2.8);
    bare.world.despawn(hinge).unwrap();
    bare.run(60);
    assert!(bare.at(bar).y > 200.0);
}

#[test]
fn a_hinge_stops_at_its_limit_and_follows_a_change_to_it() {
    let mut bare = Bare::new();
    let [bar, hinge] =
        post_and_bar(&mut bare, JointKind::Hinge, |joint| joint.with_limits(-0.1, 0.5));
    bare.run(90);
    assert_close(bare.angle(bar), 0.5, 0.01);
    bare.world.get_mut::<Joint>(hinge).unwrap().limits = Some([-0.1, 1.0]);
    bare.run(60);
    assert_close(bare.angle(bar), 1.0, 0.01);
}

#[test]
fn a_motor_comes_up_to_its_speed_as_fast_as_its_strength_allows() {
    // The wheel's inertia is 50, so the weak motor adds 1 to its spin in each second.
    for (strength, spin) in [(1e6, -2.0), (50.0, -0.5)] {
        let mut bare = Bare::new();
        let axle = bare.world.spawn(Body::STATIC);
        let wheel = bare.dynamic(Collider::circle(10.0).with_mass(1.0), 0.0, 0.0);
        bare.world.spawn(Joint::new(JointKind::Hinge, axle, wheel).with_motor(-2.0, strength));
        bare.run(30);
        assert_close(bare.world.get::<Velocity>(wheel).unwrap().spin, spin, 0.01);
    }
}

#[test]
fn a_weld_holds_its_angle() {
    let mut bare = Bare::new();
    let [bar, _] = post_and_bar(&mut bare, JointKind::Weld, |joint| joint.with_angle(-0.3));
    bare.run(90);
    assert_close(bare.angle(bar), -0.3, 0.01);
    assert_near(bare.at(bar), (Vec2::from_angle(-0.3) * 20.0).into(), 0.2);
}

#[test]
fn a_slider_keeps_to_its_line_and_its_limits_and_can_be_driven() {
    let mut bare = Bare::new();
    let kind = JointKind::Slider { axis: vec2(3.0, 4.0) };
    let [bar, slider] = post_and_bar(&mut bare, kind, |joint| {
        joint.with_anchors(vec2(20.0, 0.0), Vec2::ZERO).with_limits(0.0, 50.0)
    });
    bare.run(60);
    assert_near(bare.at(bar), [50.0, 40.0], 0.2);
    assert_close(bare.angle(bar), 0.0, 0.01);
    let driven = bare.world.get::<Joint>(slider).unwrap().with_motor(-25.0, 1e7);
    *bare.world.get_mut::<Joint>(slider).unwrap() = driven;
    bare.run(60);
    assert_near(bare.at(bar), [35.0, 20.0], 0.5);
}

#[test]
fn a_rope_is_slack_until_its_length_and_a_spring_stretches_by_its_load() {
    let spring = JointKind::Spring { length: 50.0, stiffness: 98.0, damping: 20.0 };
    for (kind, end) in [(JointKind::Rope { length: 50.0 }, 50.0), (spring, 60.0)] {
        let mut bare = Bare::new();
        let hook = bare.world.spawn(Body::STATIC);
        let weight = bare.dynamic(Collider::circle(4.0).with_mass(1.0), 0.0, 10.0);
        bare.world.insert(weight, Joint::new(kind, hook, weight)).unwrap();
        bare.run(6);
        assert!(bare.at(weight).y < 40.0);
        bare.run(180);
        assert_near(bare.at(weight), [0.0, end], 0.2);
    }
}

#[test]
fn joined_bodies_collide_only_if_the_joint_says_so() {
    for collides in [false, true] {
        let mut bare = Bare::new();
        let floor = bare.world.spawn((Body::STATIC, Collider::rect(100.0, 4.0)));
        let ball = bare.dynamic(Collider::circle(4.0), 0.0, -90.0);
        bare.world.spawn(
            Joint::new(JointKind::Rope { length: 100.0 }, floor, ball).with_collides(collides),
        );
        bare.run(60);
        assert_close(bare.at(ball).y, if collides { -6.0 } else { 100.0 }, 0.3);
    }
}

#[test]
fn bodies_that_rest_on_each_other_stop_colliding_when_they_are_joined() {
    let mut bare = Bare::new();
    let floor = bare.world.spawn((Body::STATIC, Collider::rect(100.0, 4.0)));
    let ball = bare.dynamic(Collider::circle(4.0), 0.0, -6.0);
    bare.run(60);
    bare.world.spawn(Joint::new(JointKind::Rope { length: 100.0 }, floor, ball));
    bare.run(60);
    assert_close(bare.at(ball).y, 100.0, 0.3);
    assert_eq!((bare.began().len(), bare.ended().len()), (1, 1));
}

#[test]
fn a_joint_waits_for_a_disabled_body() {
    let mut bare = Bare::new();
    let [bar, _] = post_and_bar(&mut bare, JointKind::Weld, |joint| joint);
    bare.run(2);
    bare.world.insert(bar, Disabled).unwrap();
    bare.run(2);
    bare.world.discard::<Disabled>(bar).unwrap();
    bare.run(60);
    assert_near(bare.at(bar), [20.0, 0.0], 0.2);
}
