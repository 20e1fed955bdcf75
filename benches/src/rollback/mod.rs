//! The `rollback/` suite: checkpoints, snapshots and the hierarchy.
//!
//! Each of the three says what its work is, and holds its contenders. Components and library names
//! are those of the [`ecs`](crate::ecs) suite.

mod checkpoints;
mod hierarchy;
mod population;
mod snapshots;
mod workload;

use crate::harness::Workload;

/// The workloads of this suite.
pub fn workloads() -> Vec<Workload> {
    vec![
        checkpoints::workload("rollback/save", checkpoints::Job::Save),
        checkpoints::workload("rollback/restore", checkpoints::Job::Restore),
        snapshots::workload("rollback/snapshot_bytes"),
        hierarchy::workload("rollback/hierarchy"),
    ]
}
