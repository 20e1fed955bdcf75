use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::*;

fn refreshed(bare: &mut Bare) -> &Physics {
    refresh(&mut bare.world).unwrap();
    bare.physics()
}

#[test]
fn a_ray_gives_the_point_the_normal_and_the_distance_on_every_shape() {
    for shape in shapes() {
        let mut bare = Bare::new();
        let target = bare.world.spawn((Collider::new(shape), Transform2d::at(10.0, 100.0)));
        let physics = refreshed(&mut bare);
        let hit = physics
            .cast_ray(vec2(10.0, 0.0), vec2(10.0, 200.0), ColliderFilter::SOLID)
            .unwrap()
            .unwrap();
        assert_eq!(hit.entity, target);
        assert_close(hit.distance, 92.0, 1e-3);
        assert_near(hit.point, [10.0, 92.0], 1e-3);
        assert_near(hit.normal, [0.0, -1.0], 1e-5);
        for (from, to) in
            [([10., 0.], [10., 91.9]), ([30., 0.], [30., 200.]), ([10., 0.], [10., 0.])]
        {
            assert_eq!(physics.cast_ray(from.into(), to.into(), ColliderFilter::SOLID), Ok(None));
        }
    }
}

#[test]
fn a_ray_hits_at_once_from_inside_and_not_at_all_when_it_leaves_a_surface() {
    let mut bare = Bare::new();
    bare.floor();
    let physics = refreshed(&mut bare);
    let hit =
        physics.cast_ray(vec2(0.0, 5.0), vec2(0.0, -50.0), ColliderFilter::SOLID).unwrap().unwrap();
    assert_eq!((hit.distance, hit.point), (0.0, vec2(0.0, 5.0)));
    assert_eq!(physics.cast_ray(Vec2::ZERO, vec2(9.0, -50.0), ColliderFilter::SOLID), Ok(None));
}

#[test]
fn a_ray_does_not_slip_into_a_seam() {
    let mut bare = Bare::new();
    bare.level(&[" # ", " ##"]);
    let hit =
        refreshed(&mut bare).cast_ray(vec2(-9.0, 16.0), vec2(99.0, 16.0), ColliderFilter::SOLID);
    assert_eq!(hit.unwrap().map(|hit| (hit.distance, hit.normal)), Some((25.0, Vec2::NEG_X)));
}

#[test]
fn all_hits_come_once_each_by_distance_and_then_by_entity() {
    let mut bare = Bare::new();
    let [far, twin, near, other_twin] =
        [300.0, 200.0, 100.0, 200.0].map(|x| bare.block([x, x + 10.0], [0.0, 16.0]));
    let fence = bare.level(&[" # # #"]);
    let (physics, mut hits) = (refreshed(&mut bare), Vec::new());
    let (from, to) = (vec2(0.0, 8.0), vec2(400.0, 8.0));
    physics.cast_ray_all(from, to, ColliderFilter::SOLID, &mut hits).unwrap();
    assert!(hits.iter().map(|hit| hit.entity).eq([fence, near, twin, other_twin, far]));
    physics
        .cast_shape_all(&ColliderShape::circle(4.0), from, to, ColliderFilter::SOLID, &mut hits)
        .unwrap();
    assert!(hits.iter().map(|hit| hit.entity).eq([fence, near, twin, other_twin, far]));
    assert_close(hits[0].distance, 12.0, 1e-3);
    let first = physics.cast_ray(vec2(150.0, 8.0), to, ColliderFilter::SOLID).unwrap();
    assert_eq!(first.map(|hit| hit.entity), Some(twin));
}

#[test]
fn a_filter_picks_by_layer_sensor_platform_and_owner() {
    let mut bare = Bare::new();
    let ball = Collider::circle(5.0);
    let hero = bare.world.spawn((Body::KINEMATIC, ball.clone()));
    let shield = bare.world.spawn((ball.clone(), ChildOf(hero)));
    let [high, sensor, platform] =
        [ball.clone().with_layers(0b10), ball.clone().with_sensor(true), ball.with_one_way(true)]
            .map(|it| bare.world.spawn(it));
    let (physics, mut found) = (refreshed(&mut bare), Vec::new());
    for (filter, wanted) in [
        (ColliderFilter::default(), &[hero, shield, high, platform][..]),
        (ColliderFilter::SOLID.with_mask(0b110), &[high]),
        (ColliderFilter::SOLID.with_except(hero), &[high, platform]),
        (
            ColliderFilter::SOLID.with_except(shield).with_one_way(false).with_sensors(true),
            &[hero, high, sensor],
        ),
    ] {
        physics.at_point(Vec2::ZERO, filter, &mut found).unwrap();
        assert_eq!(found, wanted);
    }
}

#[test]
fn a_shape_is_cast_as_it_is_turned_and_slides_along_what_it_rests_on() {
    let mut bare = Bare::new();
    bare.level(&["        #", "###--####"]);
    let physics = refreshed(&mut bare);
    let (parcel, filter) = (ColliderShape::rect(16.0, 16.0), ColliderFilter::SOLID);
    let diamond = Transform2d::at(20.0, -50.0).with_rotation(45_f32.to_radians());
    let hit = physics.cast_shape(&parcel, diamond, vec2(20.0, 50.0), filter).unwrap().unwrap();
    assert_close(hit.distance, 66.0 - 8.0 * 2_f32.sqrt(), 1e-3);
    assert_near(hit.point, [20.0, 16.0], 1e-3);
    for shape in shapes() {
        let hit = physics
            .cast_shape(&shape, vec2(70.0, 8.01), vec2(500.0, 8.01), filter)
            .unwrap()
            .unwrap();
        assert_near(vec2(hit.point.x, hit.normal.x), [128.0, -1.0], 1e-3);
    }
}

#[test]
fn overlaps_are_exact_and_touching_is_not_one() {
    let mut bare = Bare::new();
    let [a, b] = [20.0, 0.0].map(|x| bare.block([x, x + 10.0], [0.0, 10.0]));
    let (physics, mut found) = (refreshed(&mut bare), vec![Entity::DEAD]);
    for (shape, at, wanted) in [
        (ColliderShape::rect(12.0, 2.0), [15.0, 5.0], &[a, b][..]),
        (ColliderShape::rect(10.0, 2.0), [15.0, 5.0], &[]),
        (ColliderShape::circle(5.0), [-4.0, -4.0], &[]),
        (ColliderShape::circle(5.0), [-3.0, -3.0], &[b]),
        (ColliderShape::circle(1.0), [25.0, 5.0], &[a]),
    ] {
        physics.overlaps(&shape, Vec2::from(at), ColliderFilter::SOLID, &mut found).unwrap();
        assert_eq!(found, wanted);
    }
}

#[test]
fn a_system_sees_the_step_as_it_began_or_as_it_ended() {
    #[derive(Resource, Clone, Default)]
    struct Seen(Vec<Option<f32>>);
    fn look(physics: Res<Physics>, mut seen: ResMut<Seen>) -> SystemResult {
        let hit = physics.cast_ray(Vec2::ZERO, vec2(1000.0, 0.0), ColliderFilter::SOLID)?;
        seen.0.push(hit.map(|hit| hit.distance.round()));
        Ok(())
    }
    let mut bare = Bare::with(PhysicsSettings::default().with_gravity(Vec2::ZERO), |setup| {
        setup.add_system(When::Fixed, look).add_system(When::FixedEnd, look);
    });
    bare.world.insert_resource(Seen::default());
    let parcel = bare.parcel(108.0, 0.0);
    bare.velocity(parcel).x = 600.0;
    bare.run(1);
    bare.transform(parcel).position.x = 508.0;
    bare.run(1);
    bare.world.despawn(parcel).unwrap();
    bare.run(1);
    let seen = &bare.world.resource::<Seen>().unwrap().0;
    assert_eq!(*seen, [Some(100.0), Some(110.0), Some(500.0), Some(510.0), None, None]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// parry's iterative cast is the second opinion.
    #[test]
    fn casts_agree_with_parry(kinds in [0..3_usize, 0..3], turns in [-3.0..3_f32, -3.0..3.0, -3.0..3.0], aim in -25.0..25_f32) {
        use rapier2d::parry::query::{ShapeCastOptions, cast_shapes};
        use rapier2d::prelude::{Pose, SharedShape};
        let theirs = [SharedShape::ball(8.0), SharedShape::cuboid(8.0, 8.0), SharedShape::capsule_x(4.0, 8.0)];
        let (from, to) = (Vec2::from_angle(turns[2]) * 60.0, Vec2::from_angle(turns[2]).perp() * aim);
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let poses = [Pose::new(from, turns[0]), Pose::new(Vec2::ZERO, turns[1])];
        let wanted = cast_shapes(&poses[0], to - from, &*theirs[kinds[0]], &poses[1], Vec2::ZERO, &*theirs[kinds[1]], options).unwrap();

        let mut bare = Bare::new();
        bare.world.spawn((Collider::new(shapes()[kinds[1]].clone()), Transform2d::IDENTITY.with_rotation(turns[1])));
        let start = Transform2d::from(from).with_rotation(turns[0]);
        let found = refreshed(&mut bare).cast_shape(&shapes()[kinds[0]], start, to, ColliderFilter::SOLID).unwrap();
        prop_assert_eq!(found.is_some(), wanted.is_some());
        if let (Some(found), Some(wanted)) = (found, wanted) {
            prop_assert!((found.distance - wanted.time_of_impact * from.distance(to)).abs() < 0.1);
            prop_assert!(found.normal.dot(poses[1].rotation * wanted.normal2) > 0.99);
        }
    }
}
