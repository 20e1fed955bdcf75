use crate::ecs::contenders::HECS;
use crate::harness::{Contender, Metric, Workload};

/// A library in this build, and how to set it up for a size.
pub(super) type Entry = (&'static str, fn(usize) -> Contender);

/// A workload of 100,000 entities on one thread. Of the `entries`, those in `against` count.
pub(super) fn new(
    name: &'static str,
    against: &'static [&'static str],
    entries: Vec<Entry>,
) -> Workload {
    Workload {
        name,
        metric: Metric::Time,
        size: 100_000,
        other_size: 10_000,
        tiny_size: 500,
        unit: "entity",
        units: |size| size,
        threads: 1,
        // More than once round a ring of checkpoints.
        settling_runs: 10,
        baseline: HECS,
        against,
        libraries: entries.iter().map(|&(library, _)| library).collect(),
        contender: Box::new(move |library, size| {
            let (_, contender) = entries.iter().find(|(name, _)| *name == library)?;
            Some(contender(size))
        }),
    }
}
