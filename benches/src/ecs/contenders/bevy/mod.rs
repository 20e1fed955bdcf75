//! bevy_ecs: contiguous iteration, bypassing change detection wherever nobody reads it.

mod frame;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{MultiThreadedExecutor, SingleThreadedExecutor};
use bevy_ecs::world::CommandQueue;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};

use crate::ecs::components::*;
use crate::ecs::inputs::{Command, with_bundle};
use crate::ecs::kernels::Ping;
use crate::ecs::store::{Entities, Holds, combine};
use crate::ecs::{Job, kernels, scenarios};
use crate::harness::Contender;

pub(super) fn contender(job: Job, size: usize) -> Option<Contender> {
    let walked = || scenarios::walked::<World>(job, size);
    Some(match job {
        Job::Iterate | Job::IterateWide | Job::Fields | Job::Fragmented => {
            walk_slices(walked(), kernels::advance)
        }
        Job::Steer => walk_slices(walked(), kernels::steer),
        Job::IterateForLoop => for_loop(walked()),
        Job::MixedJoin => mixed_join(walked()),
        Job::ParallelHeavy => parallel_heavy(walked()),
        Job::SpawnBatch => {
            scenarios::spawn_batch(size, <[Body]>::to_vec, |world: &mut World, bodies| {
                world.spawn_batch(bodies.iter().copied());
            })
        }
        Job::CommandsRuns => commands_runs(size),
        Job::CommandsMixed => commands_mixed(size),
        Job::QueryWide => query_wide(size),
        Job::RandomGet => random_get(size),
        Job::ChangedClustered | Job::ChangedScattered => changed(job, size),
        Job::Events => events(size),
        Job::ScheduleSerial => tiny_systems(serial_schedule(), size),
        Job::ScheduleParallel => tiny_systems(parallel_schedule(), size),
        Job::Frame => frame::contender(size),
        _ => return scenarios::one_by_one::<World>(job, size),
    })
}

/// Applies a kernel to each match, a table at a time.
fn update_from<A, B>(mut query: Query<(&mut A, &B)>, kernel: impl Fn(&mut A, &B))
where
    A: Component<Mutability = Mutable>,
    B: Component,
{
    for (mut a, b) in query.contiguous_iter_mut().unwrap() {
        kernels::zip(a.bypass_change_detection(), b, &kernel);
    }
}

fn walk_slices<A, B>(mut world: World, kernel: impl Fn(&mut A, &B) + 'static) -> Contender
where
    A: Component<Mutability = Mutable>,
    B: Component,
{
    let mut query = world.query::<(&mut A, &B)>();
    scenarios::walk(world, move |world| update_from(query.query_mut(world), &kernel))
}

fn for_loop(mut world: World) -> Contender {
    let mut query = world.query::<(&mut Position, &Velocity)>();
    scenarios::walk(world, move |world| {
        for (mut position, velocity) in query.iter_mut(world) {
            kernels::advance(position.bypass_change_detection(), velocity);
        }
    })
}

fn mixed_join(mut world: World) -> Contender {
    let mut query = world.query_filtered::<(&mut Position, &Velocity), With<Marked>>();
    scenarios::walk(world, move |world| {
        query.iter_mut(world).for_each(|(mut position, velocity)| {
            kernels::advance(position.bypass_change_detection(), velocity);
        });
    })
}

fn parallel_heavy(mut world: World) -> Contender {
    start_threads();
    let mut query = world.query::<&mut Matrix>();
    scenarios::walk(world, move |world| {
        query.par_iter_mut(world).for_each(|mut m| kernels::churn(m.bypass_change_detection()));
    })
}

fn commands_runs(size: usize) -> Contender {
    let (mut inserts, mut removes) = (CommandQueue::default(), CommandQueue::default());
    scenarios::add_remove(
        scenarios::bodies::<World>(size),
        move |world, ids, value| {
            let mut commands = Commands::new(&mut inserts, world);
            for &id in ids {
                commands.entity(id).insert(Shield(value));
            }
            inserts.apply(world);
        },
        move |world, ids| {
            let mut commands = Commands::new(&mut removes, world);
            for &id in ids {
                commands.entity(id).remove::<Shield>();
            }
            removes.apply(world);
        },
    )
}

fn commands_mixed(size: usize) -> Contender {
    let mut queue = CommandQueue::default();
    scenarios::commands_mixed(size, move |world: &mut World, script| {
        let mut commands = Commands::new(&mut queue, world);
        for &command in script {
            match command {
                Command::Spawn(body, extras) => with_bundle!(body, extras, |b| commands.spawn(b)),
                Command::Insert(id, shield) => _ = commands.entity(id).insert(shield),
                Command::Remove(id) => _ = commands.entity(id).remove::<Shield>(),
                Command::Despawn(id) => commands.entity(id).despawn(),
            }
        }
        queue.apply(world);
    })
}

fn query_wide(size: usize) -> Contender {
    let (mut world, ids) = scenarios::bodies::<World>(size);
    let mut moving = (world.query_filtered::<Entity, With<Velocity>>(), Vec::new());
    let mut shielded = (world.query_filtered::<Entity, With<Shield>>(), Vec::new());
    scenarios::add_remove(
        (world, ids),
        move |world, _, value| {
            let (query, found) = &mut moving;
            found.extend(query.iter(world));
            // From the last row back, so that no hole needs filling.
            world.insert_batch(found.drain(..).rev().map(|id| (id, Shield(value))));
        },
        move |world, _| {
            let (query, found) = &mut shielded;
            found.extend(query.iter(world));
            found.drain(..).rev().for_each(|id| Holds::<Shield>::detach(world, id));
        },
    )
}

fn random_get(size: usize) -> Contender {
    let (mut world, ids) = scenarios::movers::<World>(size);
    let mut query = world.query::<&Position>();
    scenarios::random_get((world, ids), move |world, ids| {
        let positions = query.query(world);
        ids.iter().fold(0, |sum, &id| kernels::add_position(sum, positions.get(id).unwrap()))
    })
}

fn changed(job: Job, size: usize) -> Contender {
    let (mut world, ids) = scenarios::bodies::<World>(size);
    let mut query = world.query::<Ref<Health>>();
    scenarios::changed(
        job,
        (world, ids),
        |world, id, health| *world.get_mut::<Health>(id).unwrap() = health,
        move |world| {
            let mut sum = 0;
            for column in query.contiguous_iter(world).unwrap() {
                let (healths, ticks) = ContiguousRef::split(column);
                let rows = healths.iter().zip(ticks.is_changed_iter());
                let changed = rows.filter_map(|(health, changed)| changed.then_some(health));
                sum = changed.fold(sum, kernels::add_health);
            }
            world.clear_trackers();
            sum
        },
    )
}

fn events(size: usize) -> Contender {
    #[derive(Resource, Default)]
    struct Sums([u64; 2]);

    let send = move |mut pings: MessageWriter<Ping>| {
        pings.write_batch(kernels::pings(size));
    };
    let add_sources = |mut pings: MessageReader<Ping>, mut sums: ResMut<Sums>| {
        sums.0[0] = pings.read().fold(sums.0[0], kernels::add_source);
    };
    let add_amounts = |mut pings: MessageReader<Ping>, mut sums: ResMut<Sums>| {
        sums.0[1] = pings.read().fold(sums.0[1], kernels::add_amount);
    };
    let mut schedule = serial_schedule();
    schedule.add_systems((send, add_sources, add_amounts).chain());

    let mut world = World::new();
    world.init_resource::<Messages<Ping>>();
    world.init_resource::<Sums>();
    Contender::new(
        world,
        move |world| {
            schedule.run(world);
            world.resource_mut::<Messages<Ping>>().update();
        },
        |world| combine(world.resource::<Sums>().0),
    )
}

fn tiny_systems(mut schedule: Schedule, size: usize) -> Contender {
    let mut world = World::new();
    each_counter!(C => world.insert_resource(C::default()));
    for _ in 0..size / COUNTERS {
        each_counter!(C => {
            schedule.add_systems(|mut counter: ResMut<C>| {
                kernels::bump(&mut counter.bypass_change_detection().0);
            });
        });
    }
    Contender::new(
        world,
        move |world| schedule.run(world),
        |world| combine(each_counter!(C => world.resource::<C>().0)),
    )
}

fn serial_schedule() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule
}

fn parallel_schedule() -> Schedule {
    start_threads();
    let mut schedule = Schedule::default();
    schedule.set_executor(MultiThreadedExecutor::new());
    schedule
}

fn start_threads() {
    let pool = ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(2).build());
    assert_eq!(pool.thread_num(), 2, "the pool was started elsewhere");
}

impl Entities for World {
    type Id = Entity;

    fn empty() -> Self {
        Self::new()
    }

    #[inline]
    fn create_mover(&mut self, mover: Mover) -> Entity {
        self.spawn(mover).id()
    }

    #[inline]
    fn create_body(&mut self, body: Body) -> Entity {
        self.spawn(body).id()
    }

    #[inline]
    fn destroy(&mut self, id: Entity) {
        self.despawn(id);
    }

    fn ids(&mut self) -> Vec<Entity> {
        self.query_filtered::<Entity, With<Position>>().iter(self).collect()
    }

    fn tidy(&mut self) {
        self.clear_trackers();
    }
}

impl<T: Part + Component> Holds<T> for World {
    #[inline]
    fn attach(&mut self, id: Entity, part: T) {
        self.entity_mut(id).insert(part);
    }

    #[inline]
    fn detach(&mut self, id: Entity) {
        self.entity_mut(id).remove::<T>();
    }

    fn visit(&mut self, mut visitor: impl FnMut(Position, T)) {
        for (position, part) in self.query::<(&Position, &T)>().iter(self) {
            visitor(*position, *part);
        }
    }
}
