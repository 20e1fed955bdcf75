//! The public API, a module a topic.

mod hierarchy;
mod interpolation;
mod rollback;

use warpweft_ecs::prelude::*;
use warpweft_runtime::{Services, Setup, When};
use warpweft_transform::glam::Vec2;
use warpweft_transform::{TransformModule, WorldTransform2d};

/// The module in a world with no engine, whose frame phases are presentation.
struct Bare {
    world: World,
    schedule: Schedule,
    services: Services,
}

impl Bare {
    fn new(add: impl FnOnce(&mut Setup<'_>)) -> Self {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        world.set_strict(true);
        world.set_threads(Threads::single());
        for when in When::ALL {
            let phase = Phase::new(when.name());
            schedule.add_phase(if when.is_fixed() { phase } else { phase.presentation() });
        }
        let mut setup = Setup::new(&mut world, &mut schedule, &mut services, When::name);
        add(setup.add(TransformModule::default()).unwrap());
        drop(setup);
        schedule.prepare(&mut world).unwrap();
        Self { world, schedule, services }
    }

    fn step(&mut self) {
        self.schedule.run_kind(PhaseKind::Simulation, &mut self.world).unwrap();
    }

    fn present(&mut self) {
        let Self { world, schedule, services } = self;
        services
            .with_context(|context| schedule.run_kind_with(PhaseKind::Presentation, world, context))
            .unwrap();
    }
}

fn drawn(world: &World, entity: Entity) -> Vec2 {
    world.get::<WorldTransform2d>(entity).unwrap().position()
}

#[track_caller]
fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.abs_diff_eq(Vec2::new(x, y), 1e-3), "{found} is not [{x}, {y}]");
}
