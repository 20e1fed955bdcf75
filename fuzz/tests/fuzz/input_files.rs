//! Random bytes, and damaged recordings, keymaps and sheets' paths.

use std::cell::RefCell;
use std::collections::BTreeSet;

use warpweft_fuzz::input_files::{Format, Input};

use crate::{check_series, decoded};

#[test]
fn a_damaged_file_is_refused_or_can_be_used() {
    let fates = RefCell::new(BTreeSet::new());
    check_series(1024, decoded(), |input: &Input| {
        let is_accepted = input.check();
        fates.borrow_mut().insert((input.format, is_accepted));
    });
    let formats = [Format::Recording, Format::Keymap, Format::Binding, Format::Grid];
    let every_fate = formats.into_iter().flat_map(|format| [(format, false), (format, true)]);
    assert_eq!(fates.take(), every_fate.collect());
}
