//! Random schedules.

use proptest::collection::vec;
use proptest::prelude::*;
use warpweft_fuzz::schedules::{Checker, Scenario};

use crate::{check_series, decoded};

#[test]
fn a_schedule_gives_the_same_world_on_two_threads_and_after_a_restore() {
    let scenarios = (decoded(), vec(decoded(), 0..=32))
        .prop_map(|(setting, scripts)| Scenario { setting, scripts });
    let checker = Checker::default();
    check_series(256, scenarios, |scenario| checker.check(scenario));
}
