//! The fuzzer's check, on a fixed series of random programs.

use arbitrary::Unstructured;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use warpweft_fuzz::{Checker, Operation, Program};

/// Each operation has bytes of its own, so that shrinking can drop one and leave the rest alone.
fn programs() -> impl Strategy<Value = Program> {
    let operation = any::<[u8; 64]>().no_shrink().prop_map(|bytes| {
        Unstructured::new(&bytes).arbitrary::<Operation>().expect("any bytes decode")
    });
    (any::<bool>(), vec(operation, 0..100))
        .prop_map(|(scheduled, operations)| Program { scheduled, operations })
}

#[test]
fn worlds_agree_with_the_model() {
    // `PROPTEST_CASES` and `PROPTEST_RNG_SEED` choose another series.
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = 128;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let checker = Checker::default();
    let mut runner = TestRunner::new(config);
    let outcome = runner.run(&programs(), |program| {
        checker.check(&program);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}\n{runner}");
    }
}
