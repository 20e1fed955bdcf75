//! Bodies that walk, jump, glide, climb and swim.

mod body;
mod climb;
mod gait;
mod intent;
mod probe;
mod stamina;
mod step;
mod travel;
mod tuning;

pub use body::{Body, GaitChanged};
pub use gait::{Contact, Gait};
pub use intent::Intent;
pub use stamina::Stamina;
pub use tuning::{BodyTuning, Cost};

use warpweft_ecs::prelude::*;
use warpweft_runtime::{Module, Setup, When};
use warpweft_transform::{Interpolated3d, Transform3d, TransformModule};

use crate::angles::rotation;
use crate::{Collision, Surroundings};
use probe::Probe;
use step::Step;

/// Moves each [`Body`] in `When::FixedLate`, and gives the world a [`Collision`] unless it has one. It
/// brings in transforms, unless they were added before it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LocomotionModule;

impl Module for LocomotionModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<TransformModule>()?.world().init_resource::<Collision>();
        setup.add_system(When::FixedLate, move_bodies::<Collision>);
        Ok(())
    }
}

/// The system of [`LocomotionModule`]. Add it instead, for [`Surroundings`] of your own.
pub fn move_bodies<S: Surroundings + Resource>(
    mut bodies: Query<(
        Entity,
        (&mut Body, &mut Intent, &mut Stamina, &BodyTuning),
        (&mut Transform3d, &mut Interpolated3d),
    )>,
    world: Res<S>,
    time: Res<DeltaTime>,
    mut changes: EventWriter<GaitChanged>,
) {
    let seconds = time.seconds();
    if seconds <= 0.0 {
        return;
    }
    bodies.for_each(|(entity, (body, intent, stamina, tuning), (transform, history))| {
        let (probe, intent) = (Probe::new(&*world, tuning), intent.take());
        let (from, velocity, feet) = (body.gait, body.velocity, transform.position);
        let mut step = Step { body, stamina, intent, tuning, probe, feet, seconds };
        if step.arrive() {
            history.teleport();
        }
        step.decide();
        let (to, position) = (step.body.gait, step.feet);
        if to != from {
            changes.send(GaitChanged { body: entity, from, to, position, velocity });
        }
        step.act();
        transform.position = step.feet;
        transform.rotation = rotation(body.facing, 0.0);
    });
}
