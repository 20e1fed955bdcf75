//! bones_ecs: stores borrowed once a run.

use bones_ecs::entities::{Entities as Pool, Entity};
use bones_ecs::prelude::{CoreStage, HasSchema, ResMut, SystemStages, World};

use crate::ecs::components::*;
use crate::ecs::store::{Entities, Holds, combine};
use crate::ecs::{Job, kernels, scenarios};
use crate::harness::Contender;

pub(super) fn contender(job: Job, size: usize) -> Option<Contender> {
    let walked = || scenarios::walked::<World>(job, size);
    Some(match job {
        Job::Iterate | Job::IterateWide | Job::Fields => walk(walked(), kernels::advance),
        Job::Steer => walk(walked(), kernels::steer),
        Job::Spawn => scenarios::spawn(size, |world: &mut World, bodies| spawn(world, bodies)),
        Job::Despawn => scenarios::despawn(size, |world: &mut World, ids| despawn(world, ids)),
        Job::AddRemoveSparse => scenarios::add_remove(
            scenarios::bodies::<World>(size),
            |world, ids, value| {
                let mut buffs = world.component_mut::<Buff>();
                ids.iter().for_each(|&id| _ = buffs.insert(id, Buff(value)));
            },
            |world, ids| {
                let mut buffs = world.component_mut::<Buff>();
                ids.iter().for_each(|&id| _ = buffs.remove(id));
            },
        ),
        Job::QueryWide => query_wide(size),
        Job::ScheduleSerial => schedule(size),
        _ => return scenarios::one_by_one::<World>(job, size),
    })
}

/// Looks up the second store by entity, because a join copies bitsets of the largest world's size.
fn walk<A: HasSchema, B: HasSchema>(
    world: World,
    kernel: impl Fn(&mut A, &B) + 'static,
) -> Contender {
    scenarios::walk(world, move |world| {
        let (mut written, read) = (world.component_mut::<A>(), world.component::<B>());
        for id in world.resource::<Pool>().iter() {
            if let (Some(a), Some(b)) = (written.get_mut(id), read.get(id)) {
                kernel(a, b);
            }
        }
    })
}

fn spawn(world: &World, bodies: &[Body]) {
    let mut pool = world.resource_mut::<Pool>();
    let (mut positions, mut velocities) = (world.component_mut(), world.component_mut());
    let (mut healths, mut colors) = (world.component_mut(), world.component_mut());
    for &(position, velocity, health, color) in bodies {
        let id = pool.create();
        positions.insert(id, position);
        velocities.insert(id, velocity);
        healths.insert(id, health);
        colors.insert(id, color);
    }
}

fn despawn(world: &World, ids: &[Entity]) {
    let mut pool = world.resource_mut::<Pool>();
    ids.iter().for_each(|&id| pool.kill(id));
    drop(pool);
    // Killed entities keep their components until now.
    world.maintain();
}

fn query_wide(size: usize) -> Contender {
    scenarios::add_remove(
        scenarios::bodies::<World>(size),
        |world, _, value| {
            let (pool, velocities) = (world.resource::<Pool>(), world.component::<Velocity>());
            let mut shields = world.component_mut::<Shield>();
            for id in pool.iter().filter(|&id| velocities.get(id).is_some()) {
                shields.insert(id, Shield(value));
            }
        },
        |world, _| {
            let mut shields = world.component_mut::<Shield>();
            world.resource::<Pool>().iter().for_each(|id| _ = shields.remove(id));
        },
    )
}

fn schedule(size: usize) -> Contender {
    let mut world = World::new();
    each_counter!(C => world.insert_resource(C::default()).is_none());
    let mut stages = SystemStages::with_core_stages();
    for _ in 0..size / COUNTERS {
        each_counter!(C => {
            let system = |mut counter: ResMut<C>| kernels::bump(&mut counter.0);
            stages.add_system_to_stage(CoreStage::Update, system);
        });
    }
    Contender::new(
        world,
        move |world| stages.run(world),
        |world| combine(each_counter!(C => world.resource::<C>().0)),
    )
}

impl Entities for World {
    type Id = Entity;

    fn empty() -> Self {
        let world = Self::new();
        // Makes the stores, whose bitsets cost the same for any number of entities.
        spawn(&world, &[]);
        world
    }

    fn create_mover(&mut self, (position, velocity): Mover) -> Entity {
        let id = self.resource_mut::<Pool>().create();
        self.attach(id, position);
        self.attach(id, velocity);
        id
    }

    fn create_body(&mut self, (position, velocity, health, color): Body) -> Entity {
        let id = self.create_mover((position, velocity));
        self.attach(id, health);
        self.attach(id, color);
        id
    }

    fn destroy(&mut self, id: Entity) {
        despawn(self, &[id]);
    }

    fn ids(&mut self) -> Vec<Entity> {
        self.resource::<Pool>().all_cloned()
    }
}

impl<T: Part + HasSchema> Holds<T> for World {
    fn attach(&mut self, id: Entity, part: T) {
        self.component_mut::<T>().insert(id, part);
    }

    fn detach(&mut self, id: Entity) {
        self.component_mut::<T>().remove(id);
    }

    fn visit(&mut self, mut visitor: impl FnMut(Position, T)) {
        let (positions, parts) = (self.component::<Position>(), self.component::<T>());
        for id in self.resource::<Pool>().iter() {
            if let Some(part) = parts.get(id) {
                visitor(*positions.get(id).unwrap(), *part);
            }
        }
    }
}
