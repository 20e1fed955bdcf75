//! Changes in any order. rapier keeps lists of what has changed, and asserts much about them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::*;

const ACTORS: usize = 5;

/// Does one of the things that a game can do to `it`. `other` may be the same entity.
fn change(bare: &mut Bare, it: &mut Entity, other: Entity, what: u8, how: u8) {
    let (world, place) = (&mut bare.world, vec2(f32::from(how % 4), -f32::from(how % 3)) * 10.0);
    let collider = Collider::new(shapes()[usize::from(how % 5)].clone());
    let kinds = [
        JointKind::Weld,
        JointKind::Hinge,
        JointKind::Slider { axis: Vec2::X },
        JointKind::Rope { length: 5.0 },
        JointKind::Spring { length: 0.0, stiffness: 1e4, damping: 0.0 },
    ];
    let joint = Joint::new(kinds[usize::from(how % 5)], *it, other).with_collides(how > 127);
    let body = [Body::STATIC, Body::KINEMATIC, Body::DYNAMIC, Body::DYNAMIC][usize::from(how % 4)];
    match what {
        0 => world.insert(*it, body).unwrap(),
        1 => world.insert(*it, collider).unwrap(),
        2 => world.insert(*it, collider.with_sensor(true)).unwrap(),
        3 => world.insert(*it, collider.with_one_way(true)).unwrap(),
        4 => world.insert(*it, joint).unwrap(),
        5 => world.insert(*it, joint.with_limits(0.0, 0.0).with_motor(5.0, 1e6)).unwrap(),
        6 => world.insert(*it, Transform2d::at(place.x, place.y)).unwrap(),
        7 => world.insert(*it, Velocity::new(place.x * 50.0, 90.0).with_spin(200.0)).unwrap(),
        8 => world.insert(*it, Disabled).unwrap(),
        9 => _ = world.discard::<Disabled>(*it),
        10 => _ = world.discard::<Collider>(*it),
        11 => _ = world.discard::<Body>(*it),
        12 => _ = world.discard::<Joint>(*it),
        13 => {
            world.despawn(*it).unwrap();
            *it = bare.dynamic(collider, place.x, place.y);
        }
        14 => _ = refresh(world),
        // Long enough to fall asleep.
        15 if how < 40 => (0..40).for_each(|_| step(bare)),
        _ => step(bare),
    }
}

/// A joint that has lost an end is the one thing to complain of.
fn step(bare: &mut Bare) {
    if let Err(error) = bare.try_step() {
        let message = error.to_string();
        assert!(message.contains("`Joint`") && !message.contains("panic"), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_order_of_changes_panics_or_leaves_a_nan(
        changes in prop::collection::vec((0..ACTORS, 0..ACTORS, 0..20_u8, any::<u8>()), 60),
    ) {
        let mut bare = Bare::new();
        bare.floor();
        let mut actors = [0.0, 16.0, 32.0, 48.0, 64.0].map(|x| bare.parcel(x, -8.0));
        for (it, other, what, how) in changes {
            let other = actors[other];
            change(&mut bare, &mut actors[it], other, what, how);
        }
        prop_assert!(actors.iter().all(|&actor| bare.at(actor).is_finite()));
    }
}
