//! Random damage to a networked game's messages.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::collection::vec;
use warpweft_fuzz::messages::{Act, Outcome, check};
use warpweft_net::rollback::MatchStatus;

use crate::{check_series, decoded};

#[test]
fn undamaged_messages_are_all_accepted() {
    let (outcome, peers) = check(&vec![Act::Wait(23); 8]);
    assert_eq!(outcome, Outcome::Unnoticed);
    for state in peers.states {
        assert_eq!((state.status, state.refused_datagrams), (MatchStatus::Finished, 0));
    }
}

#[test]
fn damaged_messages_are_refused_or_harmless() {
    let (outcomes, kinds) = (RefCell::new(BTreeSet::new()), RefCell::new(BTreeSet::new()));
    check_series(256, vec(decoded(), 1..24), |acts: &Vec<Act>| {
        let (outcome, peers) = check(acts);
        outcomes.borrow_mut().insert(outcome);
        kinds.borrow_mut().extend((0..4).filter(|&kind| peers.damaged[kind]));
    });
    assert_eq!(outcomes.take(), [Outcome::Unnoticed, Outcome::Strikes, Outcome::Broken].into());
    assert_eq!(kinds.take(), [0, 1, 2, 3].into());
}
