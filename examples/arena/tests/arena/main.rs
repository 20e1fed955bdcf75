//! The arena's tests.

mod duel;
