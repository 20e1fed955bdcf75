//! Feeds the snapshot reader whatever the fuzzer's bytes decode to.

#![no_main]

use std::sync::LazyLock;

use warpweft_fuzz::snapshots::{Checker, Gauge, Input};

#[global_allocator]
static GAUGE: Gauge = Gauge;

/// Writing the valid snapshots would take longer than most inputs do.
static CHECKER: LazyLock<Checker> = LazyLock::new(Checker::default);

libfuzzer_sys::fuzz_target!(|input: Input| {
    CHECKER.check(&input);
});
