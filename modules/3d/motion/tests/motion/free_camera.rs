use std::f32::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, dvec3, vec2};
use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, SyncTest};
use warpweft_headless::Headless;
use warpweft_motion::*;
use warpweft_runtime::{Engine, Services, Setup, When};
use warpweft_transform::Transform3d;

fn hills(place: DVec2) -> f64 {
    9.0 * (place.y / 20.0).sin()
}

fn flight(movement: Vec3) -> Flight {
    let mut flight = Flight::default();
    flight.movement = movement;
    flight
}

/// A bare world whose step is a fiftieth of a second.
struct Sky {
    world: World,
    schedule: Schedule,
    services: Services,
    camera: Entity,
}

impl Sky {
    fn new(floor: Collision, camera: impl Bundle) -> Self {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        world.insert_resource(floor);
        world.insert_resource(DeltaTime::new(0.02).unwrap());
        schedule.add_phase("step").add_phase("show");
        let phases =
            |when: When| if when == When::Input || when.is_fixed() { "step" } else { "show" };
        Setup::new(&mut world, &mut schedule, &mut services, phases)
            .add(FreeCameraModule::default())
            .unwrap();
        Self { camera: world.spawn(camera), world, schedule, services }
    }

    fn step(&mut self) -> DVec3 {
        self.services
            .with_context(|context| self.schedule.run_with(&mut self.world, context))
            .unwrap();
        self.world.get::<Transform3d>(self.camera).unwrap().position
    }

    fn flight(&mut self) -> &mut Flight {
        self.world.get_mut(self.camera).unwrap()
    }
}

#[test]
fn it_flies_along_its_sight_and_a_look_is_used_once() {
    let mut sky =
        Sky::new(Collision::default(), (FreeCamera::default(), flight(Vec3::NEG_Z * 9.0)));
    assert!(sky.step().abs_diff_eq(dvec3(0.0, 0.0, -0.2), 1e-6));
    sky.flight().look = vec2(FRAC_PI_2, 0.0);
    sky.step();
    assert!(sky.step().abs_diff_eq(dvec3(0.4, 0.0, -0.2), 1e-6));
    sky.flight().look = vec2(0.0, 9.0);
    assert!(sky.step().abs_diff_eq(dvec3(0.402, -0.2, -0.2), 1e-4));
}

#[test]
fn it_is_faster_higher_above_the_floor_up_to_its_top_speed() {
    let speed = |y: f64, boosted: bool| {
        let floor = Collision::default().with_ground(|_| 100.0);
        let mut sky =
            Sky::new(floor, (FreeCamera::default(), flight(Vec3::X), Transform3d::at(0.0, y, 0.0)));
        sky.flight().boosted = boosted;
        (sky.step().x * 50.0).round()
    };
    assert_eq!(
        [speed(102.0, false), speed(200.0, false), speed(200.0, true), speed(9000.0, false)],
        [11.0, 60.0, 240.0, 400.0]
    );
}

#[test]
fn it_stays_a_metre_and_a_half_above_ground_and_water_unless_it_dives() {
    for diving in [false, true] {
        let floor = Collision::default().with_ground(hills).with_water_level(-2.0);
        let camera = FreeCamera::default().with_pitch(-0.9).with_diving(diving);
        let mut sky =
            Sky::new(floor, (camera, flight(Vec3::NEG_Z), Transform3d::at(50e3, -40.0, 0.0)));
        for _ in 0..1200 {
            let place = sky.step();
            let floor = if diving { hills(place.xz()) } else { hills(place.xz()).max(-2.0) };
            assert_eq!(place.y, floor + 1.5);
        }
    }
}

#[test]
fn numbers_that_are_not_finite_move_nothing() {
    let floor = Collision::default().with_ground(|_| f64::NAN).with_water_level(f64::INFINITY);
    let mut sky = Sky::new(floor, (FreeCamera::default(), flight(Vec3::NAN)));
    sky.flight().look = Vec2::INFINITY;
    sky.step();
    assert_eq!(sky.world.get::<Transform3d>(sky.camera).unwrap(), &Transform3d::IDENTITY);

    let mut camera = FreeCamera::default().with_yaw(f32::NAN).with_pitch(f32::INFINITY);
    camera.clearance = f32::INFINITY;
    let mut sky = Sky::new(Collision::default().with_water_level(0.0), camera);
    sky.step();
    assert_eq!(sky.world.get::<Transform3d>(sky.camera).unwrap(), &Transform3d::IDENTITY);
}

#[test]
fn the_path_is_the_same_at_30_60_and_144_frames_a_second() {
    let ends = [30, 60, 144].map(|rate| {
        let mut engine = Engine::builder("test")
            .with(FreeCameraModule::default())
            .start(Headless::new().devices())
            .unwrap();
        let camera = engine
            .world_mut()
            .unwrap()
            .spawn((FreeCamera::default().with_yaw(0.4).with_pitch(0.3), flight(Vec3::NEG_Z)));
        (0..rate * 2).for_each(|_| engine.frame(1.0 / rate as f32));
        engine.world().unwrap().get::<Transform3d>(camera).unwrap().position
    });
    assert!(ends[0].length() > 20.0 && ends[0] == ends[1] && ends[0] == ends[2], "{ends:?}");
}

#[test]
fn it_passes_the_sync_test_and_goes_on_from_a_snapshot() {
    let floor = || Collision::default().with_ground(hills);
    let mut sky = Sky::new(
        floor(),
        (FreeCamera::default().with_yaw(0.2).with_pitch(0.1), flight(Vec3::NEG_Z)),
    );
    let mut test = SyncTest::new(4);
    for _ in 0..30 {
        let step = |world: &mut World| {
            sky.services.with_context(|context| sky.schedule.run_with(world, context))
        };
        test.advance(&mut sky.world, step).unwrap();
    }
    assert_eq!(sky.world.unhashed().len(), 0);

    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    warpweft_transform::add_codecs(&mut codecs).unwrap();
    let mut other = Sky::new(floor(), Transform3d::IDENTITY);
    other
        .world
        .load(codecs.read(&codecs.save(&sky.world).unwrap().to_bytes().unwrap()).unwrap())
        .unwrap();
    assert_eq!(other.step(), sky.step());
}
