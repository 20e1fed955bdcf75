//! How much a client may send, and how much of that may be bad.

use std::time::Duration;

use crate::Cadence;

pub(super) const MAX_STRIKES: u32 = 20;
/// How long a client may send nothing, or take no snapshot.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);

/// A client's record. From its hello on, its seat keeps this, so that resuming does not clear it.
pub(super) struct Conduct {
    pub(super) cadence: Cadence,
    pub(super) strikes: u32,
}

impl Conduct {
    /// A hundred messages a second, and as many at once as the longest stall can gather.
    pub(super) const CLEAN: Self =
        Self { cadence: Cadence::new(Duration::from_millis(10), PATIENCE), strikes: 0 };
}
