//! The fuzz targets' checks, on fixed series of random inputs.

mod input_files;
mod messages;
mod readers;
mod schedules;
mod snapshots;
mod world;

use std::fmt::Debug;

use arbitrary::{Arbitrary, Unstructured};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A value with bytes of its own, so that shrinking can drop it from a list and leave the rest alone.
fn decoded<T: for<'a> Arbitrary<'a> + Debug>() -> impl Strategy<Value = T> {
    let decode = |bytes: [u8; 64]| Unstructured::new(&bytes).arbitrary().expect("any bytes decode");
    any::<[u8; 64]>().no_shrink().prop_map(decode)
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` choose another series.
fn check_series<T: Debug>(cases: u32, inputs: impl Strategy<Value = T>, check: impl Fn(&T)) {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let mut runner = TestRunner::new(config);
    let outcome = runner.run(&inputs, |input| {
        check(&input);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}\n{runner}");
    }
}
