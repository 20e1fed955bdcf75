//! A two-player rollback match.

mod flags;

use std::process::ExitCode;

use example_harness::{CountingAllocator, Flags};

pub use flags::DuelFlags;

/// Plays a duel, with `delay_ms` added to the link in each direction.
pub fn run(
    duel: DuelFlags,
    delay_ms: Option<u32>,
    flags: Flags,
    allocator: &'static CountingAllocator,
) -> ExitCode {
    let _ = (duel, delay_ms, flags, allocator);
    ExitCode::FAILURE
}
