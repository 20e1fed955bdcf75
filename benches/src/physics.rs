//! The `physics/` suite: a step of bodies that fly about a box, spin and bounce off each other.
//!
//! There are few contacts for each body, so rapier's share of the time is as small as it gets and
//! the cost of our components shows most. Ours also keeps transforms, velocities, interpolation and
//! contact events up to date, while the peer only steps. The checksum is of every body's exact place.

use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};
use warpweft_ecs::prelude::*;
use warpweft_physics::glam::{Vec2, vec2};
use warpweft_physics::{Body, Collider, PhysicsModule, PhysicsSettings, Velocity};
use warpweft_runtime::{Services, Setup, When};
use warpweft_transform::Transform2d;

use crate::harness::{Contender, Metric, OURS, Random, Workload};

const RAPIER: &str = "rapier2d";
const SETTLING_RUNS: u64 = 60;
/// A scene is made anew after this many runs, before it has lost much of its motion.
const RUNS_A_SCENE: u32 = 240;
const SIZE: f32 = 12.0;
const SPACING: f32 = 24.0;

/// The workloads of this suite. A size is the number of bodies.
pub fn workloads() -> Vec<Workload> {
    vec![Workload {
        name: "physics/step_2k",
        metric: Metric::Time,
        size: 2000,
        other_size: 200,
        tiny_size: 25,
        unit: "body",
        units: |bodies| bodies,
        threads: 1,
        settling_runs: SETTLING_RUNS,
        baseline: RAPIER,
        against: &[RAPIER],
        libraries: vec![OURS, RAPIER],
        contender: Box::new(|library, bodies| match library {
            OURS => Some(contender(bodies, Ours::new, Ours::step, Ours::places)),
            RAPIER => Some(contender(bodies, alone, PhysicsWorld::step, places_alone)),
            _ => None,
        }),
    }]
}

struct Scene {
    /// The centre and the size of each.
    walls: [(Vec2, Vec2); 4],
    /// The place and the velocity of each, and whether it is a circle or else a box.
    bodies: Vec<(Vec2, Velocity, bool)>,
}

impl Scene {
    fn new(bodies: usize) -> Self {
        let columns = (bodies as f32).sqrt().ceil() as usize;
        let side = columns as f32 * SPACING;
        let mut random = Random::new(1);
        let body = |index: usize| {
            let cell = vec2((index % columns) as f32, (index / columns) as f32);
            let velocity = Velocity::new(random.within(30.0), random.within(30.0));
            (
                (cell + 0.5) * SPACING,
                velocity.with_spin(random.within(2.0)),
                index.is_multiple_of(2),
            )
        };
        let wall = |out: Vec2| {
            (
                side / 2.0 + out * (side + SPACING) / 2.0,
                SPACING + out.perp().abs() * (side + SPACING),
            )
        };
        Self {
            walls: [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(wall),
            bodies: (0..bodies).map(body).collect(),
        }
    }
}

fn contender<S: 'static>(
    bodies: usize,
    new: fn(&Scene) -> S,
    step: fn(&mut S),
    places: fn(&S) -> Vec<Vec2>,
) -> Contender {
    let scene = Scene::new(bodies);
    // The first step builds the broad phase, which is not what is measured.
    let start = move || {
        let mut world = new(&scene);
        step(&mut world);
        (world, 0)
    };
    Contender::prepared(
        start(),
        move |state| {
            if state.1 == RUNS_A_SCENE {
                *state = start();
            }
        },
        move |(world, runs)| {
            step(world);
            *runs += 1;
        },
        move |(world, _)| {
            let bits = |at: Vec2| u64::from(at.x.to_bits()) << 32 | u64::from(at.y.to_bits());
            places(world).into_iter().map(bits).fold(0, u64::wrapping_add)
        },
    )
}

struct Ours {
    world: World,
    schedule: Schedule,
}

impl Ours {
    fn new(scene: &Scene) -> Self {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        world.set_strict(true);
        world.set_threads(Threads::single());
        world.insert_resource(DeltaTime::new(1.0 / 60.0).expect("it is a length of time"));
        for when in When::ALL {
            let phase = Phase::new(when.name());
            schedule.add_phase(if when.is_fixed() { phase } else { phase.presentation() });
        }
        let module = PhysicsModule::default()
            .with_settings(PhysicsSettings::default().with_gravity(Vec2::ZERO));
        Setup::new(&mut world, &mut schedule, &mut services, When::name)
            .add(module)
            .expect("it installs");

        let lively = |collider: Collider| collider.with_friction(0.0).with_bounce(1.0);
        for (center, size) in scene.walls {
            world.spawn((lively(Collider::rect(size.x, size.y)), Transform2d::from(center)));
        }
        for &(at, velocity, is_round) in &scene.bodies {
            let collider =
                if is_round { Collider::circle(SIZE / 2.0) } else { Collider::rect(SIZE, SIZE) };
            world.spawn((
                Body::DYNAMIC.with_can_sleep(false),
                lively(collider),
                Transform2d::from(at),
                velocity,
            ));
        }
        Self { world, schedule }
    }

    fn step(&mut self) {
        self.schedule
            .run_kind(PhaseKind::Simulation, &mut self.world)
            .expect("every value is valid");
    }

    fn places(&self) -> Vec<Vec2> {
        let bodies = self.world.query_filtered::<&Transform2d, With<Body>>();
        bodies.iter().map(|transform| transform.position).collect()
    }
}

fn alone(scene: &Scene) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vec2::ZERO;
    world.integration_parameters.length_unit = PhysicsSettings::default().scale;
    // Ours looks for fast bodies itself, and that is in its time.
    world.integration_parameters.max_ccd_substeps = 0;
    let lively = |collider: ColliderBuilder| collider.friction(0.0).restitution(1.0);
    for &(at, Velocity { linear, spin }, is_round) in &scene.bodies {
        let half = SIZE / 2.0;
        let collider = if is_round {
            ColliderBuilder::ball(half)
        } else {
            ColliderBuilder::cuboid(half, half)
        };
        let body = RigidBodyBuilder::dynamic().translation(at).linvel(linear).angvel(spin);
        world.insert(body.can_sleep(false), lively(collider));
    }
    // After the bodies, as ours makes them: a contact rounds by the order of its pair.
    for (center, size) in scene.walls {
        let wall = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0).translation(center);
        world.colliders.insert(lively(wall));
    }
    // Ours lets queries find a collider before its first step. Doing likewise gives the same tree,
    // and so the same order of contacts.
    let margin = world.integration_parameters.prediction_distance() / 2.0;
    for (handle, collider) in world.colliders.iter() {
        world.broad_phase.set_aabb(
            &world.integration_parameters,
            handle,
            collider.compute_collision_aabb(margin),
        );
    }
    world
}

fn places_alone(world: &PhysicsWorld) -> Vec<Vec2> {
    world.bodies.iter().map(|(_, body)| body.translation()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_agree_to_the_bit_for_a_whole_scene() {
        let scene = Scene::new(200);
        let (mut ours, mut theirs) = (Ours::new(&scene), alone(&scene));
        for step in 0..=RUNS_A_SCENE {
            ours.step();
            theirs.step();
            assert!(ours.places() == places_alone(&theirs), "they differ in step {step}");
        }
    }
}
