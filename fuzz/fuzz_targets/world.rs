//! Runs whatever program the fuzzer's bytes decode to.

#![no_main]

use std::sync::LazyLock;

use warpweft_fuzz::{Checker, Program};

/// Starting threads would take longer than most programs do.
static CHECKER: LazyLock<Checker> = LazyLock::new(Checker::default);

libfuzzer_sys::fuzz_target!(|program: Program| CHECKER.check(&program));
