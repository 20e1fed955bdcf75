//! Copying a whole world into a ring of 8 checkpoints, and back.
//!
//! Before each copy, untimed, the world takes a step: every component is written, 0.1% of the
//! entities are despawned at random, and as many are spawned. So no column can be skipped, and no
//! two checkpoints have the same rows, handles or free ids. Handles must work after a restore.

#[cfg(feature = "peers")]
mod bones;
mod floor;
mod hecs;
mod hecs_by_hand;
mod ring;
#[cfg(feature = "peers")]
mod shipyard;
mod warpweft;

use self::ring::Rewind;
use super::workload::{self, Entry};
use crate::ecs::contenders::{BONES, FLOOR, HECS, SHIPYARD};
use crate::harness::{OURS, Workload};

/// Which way the timed copy goes.
#[derive(Clone, Copy)]
pub(super) enum Job {
    /// Timed: saving the world over the oldest checkpoint.
    Save,
    /// Timed: restoring the next checkpoint of the ring, which stays as it is.
    Restore,
}

pub(super) fn workload(name: &'static str, job: Job) -> Workload {
    let entries = vec![
        entry::<warpweft_ecs::World>(OURS, job),
        entry::<::hecs::World>(HECS, job),
        #[cfg(feature = "peers")]
        entry::<::shipyard::World>(SHIPYARD, job),
        #[cfg(feature = "peers")]
        entry::<bones_ecs::World>(BONES, job),
        entry::<hecs_by_hand::FixedWorld>("floor_hecs_by_hand", job),
        entry::<floor::Rows>(FLOOR, job),
    ];
    workload::new(name, &[HECS, SHIPYARD, BONES], entries)
}

fn entry<W: Rewind>(library: &'static str, job: Job) -> Entry {
    match job {
        Job::Save => (library, ring::save::<W>),
        Job::Restore => (library, ring::restore::<W>),
    }
}
