use super::contenders::{BEVY, BONES, FLECS, FLOOR, HECS, LIBRARIES, SHIPYARD, SKY, SPARSEY};
use super::frame_rules::LIFESPAN;
use super::inputs::MARKED_ONE_IN;
use crate::harness::{Metric, OURS, Workload};

/// What a workload asks of a library. Only what is called timed is timed.
///
/// A *mover* has a `Position` and a `Velocity`, of two `f32` each. A *body* has `Health` and
/// `Color` too, 36 bytes in all. Queries may be built once, beforehand. No library pays for change
/// tracking where it can be turned off and the job does not need it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Timed: one walk that applies `advance` to `size` movers. Ours uses plain `for_each`, and a
    /// peer its fastest walk.
    Iterate,
    /// As `Iterate`, but everyone uses a `for` loop over the rows.
    IterateForLoop,
    /// As `Iterate`, but ours uses `for_each_wide`.
    IterateWide,
    /// As `IterateWide`, but ours stores each of the four numbers as a field component.
    Fields,
    /// As `IterateWide`, with `steer`: a square root, a division and a branch an entity.
    Steer,
    /// As `IterateWide`, on movers that ten tags split into tables of 100 rows.
    Fragmented,
    /// Timed: one walk that applies `advance` to the random tenth of `size` movers that have the
    /// sparse tag `Marked`. The tags do not change between runs.
    MixedJoin,
    /// Timed: spawning `size` bodies, a call each, in a new world with nothing reserved. Making
    /// and dropping the world are not.
    Spawn,
    /// As `Spawn`, in one call. The input is made untimed, in the form that the library likes best.
    SpawnBatch,
    /// Timed: despawning all `size` bodies of a new world, a call each, in the order of spawning.
    Despawn,
    /// Timed: inserting the table component `Shield` on each of `size` bodies, a call each in the
    /// order of spawning, and then removing it likewise. The world is kept between runs.
    AddRemoveTable,
    /// As `AddRemoveTable`, with `Buff`, which is sparse wherever a library has such storage.
    AddRemoveSparse,
    /// As `AddRemoveTable`, deferred. Timed: queueing a command an entity, a flush, queueing the
    /// removals, and a second flush.
    CommandsRuns,
    /// Timed: queueing a script of `size` commands, and one flush. It interleaves spawns, inserts,
    /// removes and despawns at random, a quarter each, on `size` bodies in 8 tables, and names no
    /// entity twice. The world is kept between runs, and is emptied and refilled untimed.
    CommandsMixed,
    /// Timed: finding all that have a `Velocity` (all `size` bodies) and giving each the same
    /// `Shield`, then removing `Shield` from all that have it, by the library's best means.
    QueryWide,
    /// Timed: reading the `Position` of each of `size` movers by its handle, in random order.
    RandomGet,
    /// Timed: one scan that adds up the `Health` written since the last scan. Before it, untimed,
    /// 1% of `size` bodies get a new value, in one stretch of rows.
    ChangedClustered,
    /// As `ChangedClustered`, with a random 1%.
    ChangedScattered,
    /// Timed: a schedule in which one system sends `size` events of 8 bytes, from an iterator if
    /// it likes, and two systems each add them all up; and the upkeep of the buffers.
    Events,
    /// Timed: one run of a schedule of `size` systems, on one thread. System `i` applies `bump` to
    /// the resource `Counter{i % 10}`, and no order is asked for.
    ScheduleSerial,
    /// As `ScheduleSerial`, with the library's parallel executor on two threads.
    ScheduleParallel,
    /// Timed: one parallel walk on two threads that applies `churn`, five inversions, to the 4 by 4
    /// `Matrix` of `size` movers.
    ParallelHeavy,
    /// Timed: one frame of the game in [`frame_rules`](super::frame_rules), with `size` entities.
    Frame,
    /// Not timed: the live heap bytes of a new world once `size` bodies are spawned one by one.
    Memory,
}

const ALL: &[&str] = &[HECS, SKY, BEVY, SHIPYARD, SPARSEY, FLECS, BONES];
const TABLES: &[&str] = &[HECS, SKY, BEVY, FLECS];
/// bones_ecs has neither a batch spawn nor threads.
const ALL_BUT_BONES: &[&str] = &[HECS, SKY, BEVY, SHIPYARD, SPARSEY, FLECS];
/// flecs allocates with C's `malloc`, which the counting allocator does not see.
const ALL_BUT_FLECS: &[&str] = &[HECS, SKY, BEVY, SHIPYARD, SPARSEY, BONES];
/// flecs knows only which tables changed, and the others nothing.
const ROW_TRACKERS: &[&str] = &[HECS, BEVY, SHIPYARD];
const SCHEDULERS: &[&str] = &[SKY, BEVY, SHIPYARD, FLECS, BONES];
const PARALLEL_SCHEDULERS: &[&str] = &[SKY, BEVY, SHIPYARD, FLECS];

/// The name, the job, the target's size, a second size, and the peers that count.
#[rustfmt::skip]
const WORKLOADS: &[(&str, Job, usize, usize, &[&str])] = &[
    ("ecs/iterate_10k",          Job::Iterate,             10_000,   1_000, ALL),
    ("ecs/iterate_1m",           Job::Iterate,          1_000_000, 100_000, ALL),
    ("ecs/iterate_for_loop_50k", Job::IterateForLoop,      50_000,   1_000, &[HECS, BEVY]),
    ("ecs/iterate_wide_50k",     Job::IterateWide,         50_000,   1_000, ALL),
    ("ecs/fields_10k",           Job::Fields,              10_000,   1_000, ALL),
    ("ecs/fields_50k",           Job::Fields,              50_000,   5_000, ALL),
    ("ecs/fields_200k",          Job::Fields,             200_000,  20_000, ALL),
    ("ecs/steer_wide_200k",      Job::Steer,              200_000,  10_000, ALL),
    ("ecs/fragmented_1000x100",  Job::Fragmented,         100_000,  10_000, TABLES),
    ("ecs/mixed_join_100k",      Job::MixedJoin,          100_000,  10_000, &[BEVY, FLECS]),
    ("ecs/spawn",                Job::Spawn,               10_000, 100_000, ALL),
    ("ecs/spawn_batch",          Job::SpawnBatch,          10_000, 100_000, ALL_BUT_BONES),
    ("ecs/despawn",              Job::Despawn,             10_000, 100_000, ALL),
    ("ecs/add_remove_table",     Job::AddRemoveTable,      10_000, 100_000, TABLES),
    ("ecs/add_remove_sparse",    Job::AddRemoveSparse,     10_000, 100_000, ALL),
    ("ecs/commands_runs",        Job::CommandsRuns,        10_000, 100_000, TABLES),
    ("ecs/commands_mixed",       Job::CommandsMixed,       10_000,   1_000, TABLES),
    ("ecs/query_wide",           Job::QueryWide,           10_000, 100_000, ALL),
    ("ecs/random_get",           Job::RandomGet,          100_000,  10_000, TABLES),
    ("ecs/changed_clustered",    Job::ChangedClustered,   100_000,  10_000, ROW_TRACKERS),
    ("ecs/changed_scattered",    Job::ChangedScattered,   100_000,  10_000, ROW_TRACKERS),
    ("ecs/events",               Job::Events,             100_000,   1_000, &[BEVY]),
    ("ecs/schedule_1_thread",    Job::ScheduleSerial,         100,      10, SCHEDULERS),
    ("ecs/schedule_2_threads",   Job::ScheduleParallel,       100,      10, PARALLEL_SCHEDULERS),
    ("ecs/parallel_heavy",       Job::ParallelHeavy,       50_000,   5_000, ALL_BUT_BONES),
    ("ecs/frame",                Job::Frame,              100_000,  10_000, &[HECS, SKY, BEVY]),
    ("ecs/memory_1m",            Job::Memory,           1_000_000,  10_000, ALL_BUT_FLECS),
];

/// The workloads of this suite.
pub fn workloads() -> Vec<Workload> {
    WORKLOADS.iter().map(workload).collect()
}

fn workload(
    &(name, job, size, other_size, against): &(&'static str, Job, usize, usize, &'static [&str]),
) -> Workload {
    let enters =
        |library: &&str| [OURS, HECS, FLOOR].contains(library) || against.contains(library);
    Workload {
        name,
        metric: if job == Job::Memory { Metric::Heap } else { Metric::Time },
        size,
        other_size,
        tiny_size: size.min(500),
        unit: match job {
            Job::MixedJoin => "match",
            Job::CommandsMixed => "command",
            Job::Events => "event",
            Job::ScheduleSerial | Job::ScheduleParallel => "system",
            _ => "entity",
        },
        units: match job {
            Job::MixedJoin => |size| size / MARKED_ONE_IN,
            _ => |size| size,
        },
        threads: if matches!(job, Job::ScheduleParallel | Job::ParallelHeavy) { 2 } else { 1 },
        // A frame has settled when the whole first population has been replaced.
        settling_runs: if job == Job::Frame { LIFESPAN as u64 + 10 } else { 3 },
        baseline: HECS,
        against,
        libraries: LIBRARIES.iter().map(|&(library, _)| library).filter(enters).collect(),
        contender: Box::new(move |library, size| {
            let (_, contender) = LIBRARIES.iter().find(|(name, _)| *name == library)?;
            contender(job, size)
        }),
    }
}
