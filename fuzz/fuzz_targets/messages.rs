//! Damages the messages between the ends of a networked game.

#![no_main]

use warpweft_fuzz::messages::{Act, check};

libfuzzer_sys::fuzz_target!(|acts: Vec<Act>| {
    check(&acts);
});
