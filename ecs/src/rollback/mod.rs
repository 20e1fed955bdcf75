//! Going back to an earlier world, and telling whether two worlds are the same.

mod checkpoint;
mod checksum;
mod coverage;
mod digest;
mod steps;
mod sync_test;

use alloc::{sync::Arc, vec::Vec};

pub use checkpoint::{Checkpoint, Restored};
pub use coverage::Unhashed;
pub use digest::{Difference, Digest};
pub use sync_test::SyncTest;

use crate::entity::Turnover;
use crate::support::Watch;

/// What a world keeps about its checkpoints.
#[derive(Default)]
pub(crate) struct History {
    /// The step of each scoped checkpoint.
    scoped: Vec<(Watch, u64)>,
    /// The lists of the latest restore, which the next reuses if the host has let them go.
    turnover: Arc<Turnover>,
}
