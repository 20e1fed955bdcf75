//! Random programs of operations.

use proptest::collection::vec;
use proptest::prelude::*;
use warpweft_fuzz::{Checker, Program};

use crate::{check_series, decoded};

#[test]
fn worlds_agree_with_the_model() {
    let programs = (any::<bool>(), vec(decoded(), 0..100))
        .prop_map(|(scheduled, operations)| Program { scheduled, operations });
    let checker = Checker::default();
    check_series(128, programs, |program| checker.check(program));
}
