//! Every Rust block of the README and the manual, as a test.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));

#[cfg(test)]
#[expect(dead_code, reason = "`main` opens a window")]
mod getting_started {
    include!(concat!(env!("OUT_DIR"), "/getting_started.rs"));
}
