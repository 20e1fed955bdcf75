//! Steps, rollback, the heap, odd numbers, and what a game does to a body.

use glam::{DVec3, Vec2, Vec3, dvec3, vec2, vec3};
use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, SyncTest};
use warpweft_headless::Headless;
use warpweft_motion::Gait::*;
use warpweft_motion::*;
use warpweft_runtime::{Engine, FixedTime, Setup, When};
use warpweft_transform::{Transform3d, WorldTransform3d};

use crate::rig::*;

fn course() -> Collision {
    build(profile(|ahead| 0.3 * ahead.sin()), &[Block::ahead(2.0)])
}

#[test]
fn the_path_is_the_same_at_30_60_and_144_frames_a_second() {
    fn play(setup: &mut Setup<'_>) -> SystemResult {
        setup.world().insert_resource(course());
        let script = |mut all: Query<(&mut Intent, &mut Orbit)>, time: Res<FixedTime>| {
            all.for_each(|(intent, orbit)| {
                (intent.movement, orbit.look) = (FORWARD, vec2(0.004, 0.0));
                (intent.jump, intent.dash) =
                    (time.steps().is_multiple_of(97), time.steps().is_multiple_of(61));
            });
        };
        setup.add_system(When::Fixed, script);
        Ok(())
    }
    let paths = [30, 60, 144].map(|rate| {
        let builder = Engine::builder("test")
            .with(LocomotionModule::default())
            .with(FollowCameraModule::default());
        let mut engine = builder.with(play).start(Headless::new().devices()).unwrap();
        let body = engine.world_mut().unwrap().spawn((Body::default(), FollowCamera::default()));
        [(); 5].map(|()| {
            (0..rate).for_each(|_| engine.frame(1.0 / rate as f32));
            engine.world().unwrap().get::<Transform3d>(body).unwrap().position
        })
    });
    assert!(
        paths[0][4].length() > 10.0 && paths[0] == paths[1] && paths[0] == paths[2],
        "{paths:?}"
    );
}

#[test]
fn a_press_reaches_exactly_one_step_at_any_frame_rate() {
    for rate in [15, 60, 144] {
        let builder = Engine::builder("test").with(LocomotionModule::default());
        let mut engine = builder.start(Headless::new().devices()).unwrap();
        let body = engine.world_mut().unwrap().spawn(Body::default());
        for expected in [Fall, Glide, Fall] {
            (0..rate / 5).for_each(|_| engine.frame(1.0 / rate as f32));
            let world = engine.world_mut().unwrap();
            assert_eq!(world.get::<Body>(body).unwrap().gait(), expected);
            world.get_mut::<Intent>(body).unwrap().jump = true;
        }
    }
}

#[test]
fn it_passes_the_sync_test_and_goes_on_from_a_snapshot() {
    let mut rig = Rig::silent(course(), [0.0; 3]);
    rig.push(FORWARD).orbit().look = vec2(0.2, 0.1);
    let mut test = SyncTest::new(4);
    // A look that was replayed on angles that had not rolled back would turn them twice.
    for _ in 0..40 {
        let step = |world: &mut World| {
            rig.services.with_context(|context| rig.schedule.run_with(world, context))
        };
        test.advance(&mut rig.world, step).unwrap();
    }
    assert_eq!((rig.world.unhashed().len(), rig.gait()), (0, Climb));

    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    warpweft_transform::add_codecs(&mut codecs).unwrap();
    let bytes = codecs.save(&rig.world).unwrap().to_bytes().unwrap();
    let mut other = Rig::silent(course(), [9.0; 3]);
    other.world.load(codecs.read(&bytes).unwrap()).unwrap();
    assert_eq!(other.run(2.0).feet(), rig.run(2.0).feet());
    assert_near(other.get::<FollowCamera>().yaw, -0.2, 1e-6);
    assert_near(other.get::<FollowCamera>().pitch, -0.35, 1e-6);
}

#[test]
fn a_warm_step_allocates_nothing() {
    let mut rig = Rig::silent(course(), [0.0; 3]);
    let mut lap = || {
        rig.body().teleport(DVec3::ZERO);
        assert!(rig.push(FORWARD).run(4.0).feet().z < -8.0);
    };
    (0..2).for_each(|_| lap());
    assert_eq!(allocation_counter::measure(lap).count_total, 0);
}

#[test]
fn a_teleport_is_not_drawn_as_a_flight_and_ends_at_rest_on_the_ground() {
    let mut rig = Rig::on(flat());
    rig.push(FORWARD).run(1.0).push(Vec2::ZERO).body().teleport(dvec3(50e3, -7.0, 3.0));
    assert_eq!((rig.step(), rig.body().velocity()), (Idle, Vec3::ZERO));
    assert_eq!(rig.get::<WorldTransform3d>().position(), dvec3(50e3, 0.0, 3.0));
}

#[test]
fn a_knock_throws_it_against_its_stick_but_through_nothing() {
    let mut rig = Rig::on(flat());
    rig.push(FORWARD).run(1.0).body().knock_back(vec3(0.0, 4.0, 6.0));
    assert!(rig.run(0.25).pace().z > 5.0 && rig.gait() == Fall && rig.feet().y > 0.2);

    let mut rig = Rig::on(build(flat(), &[Block::between([-9.0, 0.0, 2.0], [9.0, 9.0, 2.01])]));
    rig.body().knock_back(vec3(0.0, 1.0, 900.0));
    assert_near(rig.run(1.0).feet().z, 1.7, 0.01);
}

#[test]
fn it_meets_surroundings_of_a_games_own() {
    #[derive(Resource, Clone)]
    struct Sea;

    impl Surroundings for Sea {
        fn sweep(&self, _: Capsule, _: DVec3, _: Vec3) -> Option<SweepHit> {
            None
        }

        fn push_out(&self, _: Capsule, feet: DVec3) -> DVec3 {
            feet
        }

        fn water_at(&self, place: DVec3) -> Option<f64> {
            Some(place.x)
        }
    }

    let mut rig = Rig::bare(|setup| {
        setup.add_system(When::FixedLate, move_bodies::<Sea>).world().insert_resource(Sea);
    });
    rig.body = rig.world.spawn((Body::default(), Transform3d::at(-4.0, 0.0, 0.0)));
    assert_near(rig.run(4.0).feet().y, -5.13, 0.01);
    assert_eq!(rig.gait(), Swim);
}

#[test]
fn odd_numbers_leave_it_somewhere_finite() {
    for odd in [f32::NAN, f32::INFINITY, f32::MAX, -1.0, 0.0] {
        let edits: [fn(BodyTuning, f32) -> BodyTuning; 16] = [
            BodyTuning::with_radius,
            BodyTuning::with_height,
            BodyTuning::with_max_step,
            BodyTuning::with_max_slope,
            BodyTuning::with_gravity,
            BodyTuning::with_run_speed,
            BodyTuning::with_turn_rate,
            BodyTuning::with_climb_speed,
            BodyTuning::with_swim_depth,
            BodyTuning::with_glide_height,
            BodyTuning::with_acceleration,
            BodyTuning::with_air_acceleration,
            BodyTuning::with_jump_height,
            BodyTuning::with_max_fall_speed,
            BodyTuning::with_climb_jump_time,
            BodyTuning::with_climb_jump_distance,
        ];
        for edit in edits {
            let mut rig = Rig::on(course().with_water_level(-3.0));
            *rig.world.get_mut(rig.body).unwrap() = edit(BodyTuning::default(), odd);
            rig.push(FORWARD).run(0.6).press(jump);
            rig.push(Vec2::splat(odd)).orbit().look = Vec2::splat(odd);
            rig.run(0.1).body().knock_back(Vec3::splat(odd));
            rig.run(0.1).body().teleport(DVec3::splat(odd.into()));
            let place = rig.run(0.1).get::<Transform3d>();
            assert!(place.position.is_finite() && place.rotation.is_finite(), "{odd} {place:?}");
            assert!(rig.get::<FollowView>().eye.is_finite());
        }
    }
}
