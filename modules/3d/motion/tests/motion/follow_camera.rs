use std::f32::consts::FRAC_PI_2;

use glam::{DVec3, Vec2, Vec3, dvec3, vec2};
use warpweft_headless::Headless;
use warpweft_motion::*;
use warpweft_runtime::Engine;
use warpweft_transform::WorldTransform3d;

use crate::rig::*;

fn view(rig: &Rig) -> FollowView {
    rig.get()
}

fn level(world: Collision) -> Rig {
    let mut rig = Rig::on(world);
    rig.orbit().reset = true;
    rig.run(0.1);
    rig
}

#[test]
fn it_orbits_at_1_to_6_m_looking_at_the_pivot() {
    let mut rig = level(flat());
    assert!(view(&rig).eye.abs_diff_eq(dvec3(0.0, 1.35, 4.5), 1e-5));
    for (zoom, distance) in [(99.0, 1.0), (-99.0, 6.0)] {
        (rig.orbit().zoom, rig.orbit().look) = (zoom, vec2(0.7, 0.3));
        let FollowView { eye, rotation, .. } = view(rig.run(2.0));
        let pivot = eye + (rotation * Vec3::NEG_Z * distance).as_dvec3();
        assert!(pivot.abs_diff_eq(dvec3(0.0, 1.35, 0.0), 1e-4), "{pivot}");
    }
    assert_near(rig.get::<FollowCamera>().yaw, -1.4, 1e-6);
}

#[test]
fn a_mesh_pulls_it_in_at_once_and_it_recovers_at_4_m_a_second() {
    let mut rig = level(flat());
    let screen = Block::between([-3.0, 0.0, 1.2], [3.0, 4.0, 1.21]);
    rig.world.insert_resource(build(flat(), &[screen]));
    assert_near(view(rig.run(STEP)).eye.z, 1.0, 1e-3);
    rig.world.insert_resource(flat());
    assert_near(view(rig.run(0.5)).distance, 3.0, 1e-3);
    assert_near(view(rig.run(0.5)).distance, 4.5, 1e-3);
}

#[test]
fn it_keeps_20_cm_above_the_ground_and_the_water() {
    for (world, floor) in [(flat(), 0.0), (flat().with_water_level(0.6), 0.6)] {
        let mut rig = level(world);
        rig.orbit().look = vec2(0.0, -1.0);
        assert_near(view(rig.run(0.1)).eye.y, floor + 0.2, 2e-3);
    }
}

#[test]
fn the_body_goes_the_way_that_it_looks_and_turns_there_smoothly() {
    let mut rig = level(flat());
    rig.orbit().look = vec2(FRAC_PI_2, 0.0);
    rig.run(STEP).push(FORWARD).step();
    assert!((-0.5..-0.1).contains(&rig.body().facing));
    assert!(rig.run(1.0).pace().abs_diff_eq(Vec3::X * 5.0, 1e-4));
    assert_near(rig.body().facing, (-FRAC_PI_2).into(), 1e-3);

    rig.intent().steer(Vec3::Z);
    assert!(rig.run(1.0).pace().abs_diff_eq(Vec3::Z * 5.0, 1e-4));
}

#[test]
fn a_reset_puts_it_level_behind_the_body() {
    let mut rig = Rig::on(flat());
    rig.push(Vec2::X).run(1.0).push(Vec2::ZERO).run(1.0).orbit().reset = true;
    let eye = view(rig.run(STEP)).eye;
    assert!((eye - rig.feet()).abs_diff_eq(dvec3(-4.5, 1.35, 0.0), 1e-3), "{eye}");
}

#[test]
fn between_steps_it_follows_the_interpolated_body_and_turns_evenly() {
    let builder = Engine::builder("test")
        .with(LocomotionModule::default())
        .with(FollowCameraModule::default());
    let mut engine = builder.start(Headless::new().devices()).unwrap();
    let world = engine.world_mut().unwrap();
    world.insert_resource(flat());
    let body = world.spawn((Body::default(), FollowCamera::default().with_pitch(0.0)));
    let mut last = FollowView::default();
    for frame in 0..300 {
        let world = engine.world_mut().unwrap();
        world.get_mut::<Intent>(body).unwrap().movement = FORWARD;
        world.get_mut::<Orbit>(body).unwrap().look = vec2(0.06, 0.0);
        engine.frame(1.0 / 144.0);

        let world = engine.world().unwrap();
        let view = *world.get::<FollowView>(body).unwrap();
        let place = world.get::<WorldTransform3d>(body).unwrap().affine();
        if frame > 10 {
            let sight = (view.rotation * Vec3::NEG_Z).as_dvec3();
            assert!(
                (view.eye + sight * 4.5).abs_diff_eq(place.translation + DVec3::Y * 1.35, 1e-4)
            );
            assert!(place.transform_point3(view.offset).abs_diff_eq(view.eye, 1e-6));
            assert!(
                place.transform_vector3((view.turn * Vec3::NEG_Z).into()).abs_diff_eq(sight, 1e-5)
            );
            assert_near(sight.distance((last.rotation * Vec3::NEG_Z).into()), 0.025, 1e-3);
        }
        last = view;
    }
}
