//! Statically typed `Vec` code with no entities. It is a physical limit for walks and copies only.

use crate::ecs::components::*;
use crate::ecs::store::{Checksum, combine};
use crate::ecs::{Job, inputs, kernels, scenarios};
use crate::harness::Contender;

pub(super) fn contender(job: Job, size: usize) -> Option<Contender> {
    Some(match job {
        Job::Iterate | Job::IterateForLoop => walk(size, |positions, velocities| {
            kernels::zip(positions, velocities, kernels::advance)
        }),
        Job::IterateWide | Job::Fields => {
            walk(size, |positions, velocities| zip_wide(positions, velocities, kernels::advance))
        }
        Job::Steer => {
            walk(size, |positions, velocities| zip_wide(velocities, positions, kernels::steer))
        }
        Job::Spawn => fill(size, |columns, bodies, _| {
            for &(position, velocity, health, color) in bodies {
                columns.0.push(position);
                columns.1.push(velocity);
                columns.2.push(health);
                columns.3.push(color);
            }
        }),
        Job::SpawnBatch => fill(size, |columns, _, source| columns.clone_from(source)),
        Job::Despawn => despawn(size),
        Job::RandomGet => random_get(size),
        Job::ScheduleSerial => schedule(size),
        Job::Memory => Contender::new(
            Columns::default(),
            move |columns| *columns = scenarios::columns(&inputs::bodies(size)),
            checksum,
        ),
        _ => return None,
    })
}

fn walk(size: usize, run: impl Fn(&mut [Position], &mut [Velocity]) + 'static) -> Contender {
    let (positions, velocities) = (0..size).map(inputs::mover).unzip();
    let columns = (positions, velocities, Vec::new(), Vec::new());
    Contender::new(columns, move |columns| run(&mut columns.0, &mut columns.1), checksum)
}

/// [`kernels::zip`], with AVX2 where the processor has it.
fn zip_wide<A, B>(written: &mut [A], read: &[B], kernel: impl Fn(&mut A, &B)) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn avx2<A, B>(written: &mut [A], read: &[B], kernel: impl Fn(&mut A, &B)) {
            written.iter_mut().zip(read).for_each(|(a, b)| kernel(a, b));
        }
        // SAFETY: the processor has AVX2.
        return unsafe { avx2(written, read, kernel) };
    }
    kernels::zip(written, read, kernel);
}

/// `run` fills new columns from the bodies, which it is given as rows and as columns.
fn fill(size: usize, run: impl Fn(&mut Columns, &[Body], &Columns) + 'static) -> Contender {
    let bodies = inputs::bodies(size);
    let source = scenarios::columns(&bodies);
    Contender::prepared(
        Columns::default(),
        |columns| *columns = Columns::default(),
        move |columns| run(columns, &bodies, &source),
        checksum,
    )
}

fn despawn(size: usize) -> Contender {
    let source = scenarios::columns(&inputs::bodies(size));
    Contender::prepared(
        Columns::default(),
        move |columns| columns.clone_from(&source),
        move |columns| {
            for index in 0..size {
                // Those of the second half have been swapped into the holes of the first.
                let row = index.min(size - 1 - index);
                columns.0.swap_remove(row);
                columns.1.swap_remove(row);
                columns.2.swap_remove(row);
                columns.3.swap_remove(row);
            }
        },
        checksum,
    )
}

fn random_get(size: usize) -> Contender {
    let positions: Vec<_> = (0..size).map(|index| inputs::mover(index).0).collect();
    let rows = inputs::shuffled(size);
    Contender::new(
        0,
        move |sum| *sum = rows.iter().map(|&row| &positions[row]).fold(*sum, kernels::add_position),
        |sum| *sum,
    )
}

fn schedule(size: usize) -> Contender {
    let systems: Vec<Box<dyn Fn(&mut [u64; COUNTERS])>> = (0..size)
        .map(|index| index % COUNTERS)
        .map(|own| Box::new(move |all: &mut [u64; COUNTERS]| kernels::bump(&mut all[own])) as _)
        .collect();
    Contender::new(
        [0; COUNTERS],
        move |counters| systems.iter().for_each(|system| system(counters)),
        |counters| combine(*counters),
    )
}

fn checksum((positions, velocities, healths, colors): &mut Columns) -> u64 {
    let mut sum = Checksum::default();
    positions.iter().zip(velocities).for_each(|(position, part)| sum.add(*position, *part));
    positions.iter().zip(healths).for_each(|(position, part)| sum.add(*position, *part));
    positions.iter().zip(colors).for_each(|(position, part)| sum.add(*position, *part));
    sum.finish()
}
