//! flecs_ecs: cached queries over table slices. Its sparse components are `DontFragment`.

use flecs_ecs::prelude::*;

use crate::ecs::components::*;
use crate::ecs::inputs::Command;
use crate::ecs::store::{Entities, Holds, combine};
use crate::ecs::{Job, kernels, scenarios};
use crate::harness::Contender;

pub(super) fn contender(job: Job, size: usize) -> Option<Contender> {
    let walked = || scenarios::walked::<World>(job, size);
    Some(match job {
        Job::Iterate | Job::IterateWide | Job::Fields | Job::Fragmented => {
            let world = walked();
            let query = world.query::<(&mut Position, &Velocity)>().set_cached().build();
            scenarios::walk(world, move |_| query.each(|(p, v)| kernels::advance(p, v)))
        }
        Job::Steer => {
            let world = walked();
            let query = world.query::<(&mut Velocity, &Position)>().set_cached().build();
            scenarios::walk(world, move |_| query.each(|(v, p)| kernels::steer(v, p)))
        }
        Job::MixedJoin => {
            let world = walked();
            let query =
                world.query::<(&mut Position, &Velocity)>().with(Marked::id()).set_cached().build();
            scenarios::walk(world, move |_| query.each(|(p, v)| kernels::advance(p, v)))
        }
        Job::ParallelHeavy => {
            let world = walked();
            world.set_threads(2);
            world.system::<&mut Matrix>().par_each(kernels::churn);
            scenarios::walk(world, |world| _ = world.progress_time(kernels::DT))
        }
        Job::SpawnBatch => {
            scenarios::spawn_batch(size, scenarios::columns, |world: &mut World, (a, b, c, d)| {
                world.entity_bulk(a.len() as u32).set(a).set(b).set(c).set(d).build();
            })
        }
        Job::CommandsRuns => scenarios::add_remove(
            scenarios::bodies::<World>(size),
            |world, ids, value| {
                deferred(world, |world| ids.iter().for_each(|&id| world.attach(id, Shield(value))));
            },
            |world, ids| {
                deferred(world, |world| {
                    ids.iter().for_each(|&id| Holds::<Shield>::detach(world, id))
                });
            },
        ),
        Job::CommandsMixed => scenarios::commands_mixed(size, |world, script| {
            deferred(world, |world| script.iter().for_each(|&command| queue(world, command)));
        }),
        Job::QueryWide => query_wide(size),
        Job::RandomGet => scenarios::random_get(scenarios::movers::<World>(size), |world, ids| {
            ids.iter()
                .fold(0, |sum, &id| kernels::add_position(sum, &read(world.entity_from_id(id))))
        }),
        Job::ScheduleSerial => schedule(size, false),
        Job::ScheduleParallel => schedule(size, true),
        Job::Memory => return None,
        _ => return scenarios::one_by_one::<World>(job, size),
    })
}

/// Queues the changes that `work` makes, and then flushes them.
fn deferred(world: &mut World, work: impl FnOnce(&mut World)) {
    world.defer_begin();
    work(world);
    world.defer_end();
}

fn queue(world: &mut World, command: Command<Entity>) {
    match command {
        Command::Spawn(body, extras) => {
            let id = world.create_body(body);
            if extras.tag0 {
                world.attach(id, Tag0);
            }
            if extras.tag1 {
                world.attach(id, Tag1);
            }
            if let Some(shield) = extras.shield {
                world.attach(id, Shield(shield));
            }
        }
        Command::Insert(id, shield) => world.attach(id, shield),
        Command::Remove(id) => Holds::<Shield>::detach(world, id),
        Command::Despawn(id) => world.destroy(id),
    }
}

fn query_wide(size: usize) -> Contender {
    let (world, ids) = scenarios::bodies::<World>(size);
    let query = world.query::<&Velocity>().set_cached().build();
    let mut moving = Vec::new();
    scenarios::add_remove(
        (world, ids),
        move |world, _, value| {
            query.each_entity(|entity, _| moving.push(entity.id()));
            // From the last row back, so that no hole needs filling.
            moving.drain(..).rev().for_each(|id| world.attach(id, Shield(value)));
        },
        |world, _| world.remove_all(Shield::id()),
    )
}

/// The resources are components of one entity, since threads share out a system's entities.
fn schedule(size: usize, parallel: bool) -> Contender {
    let world = World::new();
    let globals = world.entity();
    each_counter!(C => _ = globals.set(C::default()));
    let globals = globals.id();
    if parallel {
        world.set_threads(2);
    }
    for _ in 0..size / COUNTERS {
        each_counter!(C => {
            let mut system = world.system::<&mut C>();
            let bump = |counter: &mut C| kernels::bump(&mut counter.0);
            _ = if parallel { system.par_each(bump) } else { system.each(bump) };
        });
    }
    Contender::new(
        world,
        |world| _ = world.progress_time(kernels::DT),
        move |world| combine(each_counter!(C => world.entity_from_id(globals).get::<&C>(|c| c.0))),
    )
}

impl Entities for World {
    type Id = Entity;

    fn empty() -> Self {
        let world = Self::new();
        world.component::<Position>();
        world.component::<Velocity>();
        world.component::<Health>();
        world.component::<Color>();
        world
    }

    #[inline]
    fn create_mover(&mut self, (position, velocity): Mover) -> Entity {
        self.entity().set(position).set(velocity).id()
    }

    #[inline]
    fn create_body(&mut self, (position, velocity, health, color): Body) -> Entity {
        self.entity().set(position).set(velocity).set(health).set(color).id()
    }

    #[inline]
    fn destroy(&mut self, id: Entity) {
        self.entity_from_id(id).destruct();
    }

    fn ids(&mut self) -> Vec<Entity> {
        let mut ids = Vec::new();
        self.new_query::<&Position>().each_entity(|entity, _| ids.push(entity.id()));
        ids
    }
}

/// flecs_ecs has different calls for components with data and for tags.
macro_rules! holds {
    ($($part:ident)*: |$entity:ident, $value:ident| $write:expr, $read:expr) => {$(
        impl Holds<$part> for World {
            #[inline]
            fn attach(&mut self, id: Entity, $value: $part) {
                let $entity = self.entity_from_id(id);
                $write;
            }

            #[inline]
            fn detach(&mut self, id: Entity) {
                self.entity_from_id(id).remove($part::id());
            }

            fn visit(&mut self, mut visitor: impl FnMut(Position, $part)) {
                let query = self.query::<&Position>().with($part::id()).build();
                query.each_entity(|entity, position| visitor(*position, $read(entity)));
            }
        }
    )*};
}

holds!(
    Position Velocity Health Color Shield Buff Matrix Key Lifetime HealthBar Spin Energy:
    |entity, part| entity.set(part), read
);
holds!(
    Marked Burning Frozen Tag0 Tag1 Tag2 Tag3 Tag4 Tag5 Tag6 Tag7 Tag8 Tag9:
    |entity, tag| add(entity, tag), |_| Default::default()
);

fn add<T: ComponentId>(entity: EntityView, _tag: T) {
    entity.add(T::entity_id(entity.world()));
}

fn read<T: Copy + ComponentId<UnderlyingType = T> + DataComponent>(entity: EntityView) -> T {
    entity.cloned::<&T>()
}
