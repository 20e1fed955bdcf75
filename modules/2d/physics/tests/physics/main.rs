//! The public API, a module a topic.

mod bodies;
mod character;
mod churn;
mod contacts;
mod engine;
mod faults;
mod ground;
mod hierarchy;
mod joints;
mod one_way;
mod queries;
mod rollback;
mod shapes;
mod speed;
#[cfg(feature = "tilemap")]
mod tilemap;
mod tiles;

use warpweft_ecs::prelude::*;
use warpweft_physics::glam::{Vec2, uvec2, vec2};
use warpweft_physics::*;
use warpweft_runtime::{Services, Setup, When};
use warpweft_transform::Transform2d;

const STEP: f32 = 1.0 / 60.0;

/// The module in a world with no engine, whose frame phases are presentation.
struct Bare {
    world: World,
    schedule: Schedule,
    began: EventCursor<ContactBegan>,
    ended: EventCursor<ContactEnded>,
}

impl Bare {
    fn new() -> Self {
        Self::with(PhysicsSettings::default(), |_| {})
    }

    fn weightless() -> Self {
        Self::with(PhysicsSettings::default().with_gravity(Vec2::ZERO), |_| {})
    }

    fn with(settings: PhysicsSettings, add: impl FnOnce(&mut Setup<'_>)) -> Self {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        world.set_strict(true);
        world.set_threads(Threads::single());
        world.insert_resource(DeltaTime::new(STEP).unwrap());
        for when in When::ALL {
            let phase = Phase::new(when.name());
            schedule.add_phase(if when.is_fixed() { phase } else { phase.presentation() });
        }
        let mut setup = Setup::new(&mut world, &mut schedule, &mut services, When::name);
        add(setup.add(PhysicsModule::default().with_settings(settings)).unwrap());
        drop(setup);
        schedule.prepare(&mut world).unwrap();
        let (began, ended) = (EventCursor::new(&mut world), EventCursor::new(&mut world));
        Self { world, schedule, began, ended }
    }

    fn try_step(&mut self) -> Result<(), warpweft_ecs::Error> {
        self.schedule.run_kind(PhaseKind::Simulation, &mut self.world)
    }

    #[track_caller]
    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.try_step().unwrap();
        }
    }

    /// A static box, by its edges.
    fn block(&mut self, [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Entity {
        let center = Transform2d::at((left + right) / 2.0, (top + bottom) / 2.0);
        self.world.spawn((Collider::rect(right - left, bottom - top), center))
    }

    /// Its top is at y = 0.
    fn floor(&mut self) -> Entity {
        self.block([-2000.0, 2000.0], [0.0, 40.0])
    }

    fn polygon(&mut self, corners: &[[f32; 2]]) -> Entity {
        let corners: Vec<_> = corners.iter().copied().map(Vec2::from).collect();
        self.world.spawn(Collider::new(ColliderShape::polygon(&corners).unwrap()))
    }

    /// Cells of 16 pixels from the origin: `#` is solid, `-` one-way, and `/` and `\` are slopes.
    fn level(&mut self, rows: &[&str]) -> Entity {
        self.world.spawn(Collider::new(level(rows)))
    }

    fn dynamic(&mut self, collider: Collider, x: f32, y: f32) -> Entity {
        self.world.spawn((Body::DYNAMIC, collider, Transform2d::at(x, y)))
    }

    /// A dynamic box of 16 by 16.
    fn parcel(&mut self, x: f32, y: f32) -> Entity {
        self.dynamic(Collider::rect(16.0, 16.0), x, y)
    }

    fn transform(&mut self, entity: Entity) -> &mut Transform2d {
        self.world.get_mut(entity).unwrap()
    }

    fn at(&self, entity: Entity) -> Vec2 {
        self.world.get::<Transform2d>(entity).unwrap().position
    }

    fn angle(&self, entity: Entity) -> f32 {
        self.world.get::<Transform2d>(entity).unwrap().rotation
    }

    fn velocity(&mut self, entity: Entity) -> &mut Vec2 {
        &mut self.world.get_mut::<Velocity>(entity).unwrap().linear
    }

    fn physics(&self) -> &Physics {
        self.world.resource().unwrap()
    }

    fn began(&mut self) -> Vec<ContactBegan> {
        self.began.reader(&self.world).unwrap().read().copied().collect()
    }

    fn ended(&mut self) -> Vec<ContactEnded> {
        self.ended.reader(&self.world).unwrap().read().copied().collect()
    }
}

fn level(rows: &[&str]) -> ColliderShape {
    let size = uvec2(rows[0].len() as u32, rows.len() as u32);
    let tile = |cell: glam::UVec2| match rows[cell.y as usize].as_bytes()[cell.x as usize] {
        b'#' => Solidity::Solid,
        b'-' => Solidity::OneWay,
        _ => Solidity::Empty,
    };
    let mut tiles = Solids::new().with_grid(Vec2::ZERO, Vec2::splat(16.0), size, tile).unwrap();
    for (y, row) in rows.iter().enumerate() {
        for (x, slope) in row.match_indices(['/', '\\']) {
            let peak = vec2(if slope == "/" { 1.0 } else { 0.0 }, 0.0);
            let corners =
                [peak, Vec2::ONE, Vec2::Y].map(|at| (vec2(x as f32, y as f32) + at) * 16.0);
            tiles = tiles.with_polygon(&corners, Solidity::Solid).unwrap();
        }
    }
    tiles.into_shape()
}

/// One of each kind of shape, all 16 pixels high and centred.
fn shapes() -> [ColliderShape; 5] {
    let hexagon = [[-4., -8.], [4., -8.], [8., 0.], [4., 8.], [-4., 8.], [-8., 0.]];
    let arch =
        [[-8., -8.], [8., -8.], [8., 8.], [3., 8.], [3., 0.], [-3., 0.], [-3., 8.], [-8., 8.]];
    [
        ColliderShape::circle(8.0),
        ColliderShape::rect(16.0, 16.0),
        ColliderShape::capsule(24.0, 16.0),
        ColliderShape::polygon(&hexagon.map(Vec2::from)).unwrap(),
        ColliderShape::polygon(&arch.map(Vec2::from)).unwrap(),
    ]
}

#[track_caller]
fn assert_near(found: Vec2, [x, y]: [f32; 2], within: f32) {
    assert!(found.abs_diff_eq(vec2(x, y), within), "{found} is not within {within} of [{x}, {y}]");
}

#[track_caller]
fn assert_close(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
