//! The system that takes in what the game has changed.

use warpweft_ecs::prelude::*;
use warpweft_transform::Transform2d;

use super::bodies::Seen;
use super::colliders::Mount;
use super::frame::{Place, Tree};
use super::joints::End;
use super::roster::Roll;
use super::{Physics, Simulation};
use crate::error::Faults;
use crate::{Body, Character, Collider, Contacts, Joint, PhysicsSettings, Velocity};

/// Bodies are compared by value, since their change ticks would also show each step's own writes.
#[derive(SystemParam)]
pub(crate) struct Scene<'w> {
    bodies: Query<
        'w,
        (
            Entity,
            &'static Body,
            &'static Transform2d,
            &'static Velocity,
            Option<&'static ChildOf>,
            Has<Character>,
        ),
    >,
    colliders: Query<
        'w,
        (Entity, &'static Collider, &'static Transform2d, Option<&'static ChildOf>, Has<Body>),
    >,
    changed: Query<'w, Entity, Changed<Collider>>,
    moved: Query<
        'w,
        Entity,
        (With<Collider>, Without<Body>, Or<(Changed<Transform2d>, With<ChildOf>)>),
    >,
    joints: Query<'w, (Entity, &'static Joint)>,
    tree: Tree<'w>,
}

#[derive(Default)]
pub(crate) struct Lists {
    roll: Roll,
    /// The bodies that may have changed, each with its place in the walk.
    stale: Vec<(usize, Entity)>,
    /// The entities whose colliders may have changed.
    suspects: Vec<Entity>,
    /// The entities whose bodies have gained or lost pieces.
    reshaped: Vec<Entity>,
}

pub(crate) fn mirror(
    mut physics: ResMut<Physics>,
    mut contacts: ResMut<Contacts>,
    settings: Res<PhysicsSettings>,
    scene: Scene<'_>,
    mut lists: Scratch<Lists>,
) -> Result<(), Faults> {
    let mut faults = Faults::default();
    if !contacts.is_current {
        contacts.is_current = true;
        contacts.pairs.sort_unstable();
        // A load that has left the solver alone must not be coloured by what ran before it.
        if physics.0.is_current {
            *physics = Physics::new(physics.0.settings);
        }
        physics.0.touches.doubt();
    }
    let simulation = &mut physics.0;
    if simulation.settings != *settings
        && faults.note("PhysicsSettings", None, settings.check()).is_some()
    {
        simulation.settings = *settings;
        simulation.solver.configure(&settings);
    }
    lists.suspects.clear();
    lists.reshaped.clear();
    simulation.mirror_bodies(&scene, &mut lists, &mut faults);
    simulation.mirror_colliders(&scene, &mut lists, &mut faults);
    simulation.mirror_joints(&scene, &mut lists.roll, &mut faults);
    simulation.is_current = true;
    faults.into_result()
}

impl Simulation {
    fn mirror_bodies(&mut self, scene: &Scene<'_>, lists: &mut Lists, faults: &mut Faults) {
        let Self { bodies, solver, settings, .. } = self;
        let Lists { roll, stale, suspects, .. } = lists;
        bodies.call(scene.bodies.iter().map(|row| row.0), roll, drop, |entity, record| {
            record.remove(solver);
            suspects.push(entity);
        });
        let longest_move = settings.top_speed() * solver.parameters.dt;
        // Most are as they were, so the walk only compares, which keeps it small enough to inline.
        let mut index = 0;
        stale.clear();
        scene.bodies.iter().for_each(
            |(entity, body, transform, velocity, parent, is_character)| {
                let is_as_seen = |seen: &Seen| {
                    (seen.place == Place::of(transform) && seen.velocity == *velocity)
                        && (seen.body == *body && seen.is_character == is_character)
                        && (seen.frame.is_none() && parent.is_none())
                };
                if !bodies.walked(index).seen.as_ref().is_some_and(is_as_seen) {
                    stale.push((index, entity));
                }
                index += 1;
            },
        );
        for &(index, entity) in &*stale {
            let Ok((_, &body, transform, &velocity, parent, is_character)) =
                scene.bodies.get(entity)
            else {
                continue;
            };
            let frame = parent.map(|parent| scene.tree.frame(parent));
            let now = Seen { body, is_character, place: Place::of(transform), velocity, frame };
            let record = bodies.walked(index);
            if record.seen != Some(now) {
                let (handle, is_new) = (record.handle, record.seen.is_none());
                record.mirror(entity, now, longest_move, solver, faults);
                if is_new || record.handle != handle {
                    suspects.push(entity);
                }
            }
        }
    }

    fn mirror_colliders(&mut self, scene: &Scene<'_>, lists: &mut Lists, faults: &mut Faults) {
        let Self { bodies, colliders, solver, touches, .. } = self;
        let Lists { roll, suspects, reshaped, .. } = lists;
        let all = || scene.colliders.iter().map(|row| row.0);
        colliders.call(
            all(),
            roll,
            |entity| suspects.push(entity),
            |_, record| {
                record.remove(solver);
                reshaped.extend(record.carrier());
                touches.doubt();
            },
        );
        suspects.extend(scene.changed.iter().chain(scene.moved.iter()));
        if !self.is_current {
            suspects.extend(all());
        }
        for &entity in &*suspects {
            let (Ok((_, collider, transform, parent, has_body)), Some(record)) =
                (scene.colliders.get(entity), colliders.get_mut(entity))
            else {
                continue;
            };
            let (carrier, place) = if has_body {
                (Some(entity), Place::default())
            } else {
                let (carrier, frame) = scene.tree.carrier(parent);
                (carrier, frame.outward(Place::of(transform)))
            };
            let handle = carrier.and_then(|carrier| bodies.get(carrier)?.handle);
            let mount = (carrier.is_some() == handle.is_some())
                .then(|| Mount { body: carrier.zip(handle), place });
            let former = record.carrier();
            if record.mirror(entity, collider, mount, solver, faults) {
                reshaped.extend(former.into_iter().chain(carrier));
                touches.doubt();
            }
        }
        // Once each, since a body may have thousands of colliders.
        reshaped.sort_unstable();
        reshaped.dedup();
        for entity in reshaped.iter() {
            bodies.get_mut(*entity).into_iter().for_each(|body| body.measure(solver));
        }
    }

    fn mirror_joints(&mut self, scene: &Scene<'_>, roll: &mut Roll, faults: &mut Faults) {
        let Self { bodies, joints, solver, .. } = self;
        let walk = scene.joints.iter().map(|row| row.0);
        joints.call(walk, roll, drop, |_, record| record.remove(solver));
        for (index, (entity, joint)) in scene.joints.iter().enumerate() {
            let record = joints.walked(index);
            if record.is_made_from(joint, solver) {
                continue;
            }
            let ends = joint.bodies.map(|end| match bodies.get(end).and_then(|body| body.handle) {
                Some(handle) => End::Body(handle),
                None if scene.tree.has_body(end) => End::Away,
                None => End::Missing,
            });
            record.mirror(entity, joint, ends, solver, faults);
        }
    }
}
