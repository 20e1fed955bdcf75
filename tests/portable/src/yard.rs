//! A walled yard in which a wrecking ball, paddles and thrown things keep stacks and chains moving.

use warpweft::math;
use warpweft::physics::{Body, Collider, ColliderShape, Joint, JointKind, PhysicsModule, Velocity};
use warpweft::prelude::*;

pub(crate) const HALF_SIZE: Vec2 = vec2(300.0, 200.0);

pub(crate) struct Yard;

impl Scene for Yard {
    fn load(&mut self, setup: &mut Setup) -> SystemResult {
        let world = setup.add(PhysicsModule::default())?.add_system(When::Fixed, wave).world();
        for side in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            let (at, size) =
                (side * (HALF_SIZE + 50.0), (side.perp() * 900.0).abs().max(Vec2::splat(100.0)));
            world.spawn((Collider::rect(size.x, size.y), Transform2d::at(at.x, at.y)));
        }
        for x in [-240.0, -120.0, 120.0, 240.0] {
            world.spawn((
                Vane,
                Body::KINEMATIC,
                Collider::capsule(8.0, 60.0),
                Transform2d::at(x, 40.0),
            ));
        }
        stack(world);
        join(world);
        throw(world)
    }
}

/// A paddle that the game turns. Rapier's own steps call few of the functions that differ.
#[derive(Component)]
struct Vane;

fn wave(mut vanes: Query<&mut Transform2d, With<Vane>>, time: Res<FixedTime>) {
    vanes
        .for_each(|at| at.rotation = 3.0 * math::sin(time.steps() as f32 * at.position.x / 4000.0));
}

fn stack(world: &mut World) {
    for row in 0..6 {
        for column in 0..6 - row {
            let (x, y) = (column as f32 * 21.0 + row as f32 * 10.5, 190.0 - row as f32 * 20.0);
            world.spawn((Body::DYNAMIC, Collider::rect(20.0, 20.0), Transform2d::at(x, y)));
        }
    }
}

fn join(world: &mut World) {
    let mut body = |body, collider, x, y| world.spawn((body, collider, Transform2d::at(x, y)));
    let [hook, axle, rail] = [(0.0, -40.0), (-150.0, 140.0), (200.0, -100.0)]
        .map(|(x, y)| body(Body::STATIC, Collider::circle(2.0), x, y));
    let ball = body(Body::DYNAMIC, Collider::circle(18.0).with_density(4.0), -200.0, -40.0);
    let paddle = body(Body::DYNAMIC, Collider::rect(100.0, 8.0), -150.0, 140.0);
    let [cart, load, bob] =
        [-100.0, -80.0, -20.0].map(|y| body(Body::DYNAMIC, Collider::rect(16.0, 16.0), 200.0, y));
    let links = [1.0, 2.0, 3.0, 4.0, 5.0]
        .map(|link| body(Body::DYNAMIC, Collider::circle(6.0), link * 16.0, -40.0));

    let spring = JointKind::Spring { length: 30.0, stiffness: 9000.0, damping: 50.0 };
    let slider = JointKind::Slider { axis: vec2(0.8, 0.6) };
    world.spawn(Joint::new(JointKind::Rope { length: 200.0 }, hook, ball));
    world.spawn(Joint::new(JointKind::Hinge, axle, paddle).with_motor(4.0, 1e9));
    world.spawn(Joint::new(slider, rail, cart).with_limits(-40.0, 40.0));
    world.spawn(Joint::new(JointKind::Weld, cart, load).with_anchors(Vec2::Y * 20.0, Vec2::ZERO));
    world.spawn(Joint::new(spring, load, bob));
    for (before, link) in [hook].into_iter().chain(links).zip(links) {
        let hinge = Joint::new(JointKind::Hinge, before, link).with_limits(-2.0, 2.0);
        world.spawn(hinge.with_anchors(Vec2::ZERO, Vec2::X * -16.0));
    }
}

/// Some are fast enough to be swept.
fn throw(world: &mut World) -> SystemResult {
    let corners = [vec2(-9.0, 7.0), vec2(0.0, -9.0), vec2(9.0, 7.0), vec2(0.0, 2.0)];
    let dart = Collider::new(ColliderShape::polygon(&corners)?);
    let kinds = [
        Collider::circle(6.0).with_bounce(0.9),
        Collider::capsule(8.0, 20.0).with_bounce(0.4),
        dart,
    ];
    let mut random = Random::new(1);
    for (number, collider) in (0..24).zip(kinds.into_iter().cycle()) {
        let speed = random.direction_2d() * random.within::<f32>(100.0..2000.0);
        let velocity = Velocity::new(speed.x, speed.y).with_spin(random.within(-12.0..12.0));
        let at = Transform2d::at(number as f32 * 23.0 - 270.0, -170.0);
        world.spawn((Body::DYNAMIC, collider, velocity, at));
    }
    Ok(())
}
