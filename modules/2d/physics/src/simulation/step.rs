//! The systems that make time pass.

use std::f32::consts::{PI, TAU};

use rapier2d::prelude::RigidBodyHandle;
use warpweft_ecs::prelude::*;
use warpweft_transform::Transform2d;

use super::hooks::Hooks;
use super::sweep::Sweep;
use super::touches::{Announcer, Changes, Spare};
use super::{Physics, Role, Simulation, piece};
use crate::character::Outfit;
use crate::error::Faults;
use crate::{Body, BodyKind, Character, Forces, PhysicsError, Velocity};

/// Moves kinematic bodies' transforms by their velocities. Their bodies follow the transforms.
pub(crate) fn glide(
    mut bodies: Query<(&Body, &Velocity, Mut<Transform2d>), Without<Character>>,
    time: Res<DeltaTime>,
) {
    bodies.for_each(|(body, velocity, mut transform)| {
        if body.kind == BodyKind::Kinematic
            && *velocity != Velocity::ZERO
            && velocity.check().is_ok()
        {
            transform.position += velocity.linear * time.seconds();
            transform.rotation += velocity.spin * time.seconds();
            // An angle that grew for hours would have too few digits left for a step's turn.
            if velocity.spin != 0.0 && transform.rotation.abs() > PI {
                transform.rotation = (transform.rotation + PI).rem_euclid(TAU) - PI;
            }
        }
    });
}

#[derive(SystemParam)]
pub(crate) struct Moved<'w> {
    forces: Query<'w, (Entity, Mut<'static, Forces>), Changed<Forces>>,
    characters: Query<'w, (Entity, Mut<'static, Character>)>,
    motions: Query<'w, (Mut<'static, Transform2d>, Mut<'static, Velocity>), With<Body>>,
}

#[derive(Default)]
pub(crate) struct Buffers {
    pushed: Vec<RigidBodyHandle>,
    changes: Changes,
    spare: Spare,
    sweep: Sweep,
    outfit: Outfit,
}

pub(crate) fn step(
    mut physics: ResMut<Physics>,
    time: Res<DeltaTime>,
    mut moved: Moved<'_>,
    mut announcer: Announcer<'_>,
    mut buffers: Scratch<Buffers>,
) -> Result<(), Faults> {
    let (simulation, seconds, mut faults) = (&mut physics.0, time.seconds(), Faults::default());
    if seconds == 0.0 {
        return Ok(());
    }
    let Buffers { pushed, changes, spare, sweep, outfit } = &mut *buffers;
    changes.list().clear();

    simulation.apply_forces(&mut moved, pushed, &mut faults);
    simulation.solve(seconds, changes, &mut faults);
    for handle in pushed.drain(..) {
        simulation.solver.bodies[handle].reset_forces(false);
        simulation.solver.bodies[handle].reset_torques(false);
    }
    sweep.stop_bodies(simulation, changes.list());
    if simulation.move_characters(&mut moved, seconds, sweep.longest_push, outfit, &mut faults) {
        sweep.follow_characters(simulation, changes.list());
    }
    simulation.write_back(&mut moved);
    simulation.touches.update(changes.list(), &simulation.solver, spare, &mut announcer);
    faults.into_result()
}

impl Simulation {
    fn apply_forces(
        &mut self,
        moved: &mut Moved<'_>,
        pushed: &mut Vec<RigidBodyHandle>,
        faults: &mut Faults,
    ) {
        moved.forces.for_each(|(entity, mut forces)| {
            if *forces == Forces::default() {
                return;
            }
            let forces = std::mem::take(&mut *forces);
            let record = self.bodies.get(entity).filter(|record| record.role == Role::Dynamic);
            let handle = record.and_then(|record| record.handle);
            let (Some(()), Some(handle)) = (faults.note("Forces", entity, forces.check()), handle)
            else {
                return;
            };
            let body = &mut self.solver.bodies[handle];
            let center = body.center_of_mass() - body.translation();
            let ((force, torque), (impulse, spin)) =
                (forces.force.about(center), forces.impulse.about(center));
            body.add_force(force, true);
            body.add_torque(torque, true);
            body.apply_impulse(impulse, true);
            body.apply_torque_impulse(spin, true);
            pushed.push(handle);
        });
    }

    fn solve(&mut self, seconds: f32, changes: &Changes, faults: &mut Faults) {
        let hooks = Hooks { colliders: &self.colliders, seconds };
        for handle in self.solver.step(self.settings.gravity, seconds, &hooks, changes).to_vec() {
            let entity = piece::tagged(self.solver.bodies[handle].user_data);
            faults.note::<()>("Body", entity, Err(PhysicsError::Overflowed));
        }
    }

    /// Returns whether there are any.
    fn move_characters(
        &mut self,
        moved: &mut Moved<'_>,
        seconds: f32,
        longest_push: f32,
        outfit: &mut Outfit,
        faults: &mut Faults,
    ) -> bool {
        let mut are_any = false;
        for (entity, mut character) in &mut moved.characters {
            let record = self.bodies.get(entity).filter(|record| record.role == Role::Character);
            let Some((handle, seen)) = record.and_then(|record| record.handle.zip(record.seen))
            else {
                continue;
            };
            if faults.note("Character", entity, character.check()).is_none() {
                continue;
            }
            let wanted = seen.velocity.check().map_or(Velocity::ZERO, |()| seen.velocity);
            let gravity = self.settings.gravity * seen.body.gravity_scale;
            let linear =
                (wanted.linear + gravity * seconds).clamp_length_max(self.settings.top_speed());
            let mut next = *character;
            let linear =
                self.move_character(handle, &mut next, linear, seconds, longest_push, outfit);
            character.set_if_neq(next);
            let velocity = Velocity { linear, ..wanted };
            if let Some(seen) = self.bodies.get_mut(entity).and_then(|record| record.seen.as_mut())
                && let Ok((_, mut written)) = moved.motions.get_mut(entity)
            {
                seen.velocity = velocity;
                written.set_if_neq(velocity);
            }
            are_any = true;
        }
        are_any
    }

    fn write_back(&mut self, moved: &mut Moved<'_>) {
        for (entity, record) in self.bodies.iter_mut() {
            if let Some(handle) = record.handle.filter(|_| record.role != Role::Static)
                && let Some((place, velocity)) = record.finish(&self.solver.bodies[handle])
                && let Ok((mut transform, mut written)) = moved.motions.get_mut(entity)
            {
                place.write_to(&mut transform);
                written.set_if_neq(velocity);
            }
        }
    }
}
