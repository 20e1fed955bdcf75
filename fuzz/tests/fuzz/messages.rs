//! Random damage to a networked game's messages.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::collection::vec;
use warpweft_fuzz::messages::{Act, Outcome, check};

use crate::{check_series, decoded};

#[test]
fn damaged_messages_are_refused_or_harmless() {
    assert_eq!(check(&vec![Act::Wait(23); 8]), Outcome::Unnoticed);
    let outcomes = RefCell::new(BTreeSet::new());
    check_series(256, vec(decoded(), 1..24), |acts: &Vec<Act>| {
        outcomes.borrow_mut().insert(check(acts));
    });
    assert_eq!(outcomes.take(), [Outcome::Unnoticed, Outcome::Strikes, Outcome::Broken].into());
}
