use warpweft_headless::Headless;
use warpweft_runtime::Engine;
use warpweft_transform::WorldTransform2d;

use crate::*;

#[test]
fn bodies_step_at_the_fixed_rate_and_are_drawn_between_steps() {
    let module =
        PhysicsModule::default().with_settings(PhysicsSettings::default().with_gravity(Vec2::ZERO));
    let mut engine =
        Engine::builder("drift").with(module).start(Headless::new().devices()).unwrap();
    let ball = (Body::DYNAMIC, Collider::circle(4.0), Velocity::new(240.0, 0.0));
    let ball = engine.world_mut().unwrap().spawn(ball);
    let mut frame = || {
        engine.frame(1.0 / 240.0);
        let world = engine.world().unwrap();
        let drawn = world.get::<WorldTransform2d>(ball).unwrap().position();
        vec2(world.get::<Transform2d>(ball).unwrap().position.x, drawn.x)
    };
    let places: Vec<_> = (0..40).map(|_| frame()).skip(8).collect();
    for pair in places.windows(2) {
        let Vec2 { x: stepped, y: drawn } = pair[1] - pair[0];
        assert!(stepped == 0.0 || (stepped - 4.0).abs() < 1e-3);
        assert_close(drawn, 1.0, 0.01);
    }
}

#[test]
fn a_module_with_bad_settings_does_not_install() {
    let module =
        PhysicsModule::default().with_settings(PhysicsSettings::default().with_scale(f32::NAN));
    let error = Engine::builder("bad").with(module).start(Headless::new().devices()).err().unwrap();
    assert!(error.to_string().contains("the scale is NaN"), "{error}");
}

#[test]
fn taking_in_a_warm_world_and_asking_about_it_take_no_memory() {
    let (mut bare, mut hits) = (Bare::new(), Vec::with_capacity(8));
    bare.level(&["#          #", "#    --    #", "#       /\\ #", "############"]);
    let parcels = [30.0, 50.0].map(|x| bare.parcel(x, 40.0));
    bare.run(20);
    let heap = allocation_counter::measure(|| {
        bare.schedule.run_phase(When::FixedStart.name(), &mut bare.world).unwrap();
        let (physics, from, to) = (bare.physics(), vec2(0.0, 40.0), vec2(200.0, 40.0));
        physics
            .cast_shape_all(
                &ColliderShape::capsule(4.0, 9.0),
                from,
                to,
                ColliderFilter::SOLID,
                &mut hits,
            )
            .unwrap();
        assert!(hits.len() == 3 && physics.ground(parcels[0]).is_some());
    });
    assert_eq!(heap.count_total, 0);
}

/// rapier takes some in each step, which cannot be helped from outside.
#[test]
fn a_warm_step_takes_no_more_memory_than_rapier_takes_alone() {
    use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};
    let (mut bare, mut alone) = (Bare::new(), PhysicsWorld::new());
    alone.gravity = vec2(0.0, 980.0);
    alone.integration_parameters.length_unit = 32.0;
    alone.integration_parameters.max_ccd_substeps = 0;
    bare.floor();
    alone.colliders.insert(ColliderBuilder::cuboid(2000.0, 20.0).translation(vec2(0.0, 20.0)));
    for y in [0.0, 20.0, 40.0] {
        // They roll fast enough to be traced.
        let (at, velocity) = (vec2(y * 10.0, -4.0), Velocity::new(300.0, 0.0));
        bare.world.spawn((Body::DYNAMIC, Collider::circle(4.0), Transform2d::from(at), velocity));
        let body = RigidBodyBuilder::dynamic().translation(at).linvel(velocity.linear);
        alone.insert(body, ColliderBuilder::ball(4.0));
    }
    let count = |step: &mut dyn FnMut()| {
        (0..60).for_each(|_| step());
        allocation_counter::measure(|| (0..60).for_each(|_| step())).count_total
    };
    let (ours, theirs) = (count(&mut || bare.run(1)), count(&mut || alone.step()));
    assert!(ours <= theirs, "{ours} against {theirs}");
}
