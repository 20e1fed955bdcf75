//! A bare world with a body in it, and blocks to build with.

use glam::{DQuat, DVec2, DVec3, Vec2, Vec3, dvec3};
use warpweft_ecs::prelude::*;
use warpweft_motion::*;
use warpweft_runtime::{Services, Setup, When};
use warpweft_transform::Transform3d;

pub(crate) const STEP: f32 = 1.0 / 60.0;
pub(crate) const FORWARD: Vec2 = Vec2::NEG_Y;

#[track_caller]
pub(crate) fn assert_near(value: impl Into<f64>, expected: f64, within: f64) {
    let value = value.into();
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}

/// A box that a test can measure by itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub(crate) center: DVec3,
    pub(crate) half: DVec3,
    pub(crate) yaw: f32,
    /// About its own x, before the yaw.
    pub(crate) tilt: f64,
}

impl Block {
    pub(crate) fn between(low: [f64; 3], high: [f64; 3]) -> Self {
        let (low, high) = (DVec3::from(low), DVec3::from(high));
        Self { center: (low + high) / 2.0, half: (high - low) / 2.0, yaw: 0.0, tilt: 0.0 }
    }

    /// Across the way of a body that goes forward from the origin, from 2 m on.
    pub(crate) fn ahead(height: f64) -> Self {
        Self::between([-5.0, -1.0, -8.0], [5.0, height, -2.0])
    }

    pub(crate) fn shape(&self) -> CollisionMesh {
        let sign = |corner: u32, bit: u32| if corner & bit == 0 { -1.0 } else { 1.0 };
        let corner = |it| dvec3(sign(it, 1), sign(it, 2), sign(it, 4)) * self.half;
        let tilt = DQuat::from_rotation_x(self.tilt);
        let corners: Vec<_> = (0..8).map(|it| (tilt * corner(it)).as_vec3()).collect();
        let faces =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        CollisionMesh::new(&corners, triangles.as_flattened()).unwrap()
    }

    /// How far a point is outside it. Inside, that is 0.
    pub(crate) fn distance(&self, point: DVec3) -> f64 {
        let turn = DQuat::from_rotation_y(self.yaw.into()) * DQuat::from_rotation_x(self.tilt);
        ((turn.inverse() * (point - self.center)).abs() - self.half).max(DVec3::ZERO).length()
    }
}

pub(crate) fn flat() -> Collision {
    Collision::default().with_ground(|_| 0.0)
}

/// Level behind the origin, and then a function of the metres ahead.
pub(crate) fn profile(height: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Collision {
    Collision::default().with_ground(move |place: DVec2| height((-place.y).max(0.0)))
}

/// A shore that falls to 4 m under water.
pub(crate) fn lake() -> Collision {
    profile(|ahead| (-0.4 * ahead).max(-4.5)).with_water_level(-0.5)
}

pub(crate) fn build(mut world: Collision, blocks: &[Block]) -> Collision {
    for (key, block) in (0..).zip(blocks) {
        world
            .insert(key, &block.shape(), MeshPlacement::at(block.center).with_yaw(block.yaw))
            .unwrap();
    }
    world
}

#[derive(Resource, Clone, Default)]
#[resource(left_out)]
struct Changes(Vec<GaitChanged>);

pub(crate) struct Rig {
    pub(crate) world: World,
    pub(crate) schedule: Schedule,
    pub(crate) services: Services,
    pub(crate) body: Entity,
}

impl Rig {
    /// With no entity in it yet.
    pub(crate) fn bare(install: impl FnOnce(&mut Setup<'_>)) -> Self {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        world.insert_resource(DeltaTime::new(STEP).unwrap());
        schedule.add_phase("step").add_phase("show");
        let phases = |when: When| if when.is_fixed() { "step" } else { "show" };
        install(&mut Setup::new(&mut world, &mut schedule, &mut services, phases));
        Self { body: world.spawn(Transform3d::IDENTITY), world, schedule, services }
    }

    pub(crate) fn silent(collision: Collision, feet: [f64; 3]) -> Self {
        let mut rig = Self::bare(|setup| {
            setup.world().insert_resource(collision);
            setup
                .add(LocomotionModule::default())
                .unwrap()
                .add(FollowCameraModule::default())
                .unwrap();
        });
        rig.body = rig.spawn(feet.into());
        rig
    }

    /// It keeps the changes of gait.
    pub(crate) fn new(collision: Collision, feet: [f64; 3]) -> Self {
        let mut rig = Self::silent(collision, feet);
        rig.world.insert_resource(Changes::default());
        Setup::new(&mut rig.world, &mut rig.schedule, &mut rig.services, |_| "show").add_system(
            When::Update,
            |mut news: EventReader<GaitChanged>, mut all: ResMut<Changes>| {
                all.0.extend(news.read())
            },
        );
        rig
    }

    pub(crate) fn on(collision: Collision) -> Self {
        Self::new(collision, [0.0; 3])
    }

    pub(crate) fn spawn(&mut self, feet: DVec3) -> Entity {
        self.world.spawn((Body::default(), FollowCamera::default(), Transform3d::from(feet)))
    }

    pub(crate) fn get<C: Component + Copy>(&self) -> C {
        *self.world.get(self.body).unwrap()
    }

    pub(crate) fn intent(&mut self) -> &mut Intent {
        self.world.get_mut(self.body).unwrap()
    }

    pub(crate) fn orbit(&mut self) -> &mut Orbit {
        self.world.get_mut(self.body).unwrap()
    }

    pub(crate) fn body(&mut self) -> &mut Body {
        self.world.get_mut(self.body).unwrap()
    }

    pub(crate) fn stamina(&mut self) -> &mut f32 {
        &mut self.world.get_mut::<Stamina>(self.body).unwrap().value
    }

    pub(crate) fn feet(&self) -> DVec3 {
        self.get::<Transform3d>().position
    }

    pub(crate) fn gait(&self) -> Gait {
        self.get::<Body>().gait()
    }

    pub(crate) fn changes(&self) -> &[GaitChanged] {
        &self.world.resource::<Changes>().unwrap().0
    }

    /// Each gait that it has entered.
    pub(crate) fn story(&self) -> Vec<Gait> {
        self.changes().iter().map(|change| change.to).collect()
    }

    pub(crate) fn push(&mut self, movement: Vec2) -> &mut Self {
        self.intent().movement = movement;
        self
    }

    pub(crate) fn step(&mut self) -> Gait {
        let Self { world, schedule, services, .. } = self;
        services.with_context(|context| schedule.run_with(world, context)).unwrap();
        self.gait()
    }

    pub(crate) fn press(&mut self, button: fn(&mut Intent) -> &mut bool) -> Gait {
        *button(self.intent()) = true;
        self.step()
    }

    pub(crate) fn run(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds / STEP).round() as u32).for_each(|_| _ = self.step());
        self
    }

    /// The seconds until a gait.
    #[track_caller]
    pub(crate) fn until(&mut self, gait: Gait) -> f32 {
        let steps = (1..1200).find(|_| self.step() == gait);
        let Some(steps) = steps else {
            panic!("no {gait:?} at {}: {:?}", self.feet(), self.story())
        };
        steps as f32 * STEP
    }

    /// How far it goes in a step, over a step's length.
    pub(crate) fn pace(&mut self) -> Vec3 {
        let from = self.feet();
        self.step();
        (self.feet() - from).as_vec3() / STEP
    }
}

pub(crate) fn jump(intent: &mut Intent) -> &mut bool {
    &mut intent.jump
}

pub(crate) fn dash(intent: &mut Intent) -> &mut bool {
    &mut intent.dash
}

pub(crate) fn attack(intent: &mut Intent) -> &mut bool {
    &mut intent.attack
}
