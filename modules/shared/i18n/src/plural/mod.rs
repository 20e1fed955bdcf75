//! Which form a count takes.

mod cldr;
mod formula;

pub(crate) use cldr::Cldr;
pub(crate) use formula::Formula;

/// A negative count takes the form of its size.
fn size_of(count: i128) -> u64 {
    count.unsigned_abs().try_into().unwrap_or(u64::MAX)
}
