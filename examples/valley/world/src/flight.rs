//! A flying camera, in place of the hero.

use warpweft::motion::{Flight, FreeCamera, FreeCameraModule};
use warpweft::prelude::*;
use warpweft::render3d::Camera3d;
use warpweft::transform::Transform3d;

use crate::{Action, Area};

pub(crate) struct Flying {
    pub(crate) start: &'static Area,
}

impl Module for Flying {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let [yaw, pitch] = self.start.angles;
        let camera = FreeCamera::default().with_yaw(yaw).with_pitch(pitch).with_diving(true);
        let place = Transform3d::from(self.start.eye).with_rotation(camera.rotation());
        setup.add(FreeCameraModule::default())?.world().spawn((camera, place, Camera3d::default()));
        setup.add_system(When::Fixed, steer);
        Ok(())
    }
}

fn steer(controls: Actions<Action>, mut flights: Query<&mut Flight>) {
    flights.for_each(|flight| {
        let movement = controls.movement();
        flight.movement = vec3(movement.x, controls.axis(Action::Sink, Action::Rise), movement.y);
        (flight.look, flight.boosted) = (controls.look(), controls.held(Action::Sprint));
    });
}
