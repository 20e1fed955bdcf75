//! Random bytes and damaged snapshots.

use std::cell::RefCell;
use std::collections::BTreeSet;

use warpweft_fuzz::snapshots::{Checker, Fate, Gauge};

use crate::{check_series, decoded};

#[global_allocator]
static GAUGE: Gauge = Gauge;

#[test]
fn a_damaged_snapshot_is_refused_with_no_change_or_gives_a_sound_world() {
    let (checker, fates) = (Checker::default(), RefCell::new(BTreeSet::new()));
    check_series(2048, decoded(), |input| {
        let fate = checker.check(input);
        fates.borrow_mut().insert(fate);
    });
    assert_eq!(fates.take(), [Fate::Unread, Fate::Refused, Fate::Accepted].into());
}
