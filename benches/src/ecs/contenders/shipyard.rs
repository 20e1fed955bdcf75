//! shipyard: views borrowed once a run.

use rayon::prelude::*;
use shipyard::{
    AddComponent, Component, Delete, EntitiesViewMut, EntityId, Get, IntoIter, UniqueView,
    UniqueViewMut, View, ViewMut, Workload, World, track,
};

use crate::ecs::components::*;
use crate::ecs::store::{Entities, Holds, combine};
use crate::ecs::{Job, kernels, scenarios};
use crate::harness::Contender;

pub(super) fn contender(job: Job, size: usize) -> Option<Contender> {
    let walked = || scenarios::walked::<World>(job, size);
    Some(match job {
        Job::Iterate | Job::IterateWide | Job::Fields => scenarios::walk(walked(), |world| {
            world.run(|mut p: ViewMut<Position>, v: View<Velocity>| {
                (&mut p, &v).iter().for_each(|(p, v)| kernels::advance(p, v));
            });
        }),
        Job::Steer => scenarios::walk(walked(), |world| {
            world.run(|mut v: ViewMut<Velocity>, p: View<Position>| {
                (&mut v, &p).iter().for_each(|(v, p)| kernels::steer(v, p));
            });
        }),
        Job::ParallelHeavy => scenarios::walk(walked(), |world| {
            world.run(|mut m: ViewMut<Matrix>| (&mut m).par_iter().for_each(kernels::churn));
        }),
        Job::Spawn => scenarios::spawn(size, spawn),
        Job::SpawnBatch => {
            scenarios::spawn_batch(size, <[Body]>::to_vec, |world: &mut World, bodies| {
                world.bulk_add_entity(bodies.iter().copied());
            })
        }
        Job::Despawn => scenarios::despawn(size, |world: &mut World, ids| {
            let mut storages = world.all_storages_mut().unwrap();
            for &id in ids {
                storages.delete_entity(id);
            }
        }),
        Job::AddRemoveSparse => add_remove(size),
        Job::QueryWide => query_wide(size),
        Job::ChangedClustered | Job::ChangedScattered => changed(job, size),
        Job::ScheduleSerial | Job::ScheduleParallel => schedule(size),
        _ => return scenarios::one_by_one::<World>(job, size),
    })
}

fn spawn(world: &mut World, bodies: &[Body]) {
    type Views<'a> =
        (ViewMut<'a, Position>, ViewMut<'a, Velocity>, ViewMut<'a, Health>, ViewMut<'a, Color>);
    let (mut entities, (mut a, mut b, mut c, mut d)) =
        world.borrow::<(EntitiesViewMut, Views)>().unwrap();
    for &body in bodies {
        entities.add_entity((&mut a, &mut b, &mut c, &mut d), body);
    }
}

fn add_remove(size: usize) -> Contender {
    scenarios::add_remove(
        scenarios::bodies::<World>(size),
        |world, ids, value| {
            let mut buffs = world.borrow::<ViewMut<Buff>>().unwrap();
            ids.iter().for_each(|&id| buffs.add_component_unchecked(id, Buff(value)));
        },
        |world, ids| {
            let mut buffs = world.borrow::<ViewMut<Buff>>().unwrap();
            ids.iter().for_each(|&id| _ = buffs.delete(id));
        },
    )
}

fn query_wide(size: usize) -> Contender {
    scenarios::add_remove(
        scenarios::bodies::<World>(size),
        |world, _, value| {
            world.run(|velocities: View<Velocity>, mut shields: ViewMut<Shield>| {
                let ids = velocities.iter().ids();
                ids.for_each(|id| shields.add_component_unchecked(id, Shield(value)));
            });
        },
        |world, _| world.run(|mut shields: ViewMut<Shield>| shields.clear()),
    )
}

fn changed(job: Job, size: usize) -> Contender {
    type Healths<'a> = ViewMut<'a, Health, track::Modification>;
    let (mut world, ids) = scenarios::bodies::<World>(size);
    world.track_modification::<Health>();
    scenarios::changed(
        job,
        (world, ids),
        |world, id, health| world.run(|mut all: Healths| *(&mut all).get(id).unwrap() = health),
        |world| {
            world.run(|healths: Healths| {
                let sum = healths.modified().iter().fold(0, kernels::add_health);
                healths.clear_all_modified();
                sum
            })
        },
    )
}

/// A workload runs on the current pool, however many threads that has.
fn schedule(size: usize) -> Contender {
    let world = World::new();
    each_counter!(C => world.add_unique(C::default()));
    let mut workload = Workload::new("tiny systems");
    for _ in 0..size / COUNTERS {
        each_counter!(C => {
            workload = workload.with_system(|mut c: UniqueViewMut<C>| kernels::bump(&mut c.0));
        });
    }
    workload.add_to_world(&world).unwrap();
    Contender::new(
        world,
        |world| world.run_default_workload().unwrap(),
        |world| combine(each_counter!(C => world.run(|counter: UniqueView<C>| counter.0))),
    )
}

impl Entities for World {
    type Id = EntityId;

    fn empty() -> Self {
        Self::new()
    }

    fn create_mover(&mut self, mover: Mover) -> EntityId {
        self.add_entity(mover)
    }

    fn create_body(&mut self, body: Body) -> EntityId {
        self.add_entity(body)
    }

    fn destroy(&mut self, id: EntityId) {
        self.delete_entity(id);
    }

    fn ids(&mut self) -> Vec<EntityId> {
        self.run(|positions: View<Position>| positions.iter().ids().collect())
    }
}

impl<T: Part + Component<Tracking = track::Untracked>> Holds<T> for World {
    fn attach(&mut self, id: EntityId, part: T) {
        self.add_component(id, (part,));
    }

    fn detach(&mut self, id: EntityId) {
        self.delete_component::<(T,)>(id);
    }

    fn visit(&mut self, mut visitor: impl FnMut(Position, T)) {
        let (positions, parts) = self.borrow::<(View<Position>, View<T>)>().unwrap();
        (&positions, &parts).iter().for_each(|(position, part)| visitor(*position, *part));
    }
}
