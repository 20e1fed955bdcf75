//! Benchmarks of Warpweft, alone and beside its peers.
//!
//! A [`Workload`](harness::Workload) says what work is done, and a library enters it with a
//! [`Contender`](harness::Contender). The `compare` binary runs all of a workload's contenders
//! side by side; `cargo bench` runs ours and the baseline under criterion.

pub mod draw;
pub mod ecs;
pub mod effects;
pub mod harness;
pub mod maps;
pub mod nav;
pub mod physics;
pub mod plants;
pub mod procgen;
pub mod rollback;
pub mod sky;
pub mod terrain;
pub mod ui;

/// Every workload that runs within one process, which is all but those of [`draw`].
pub fn workloads() -> Vec<harness::Workload> {
    let suites = [
        ecs::workloads,
        rollback::workloads,
        procgen::workloads,
        maps::workloads,
        nav::workloads,
        physics::workloads,
    ];
    suites.into_iter().flat_map(|suite| suite()).collect()
}
