//! sky_ecs: chunk slices, column batches and accessors.

mod frame;

use sky_ecs::{CommandBuffer, EntityId, PreparedQuery, ResMut, Update, World};

use crate::ecs::components::*;
use crate::ecs::inputs::{Command, with_bundle};
use crate::ecs::store::{Entities, Holds, combine};
use crate::ecs::{Job, kernels, scenarios};
use crate::harness::Contender;

pub(super) fn contender(job: Job, size: usize) -> Option<Contender> {
    let walked = || scenarios::walked::<World>(job, size);
    Some(match job {
        Job::Iterate | Job::IterateWide | Job::Fields | Job::Fragmented => {
            let mut query = PreparedQuery::<(&mut Position, &Velocity)>::new();
            scenarios::walk(walked(), move |world| {
                query.for_each_chunk(world, |p, v| kernels::zip(p, v, kernels::advance));
            })
        }
        Job::Steer => {
            let mut query = PreparedQuery::<(&mut Velocity, &Position)>::new();
            scenarios::walk(walked(), move |world| {
                query.for_each_chunk(world, |v, p| kernels::zip(v, p, kernels::steer));
            })
        }
        Job::ParallelHeavy => {
            let mut query = PreparedQuery::<&mut Matrix>::new();
            scenarios::walk(walked(), move |world| query.par_for_each(world, kernels::churn))
        }
        Job::SpawnBatch => {
            scenarios::spawn_batch(size, scenarios::columns, |world: &mut World, columns| {
                world.spawn_columns(columns).unwrap();
            })
        }
        Job::CommandsRuns => commands_runs(size),
        Job::CommandsMixed => commands_mixed(size),
        Job::QueryWide => query_wide(size),
        Job::RandomGet => scenarios::random_get(scenarios::movers::<World>(size), |world, ids| {
            let positions = world.accessor::<Position>();
            ids.iter().fold(0, |sum, &id| kernels::add_position(sum, positions.get(id).unwrap()))
        }),
        Job::ScheduleSerial | Job::ScheduleParallel => schedule(size),
        Job::Frame => frame::contender(size),
        _ => return scenarios::one_by_one::<World>(job, size),
    })
}

fn commands_runs(size: usize) -> Contender {
    let (mut inserts, mut removes) = (CommandBuffer::new(), CommandBuffer::new());
    scenarios::add_remove(
        scenarios::bodies::<World>(size),
        move |world, ids, value| {
            ids.iter().for_each(|&id| inserts.insert(id, Shield(value)));
            inserts.apply(world);
        },
        move |world, ids| {
            ids.iter().for_each(|&id| removes.remove::<Shield>(id));
            removes.apply(world);
        },
    )
}

fn commands_mixed(size: usize) -> Contender {
    let mut commands = CommandBuffer::new();
    scenarios::commands_mixed(size, move |world: &mut World, script| {
        for &command in script {
            match command {
                Command::Spawn(body, extras) => with_bundle!(body, extras, |b| commands.spawn(b)),
                Command::Insert(id, shield) => commands.insert(id, shield),
                Command::Remove(id) => commands.remove::<Shield>(id),
                Command::Despawn(id) => commands.despawn(id),
            }
        }
        commands.apply(world);
    })
}

fn query_wide(size: usize) -> Contender {
    let (mut moving, mut shielded) = (Vec::new(), Vec::new());
    scenarios::add_remove(
        scenarios::bodies::<World>(size),
        move |world, _, value| {
            let query = world.query::<&Velocity>();
            query.for_each_chunk_with_entities(|ids, _| moving.extend_from_slice(ids));
            // From the last row back, so that no hole needs filling.
            moving.drain(..).rev().for_each(|id| world.attach(id, Shield(value)));
        },
        move |world, _| {
            let query = world.query::<&Shield>();
            query.for_each_chunk_with_entities(|ids, _| shielded.extend_from_slice(ids));
            shielded.drain(..).rev().for_each(|id| Holds::<Shield>::detach(world, id));
        },
    )
}

/// The schedule runs in parallel if the current pool has more than one thread.
fn schedule(size: usize) -> Contender {
    let mut world = World::new();
    each_counter!(C => world.insert_resource(C::default()).is_none());
    for _ in 0..size / COUNTERS {
        each_counter!(C => {
            world.stage(Update).add(|mut counter: ResMut<C>| kernels::bump(&mut counter.0));
        });
    }
    Contender::new(
        world,
        |world| {
            world.tick_with_delta(kernels::DT).unwrap();
        },
        |world| combine(each_counter!(C => world.get_resource::<C>().unwrap().0)),
    )
}

impl Entities for World {
    type Id = EntityId;

    fn empty() -> Self {
        Self::new()
    }

    #[inline]
    fn create_mover(&mut self, mover: Mover) -> EntityId {
        self.spawn(mover)
    }

    #[inline]
    fn create_body(&mut self, body: Body) -> EntityId {
        self.spawn(body)
    }

    #[inline]
    fn destroy(&mut self, id: EntityId) {
        self.despawn(id);
    }

    fn ids(&mut self) -> Vec<EntityId> {
        self.entities().collect()
    }
}

impl<T: Part> Holds<T> for World {
    #[inline]
    fn attach(&mut self, id: EntityId, part: T) {
        self.insert(id, part);
    }

    #[inline]
    fn detach(&mut self, id: EntityId) {
        self.remove::<T>(id);
    }

    fn visit(&mut self, mut visitor: impl FnMut(Position, T)) {
        self.query::<&T>().for_each_with_entity(|id, part| visitor(*self.get(id).unwrap(), *part));
    }
}
