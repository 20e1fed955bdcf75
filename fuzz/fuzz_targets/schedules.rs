//! Runs whatever schedule the fuzzer's bytes decode to.

#![no_main]

use std::sync::LazyLock;

use warpweft_fuzz::schedules::{Checker, Scenario};

/// Starting threads would take longer than most scenarios do.
static CHECKER: LazyLock<Checker> = LazyLock::new(Checker::default);

libfuzzer_sys::fuzz_target!(|scenario: Scenario| CHECKER.check(&scenario));
