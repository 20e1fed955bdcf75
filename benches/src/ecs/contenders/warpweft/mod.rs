//! Ours, through its public API.

mod frame;

use warpweft_ecs::ColumnBuffer;
use warpweft_ecs::prelude::*;

use crate::ecs::components::*;
use crate::ecs::inputs::{self, Command, with_bundle};
use crate::ecs::kernels::{DT, Ping};
use crate::ecs::store::{Checksum, Entities, Holds, combine};
use crate::ecs::{Job, kernels, scenarios};
use crate::harness::{Contender, pool};

type Moving = (&'static mut Position, &'static Velocity);

pub(super) fn contender(job: Job, size: usize) -> Option<Contender> {
    let walked = || scenarios::walked::<World>(job, size);
    Some(match job {
        Job::Iterate => walk::<Moving, ()>(walked(), |mut query| {
            query.for_each(|(p, v)| kernels::advance(p, v));
        }),
        Job::IterateForLoop => walk::<Moving, ()>(walked(), |mut query| {
            for (position, velocity) in &mut query {
                kernels::advance(position, velocity);
            }
        }),
        Job::IterateWide | Job::Fragmented => walk::<Moving, ()>(walked(), |mut query| {
            query.for_each_wide(|(p, v)| kernels::advance(p, v));
        }),
        Job::Fields => fields(size),
        Job::Steer => walk::<(&mut Velocity, &Position), ()>(walked(), |mut query| {
            query.for_each_wide(|(v, p)| kernels::steer(v, p));
        }),
        Job::MixedJoin => walk::<Moving, With<Marked>>(walked(), |mut query| {
            query.for_each(|(p, v)| kernels::advance(p, v));
        }),
        Job::ParallelHeavy => {
            let mut world = walked();
            world.set_threads(Threads::pool(pool(2).clone()));
            walk::<&mut Matrix, ()>(world, |mut query| query.par().for_each(kernels::churn))
        }
        Job::SpawnBatch => {
            scenarios::spawn_batch(size, column_buffers, |world: &mut World, (a, b, c, d)| {
                world.spawn_columns((a, b, c, d)).unwrap();
            })
        }
        Job::CommandsRuns => commands_runs(size),
        Job::CommandsMixed => commands_mixed(size),
        Job::QueryWide => scenarios::add_remove(
            scenarios::bodies::<World>(size),
            |world, _, value| _ = world.insert_where::<With<Velocity>>(Shield(value)).unwrap(),
            |world, _| _ = world.remove_where::<With<Shield>, Shield>().unwrap(),
        ),
        Job::RandomGet => scenarios::random_get(scenarios::movers::<World>(size), |world, ids| {
            let positions = world.query_mut::<&Position>().unwrap();
            ids.iter().fold(0, |sum, &id| kernels::add_position(sum, positions.get(id).unwrap()))
        }),
        Job::ChangedClustered | Job::ChangedScattered => changed(job, size),
        Job::Events => events(size),
        Job::ScheduleSerial => schedule(size, Threads::single()),
        Job::ScheduleParallel => schedule(size, Threads::pool(pool(2).clone())),
        Job::Frame => frame::contender(size),
        _ => return scenarios::one_by_one::<World>(job, size),
    })
}

/// Like hecs's column batch, these become the table.
fn column_buffers(
    bodies: &[Body],
) -> (ColumnBuffer<Position>, ColumnBuffer<Velocity>, ColumnBuffer<Health>, ColumnBuffer<Color>) {
    let (a, b, c, d) = scenarios::columns(bodies);
    (
        a.into_iter().collect(),
        b.into_iter().collect(),
        c.into_iter().collect(),
        d.into_iter().collect(),
    )
}

fn walk<D, F>(mut world: World, run: impl Fn(Query<D, F>) + 'static) -> Contender
where
    D: QueryData + 'static,
    F: warpweft_ecs::QueryFilter,
{
    let mut query = CachedQuery::new(&mut world).unwrap();
    scenarios::walk(world, move |world| run(query.query_mut(world).unwrap()))
}

fn fields(size: usize) -> Contender {
    #[derive(Fields)]
    struct Place {
        x: f32,
        y: f32,
    }

    #[derive(Fields)]
    struct Pace {
        x: f32,
        y: f32,
    }

    let mut world = World::new();
    for (Position([x, y]), Velocity([dx, dy])) in (0..size).map(inputs::mover) {
        world.spawn((Place { x, y }, Pace { x: dx, y: dy }));
    }
    Contender::new(
        world,
        |world| {
            world.query_mut::<(PlaceMut, PaceRef)>().unwrap().for_each_wide(|(place, pace)| {
                (*place.x, *place.y) = (*place.x + pace.x * DT, *place.y + pace.y * DT);
            });
        },
        |world| {
            let mut sum = Checksum::default();
            for (place, pace) in &world.query::<(PlaceRef, PaceRef)>() {
                sum.add(Position([*place.x, *place.y]), Velocity([*pace.x, *pace.y]));
            }
            sum.finish()
        },
    )
}

fn commands_runs(size: usize) -> Contender {
    let (mut inserts, mut removes) = (CommandQueue::new(), CommandQueue::new());
    scenarios::add_remove(
        scenarios::bodies::<World>(size),
        move |world, ids, value| {
            ids.iter().for_each(|&id| inserts.insert(id, Shield(value)));
            inserts.apply(world).unwrap();
        },
        move |world, ids| {
            ids.iter().for_each(|&id| removes.remove::<Shield>(id));
            removes.apply(world).unwrap();
        },
    )
}

fn commands_mixed(size: usize) -> Contender {
    let mut queue = CommandQueue::new();
    scenarios::commands_mixed(size, move |world: &mut World, script| {
        let mut commands = Commands::new(&mut queue, world);
        for &command in script {
            match command {
                Command::Spawn(body, extras) => with_bundle!(body, extras, |b| commands.spawn(b)),
                Command::Insert(id, shield) => commands.insert(id, shield),
                Command::Remove(id) => commands.remove::<Shield>(id),
                Command::Despawn(id) => commands.despawn(id),
            }
        }
        queue.apply(world).unwrap();
    })
}

fn changed(job: Job, size: usize) -> Contender {
    let (mut world, ids) = scenarios::bodies::<World>(size);
    let mut query = CachedQuery::<&Health, Changed<Health>>::new(&mut world).unwrap();
    scenarios::changed(
        job,
        (world, ids),
        |world, id, health| *world.get_mut(id).unwrap() = health,
        move |world| query.query(world).unwrap().iter().fold(0, kernels::add_health),
    )
}

fn events(size: usize) -> Contender {
    #[derive(Resource)]
    struct Sums(u64, u64);

    let mut world = World::new();
    world.insert_resource(Sums(0, 0));
    let mut schedule = Schedule::new();
    schedule.add_phase("write").add_phase("read");
    schedule.add_system("write", move |mut pings: EventWriter<Ping>| {
        pings.send_batch(kernels::pings(size));
    });
    schedule.add_system("read", |mut pings: EventReader<Ping>, mut sums: ResMut<Sums>| {
        sums.0 = pings.read().fold(sums.0, kernels::add_source);
    });
    schedule.add_system("read", |mut pings: EventReader<Ping>, mut sums: ResMut<Sums>| {
        sums.1 = pings.read().fold(sums.1, kernels::add_amount);
    });
    Contender::new(
        world,
        move |world| schedule.run(world).unwrap(),
        |world| {
            world.resource().map(|&Sums(sources, amounts)| combine([sources, amounts])).unwrap()
        },
    )
}

fn schedule(size: usize, threads: Threads) -> Contender {
    let mut world = World::new();
    world.set_threads(threads);
    each_counter!(C => _ = world.insert_resource(C::default()));
    let mut schedule = Schedule::new();
    schedule.add_phase("count");
    for _ in 0..size / COUNTERS {
        each_counter!(C => _ = schedule.add_system("count", |mut c: ResMut<C>| kernels::bump(&mut c.0)));
    }
    Contender::new(
        world,
        move |world| schedule.run(world).unwrap(),
        |world| combine(each_counter!(C => world.resource::<C>().unwrap().0)),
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
        self.query_filtered::<Entity, With<Position>>().iter().collect()
    }
}

impl<T: Part + Component> Holds<T> for World {
    #[inline]
    fn attach(&mut self, id: Entity, part: T) {
        self.insert(id, part).unwrap();
    }

    #[inline]
    fn detach(&mut self, id: Entity) {
        self.remove::<T>(id).unwrap();
    }

    fn visit(&mut self, mut visitor: impl FnMut(Position, T)) {
        self.query::<(&Position, &T)>().for_each(|(position, part)| visitor(*position, *part));
    }
}
