//! The arena's tests.

mod command;
mod duel;
mod pictures;
mod play;
mod python;
mod rules;
mod sitting;
mod table;
mod touch;
