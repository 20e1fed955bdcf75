//! sparsey: grouped storages for walks, and ungrouped ones, which change faster, for the rest.

use sparsey::component::GroupLayout;
use sparsey::{Entity, World};

use crate::ecs::components::*;
use crate::ecs::store::{Entities, Holds};
use crate::ecs::{Job, kernels, scenarios};
use crate::harness::Contender;

pub(super) fn contender(job: Job, size: usize) -> Option<Contender> {
    let grouped = || {
        let mut layout = GroupLayout::default();
        layout.add_group::<Mover>();
        let mut world = scenarios::walked::<World>(job, size);
        world.set_layout(&layout);
        world
    };
    Some(match job {
        Job::Iterate | Job::IterateWide | Job::Fields => scenarios::walk(grouped(), |world| {
            let mut query = world.query_all::<(&mut Position, &Velocity)>();
            let (positions, velocities) = query.slice().unwrap();
            kernels::zip(positions, velocities, kernels::advance);
        }),
        Job::Steer => scenarios::walk(grouped(), |world| {
            let mut query = world.query_all::<(&mut Velocity, &Position)>();
            let (velocities, positions) = query.slice().unwrap();
            kernels::zip(velocities, positions, kernels::steer);
        }),
        Job::ParallelHeavy => scenarios::walk(grouped(), |world| {
            world.par_for_each::<&mut Matrix>(kernels::churn);
        }),
        Job::SpawnBatch => {
            scenarios::spawn_batch(size, <[Body]>::to_vec, |world: &mut World, bodies| {
                world.extend(bodies.iter().copied());
            })
        }
        Job::AddRemoveSparse => scenarios::add_remove(
            bodies_and::<Buff>(size),
            |world, ids, value| ids.iter().for_each(|&id| _ = world.insert(id, (Buff(value),))),
            |world, ids| ids.iter().for_each(|&id| world.delete::<(Buff,)>(id)),
        ),
        Job::QueryWide => query_wide(size),
        _ => return scenarios::one_by_one::<World>(job, size),
    })
}

fn bodies_and<T: Part>(size: usize) -> (World, Vec<Entity>) {
    let (mut world, ids) = scenarios::bodies::<World>(size);
    world.register::<T>();
    (world, ids)
}

fn query_wide(size: usize) -> Contender {
    let (mut moving, mut shielded) = (Vec::new(), Vec::new());
    scenarios::add_remove(
        bodies_and::<Shield>(size),
        move |world, _, value| {
            moving.extend_from_slice(world.borrow::<Velocity>().entities());
            moving.drain(..).for_each(|id| _ = world.insert(id, (Shield(value),)));
        },
        move |world, _| {
            shielded.extend_from_slice(world.borrow::<Shield>().entities());
            // From the last row back, so that no hole needs filling.
            shielded.drain(..).rev().for_each(|id| world.delete::<(Shield,)>(id));
        },
    )
}

impl Entities for World {
    type Id = Entity;

    /// Other types are registered when needed, because a despawn visits every storage.
    fn empty() -> Self {
        let mut builder = Self::builder();
        builder.register::<Position>().register::<Velocity>();
        builder.register::<Health>().register::<Color>().build()
    }

    #[inline]
    fn create_mover(&mut self, mover: Mover) -> Entity {
        self.create(mover)
    }

    #[inline]
    fn create_body(&mut self, body: Body) -> Entity {
        self.create(body)
    }

    #[inline]
    fn destroy(&mut self, id: Entity) {
        Self::destroy(self, id);
    }

    fn ids(&mut self) -> Vec<Entity> {
        self.entities().to_vec()
    }
}

impl<T: Part> Holds<T> for World {
    fn attach(&mut self, id: Entity, part: T) {
        self.register::<T>();
        self.insert(id, (part,));
    }

    fn detach(&mut self, id: Entity) {
        self.delete::<(T,)>(id);
    }

    fn visit(&mut self, mut visitor: impl FnMut(Position, T)) {
        if self.is_registered::<T>() {
            let (positions, parts) = (self.borrow::<Position>(), self.borrow::<T>());
            for (&id, part) in parts.entities().iter().zip(parts.as_slice()) {
                visitor(positions[id], *part);
            }
        }
    }
}
