//! Every Rust block of the README and the manual, as a test.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
