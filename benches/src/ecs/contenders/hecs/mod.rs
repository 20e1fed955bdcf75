//! hecs, the baseline. Where it lacks a feature, it does what its users write by hand.

mod frame;

use std::hint::black_box;

use hecs::{
    ChangeTracker, ColumnBatch, ColumnBatchBuilder, ColumnBatchType, CommandBuffer, Entity,
    PreparedQuery, With, World,
};
use rayon::prelude::*;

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
                query.query_mut(world).for_each(|(p, v)| kernels::advance(p, v));
            })
        }
        Job::IterateForLoop => scenarios::walk(walked(), |world| {
            for (position, velocity) in world.query_mut::<(&mut Position, &Velocity)>() {
                kernels::advance(position, velocity);
            }
        }),
        Job::Steer => {
            let mut query = PreparedQuery::<(&mut Velocity, &Position)>::new();
            scenarios::walk(walked(), move |world| {
                query.query_mut(world).for_each(|(v, p)| kernels::steer(v, p));
            })
        }
        Job::MixedJoin => {
            let mut query = PreparedQuery::<With<(&mut Position, &Velocity), &Marked>>::new();
            scenarios::walk(walked(), move |world| {
                query.query_mut(world).for_each(|(p, v)| kernels::advance(p, v));
            })
        }
        Job::ParallelHeavy => scenarios::walk(walked(), |world| {
            let batches = world.query_mut::<&mut Matrix>().into_iter_batched(512);
            batches.par_bridge().for_each(|batch| batch.for_each(kernels::churn));
        }),
        Job::SpawnBatch => scenarios::spawn_batch(
            size,
            |bodies| Some(column_batch(bodies)),
            |world: &mut World, batch| {
                world.spawn_column_batch(batch.take().expect("the batch was prepared"));
            },
        ),
        Job::CommandsRuns => commands_runs(size),
        Job::CommandsMixed => commands_mixed(size),
        Job::QueryWide => query_wide(size),
        Job::RandomGet => scenarios::random_get(scenarios::movers::<World>(size), |world, ids| {
            let view = world.view_mut::<&Position>();
            ids.iter().fold(0, |sum, &id| kernels::add_position(sum, view.get(id).unwrap()))
        }),
        Job::ChangedClustered | Job::ChangedScattered => changed(job, size),
        Job::Events => events(size),
        Job::ScheduleSerial | Job::ScheduleParallel => schedule(size),
        Job::Frame => frame::contender(size),
        _ => return scenarios::one_by_one::<World>(job, size),
    })
}

fn column_batch(bodies: &[Body]) -> ColumnBatch {
    fn fill<T: Part>(builder: &ColumnBatchBuilder, column: Vec<T>) {
        let mut writer = builder.writer::<T>().unwrap();
        assert!(column.into_iter().all(|part| writer.push(part).is_ok()));
    }
    let mut types = ColumnBatchType::new();
    types.add_bundle::<Body>();
    let builder = types.into_batch(bodies.len() as u32);
    let (positions, velocities, healths, colors) = scenarios::columns(bodies);
    fill(&builder, positions);
    fill(&builder, velocities);
    fill(&builder, healths);
    fill(&builder, colors);
    builder.build().unwrap()
}

fn commands_runs(size: usize) -> Contender {
    let (mut inserts, mut removes) = (CommandBuffer::new(), CommandBuffer::new());
    scenarios::add_remove(
        scenarios::bodies::<World>(size),
        move |world, ids, value| {
            ids.iter().for_each(|&id| inserts.insert_one(id, Shield(value)));
            inserts.run_on(world);
        },
        move |world, ids| {
            ids.iter().for_each(|&id| removes.remove_one::<Shield>(id));
            removes.run_on(world);
        },
    )
}

fn commands_mixed(size: usize) -> Contender {
    let mut commands = CommandBuffer::new();
    scenarios::commands_mixed(size, move |world: &mut World, script| {
        for &command in script {
            match command {
                Command::Spawn(body, extras) => with_bundle!(body, extras, |b| commands.spawn(b)),
                Command::Insert(id, shield) => commands.insert_one(id, shield),
                Command::Remove(id) => commands.remove_one::<Shield>(id),
                Command::Despawn(id) => commands.despawn(id),
            }
        }
        commands.run_on(world);
    })
}

fn query_wide(size: usize) -> Contender {
    let (mut moving, mut shielded) = (Vec::new(), Vec::new());
    scenarios::add_remove(
        scenarios::bodies::<World>(size),
        move |world, _, value| {
            moving.extend(world.query_mut::<With<Entity, &Velocity>>());
            // From the last row back, so that no hole needs filling.
            moving.drain(..).rev().for_each(|id| world.attach(id, Shield(value)));
        },
        move |world, _| {
            shielded.extend(world.query_mut::<With<Entity, &Shield>>());
            shielded.drain(..).rev().for_each(|id| Holds::<Shield>::detach(world, id));
        },
    )
}

fn changed(job: Job, size: usize) -> Contender {
    let mut tracker = ChangeTracker::<Health>::new();
    scenarios::changed(
        job,
        scenarios::bodies::<World>(size),
        |world, id, health| *world.query_one_mut::<&mut Health>(id).unwrap() = health,
        move |world| {
            let mut changes = tracker.track(world);
            changes.changed().fold(0, |sum, (_, _, health)| kernels::add_health(sum, health))
        },
    )
}

/// Events through a `Vec`.
fn events(size: usize) -> Contender {
    Contender::new(
        (Vec::new(), [0, 0]),
        move |(pings, [sources, amounts])| {
            pings.clear();
            pings.extend(kernels::pings(size));
            // Separate systems could not be fused into one loop.
            *sources = black_box(&*pings).iter().fold(*sources, kernels::add_source);
            *amounts = black_box(&*pings).iter().fold(*amounts, kernels::add_amount);
        },
        |(_, sums)| combine(*sums),
    )
}

/// A list of boxed functions on one thread, with the resources on one entity.
fn schedule(size: usize) -> Contender {
    let mut world = World::new();
    let globals = world.spawn(());
    each_counter!(C => world.insert_one(globals, C::default()).unwrap());
    let mut systems = Vec::<Box<dyn Fn(&mut World)>>::new();
    for _ in 0..size / COUNTERS {
        each_counter!(C => systems.push(Box::new(move |world| {
            kernels::bump(&mut world.query_one_mut::<&mut C>(globals).unwrap().0);
        })));
    }
    Contender::new(
        world,
        move |world| systems.iter().for_each(|system| system(world)),
        move |world| combine(each_counter!(C => world.query_one_mut::<&C>(globals).unwrap().0)),
    )
}

impl Entities for World {
    type Id = Entity;

    fn empty() -> Self {
        Self::new()
    }

    #[inline]
    fn create_mover(&mut self, mover: Mover) -> Entity {
        self.spawn(mover)
    }

    #[inline]
    fn create_body(&mut self, body: Body) -> Entity {
        self.spawn(body)
    }

    #[inline]
    fn destroy(&mut self, id: Entity) {
        self.despawn(id).unwrap();
    }

    fn ids(&mut self) -> Vec<Entity> {
        self.query_mut::<With<Entity, &Position>>().into_iter().collect()
    }
}

impl<T: Part> Holds<T> for World {
    #[inline]
    fn attach(&mut self, id: Entity, part: T) {
        self.insert_one(id, part).unwrap();
    }

    #[inline]
    fn detach(&mut self, id: Entity) {
        self.remove_one::<T>(id).unwrap();
    }

    fn visit(&mut self, mut visitor: impl FnMut(Position, T)) {
        for (position, part) in self.query_mut::<(&Position, &T)>() {
            visitor(*position, *part);
        }
    }
}
