//! Each job's set-up, untimed step and checksum, for any library. A contender adds the timed part.

use super::Job;
use super::components::*;
use super::inputs::{self, Command, Extras};
use super::store::{Entities, Holds, combine};
use crate::harness::Contender;

/// A world of `size` movers, and their ids.
pub fn movers<W: Entities>(size: usize) -> (W, Vec<W::Id>) {
    let mut world = W::empty();
    let ids = (0..size).map(|index| world.create_mover(inputs::mover(index))).collect();
    (world, ids)
}

/// A world of `size` bodies, and their ids.
pub fn bodies<W: Entities>(size: usize) -> (W, Vec<W::Id>) {
    let mut world = W::empty();
    let ids = (0..size).map(|index| world.create_body(inputs::body(index))).collect();
    (world, ids)
}

/// The world that a job walks: movers, with the tags or matrices that the job calls for.
pub fn walked<W: Store>(job: Job, size: usize) -> W {
    let (mut world, ids) = movers::<W>(size);
    match job {
        Job::Fragmented => {
            for (index, &id) in ids.iter().enumerate() {
                let table = index / inputs::FRAGMENT_ROWS;
                macro_rules! tag {
                    ($($bit:literal $tag:ident)*) => {
                        $(if table >> $bit & 1 == 1 { world.attach(id, $tag) })*
                    };
                }
                tag!(0 Tag0 1 Tag1 2 Tag2 3 Tag3 4 Tag4 5 Tag5 6 Tag6 7 Tag7 8 Tag8 9 Tag9);
            }
        }
        Job::MixedJoin => {
            for index in inputs::scattered(size, inputs::MARKED_ONE_IN) {
                world.attach(ids[index], Marked);
            }
        }
        Job::ParallelHeavy => {
            for (index, &id) in ids.iter().enumerate() {
                world.attach(id, inputs::matrix(index));
            }
        }
        _ => {}
    }
    world
}

/// Any job whose run is one walk over a world from [`walked`].
pub fn walk<W: Store>(world: W, run: impl FnMut(&mut W) + 'static) -> Contender {
    Contender::new(world, run, W::checksum)
}

/// The jobs that need nothing but the calls of [`Entities`] and [`Holds`], or `None` for another.
pub fn one_by_one<W: Store>(job: Job, size: usize) -> Option<Contender> {
    Some(match job {
        Job::Spawn => spawn(size, |world: &mut W, bodies| {
            for &body in bodies {
                world.create_body(body);
            }
        }),
        Job::Despawn => despawn(size, |world: &mut W, ids| {
            for &id in ids {
                world.destroy(id);
            }
        }),
        Job::AddRemoveTable => attach_detach::<W, _>(size, Shield),
        Job::AddRemoveSparse => attach_detach::<W, _>(size, Buff),
        Job::Memory => Contender::new(
            None,
            move |world| *world = Some(bodies::<W>(size).0),
            |world| world.as_mut().map_or(0, W::checksum),
        ),
        _ => return None,
    })
}

fn attach_detach<W: Store + Holds<T>, T: 'static>(
    size: usize,
    part: impl Fn(u32) -> T + 'static,
) -> Contender {
    add_remove(
        bodies::<W>(size),
        move |world, ids, value| ids.iter().for_each(|&id| world.attach(id, part(value))),
        |world, ids| ids.iter().for_each(|&id| Holds::<T>::detach(world, id)),
    )
}

/// [`Job::Spawn`]: `run` spawns each of the bodies.
pub fn spawn<W: Store>(size: usize, mut run: impl FnMut(&mut W, &[Body]) + 'static) -> Contender {
    let bodies = inputs::bodies(size);
    Contender::prepared(W::empty(), renew, move |world| run(world, &bodies), W::checksum)
}

/// [`Job::SpawnBatch`]: `input` arranges the bodies, untimed, and `run` spawns them.
///
/// Whatever `run` leaves of the input is dropped untimed.
pub fn spawn_batch<W: Store, I: 'static>(
    size: usize,
    mut input: impl FnMut(&[Body]) -> I + 'static,
    mut run: impl FnMut(&mut W, &mut I) + 'static,
) -> Contender {
    let bodies = inputs::bodies(size);
    Contender::prepared(
        (W::empty(), input(&bodies)),
        move |(world, batch)| {
            renew(world);
            *batch = input(&bodies);
        },
        move |(world, batch)| run(world, batch),
        |(world, _)| world.checksum(),
    )
}

/// The input of a batch as columns.
pub fn columns(bodies: &[Body]) -> Columns {
    bodies.iter().copied().collect()
}

fn renew<W: Entities>(world: &mut W) {
    *world = W::empty();
}

/// [`Job::Despawn`]: `run` despawns each of the entities.
pub fn despawn<W: Store>(
    size: usize,
    mut run: impl FnMut(&mut W, &[W::Id]) + 'static,
) -> Contender {
    Contender::prepared(
        (W::empty(), Vec::new()),
        move |state| *state = bodies(size),
        move |(world, ids)| run(world, ids),
        |(world, _)| world.checksum(),
    )
}

/// Any job that adds a component to a world from [`bodies`] and removes it again.
///
/// `add` is given the number to put in the component.
pub fn add_remove<W: Store>(
    (world, ids): (W, Vec<W::Id>),
    add: impl FnMut(&mut W, &[W::Id], u32) + 'static,
    remove: impl FnMut(&mut W, &[W::Id]) + 'static,
) -> Contender {
    Contender::prepared(
        (add, remove, world, ids, 0_u32),
        |(_, _, world, ..)| world.tidy(),
        |(add, remove, world, ids, runs)| {
            *runs = runs.wrapping_add(1);
            add(world, ids, *runs);
            remove(world, ids);
        },
        // A run leaves no trace, so this repeats it and looks at the world halfway too.
        |(add, remove, world, ids, runs)| {
            let without = world.checksum();
            add(world, ids, *runs);
            let with = world.checksum();
            remove(world, ids);
            combine([without, with])
        },
    )
}

/// [`Job::CommandsMixed`]: `run` queues the commands in order, and flushes.
pub fn commands_mixed<W: Store>(
    size: usize,
    mut run: impl FnMut(&mut W, &[Command<W::Id>]) + 'static,
) -> Contender {
    Contender::prepared(
        (W::empty(), Vec::new()),
        move |(world, script)| {
            for id in world.ids() {
                world.destroy(id);
            }
            let ids: Vec<_> = (0..size).map(|index| create_with_extras(world, index)).collect();
            world.tidy();
            script.clear();
            script.extend(inputs::script(&ids));
        },
        move |(world, script)| run(world, script),
        |(world, _)| world.checksum(),
    )
}

fn create_with_extras<W: Store>(world: &mut W, index: usize) -> W::Id {
    let id = world.create_body(inputs::body(index));
    let extras = Extras::of(index);
    if extras.tag0 {
        world.attach(id, Tag0);
    }
    if extras.tag1 {
        world.attach(id, Tag1);
    }
    if let Some(shield) = extras.shield {
        world.attach(id, Shield(shield));
    }
    id
}

/// [`Job::RandomGet`] on a world from [`movers`]: `run` folds `add_position`, from 0, over the ids.
pub fn random_get<W: Entities>(
    (world, ids): (W, Vec<W::Id>),
    mut run: impl FnMut(&mut W, &[W::Id]) -> u64 + 'static,
) -> Contender {
    let ids: Vec<_> = inputs::shuffled(ids.len()).into_iter().map(|index| ids[index]).collect();
    Contender::new(
        (world, 0_u64),
        move |(world, sum)| *sum = sum.wrapping_add(run(world, &ids)),
        |(_, sum)| *sum,
    )
}

/// [`Job::ChangedClustered`] or [`Job::ChangedScattered`], on a world from [`bodies`].
///
/// `write` sets one entity's health, untimed. `scan` folds `add_health`, from 0, over the healths
/// written since its last call. It is called once beforehand, and that answer is ignored.
pub fn changed<W: Entities>(
    job: Job,
    (mut world, ids): (W, Vec<W::Id>),
    mut write: impl FnMut(&mut W, W::Id, Health) + 'static,
    mut scan: impl FnMut(&mut W) -> u64 + 'static,
) -> Contender {
    let pick = if job == Job::ChangedClustered { inputs::clustered } else { inputs::scattered };
    let written = pick(ids.len(), 100);
    let mut runs = 0_i32;
    scan(&mut world);
    Contender::prepared(
        (world, 0_u64),
        move |(world, _)| {
            runs = runs.wrapping_add(1);
            for &index in &written {
                let health = (inputs::FULL_HEALTH + index as i32).wrapping_add(runs);
                write(world, ids[index], Health(health));
            }
        },
        move |(world, sum)| *sum = sum.wrapping_add(scan(world)),
        |(_, sum)| *sum,
    )
}
