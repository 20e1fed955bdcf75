//! The game through its library, and the command as a user runs it.

#![forbid(unsafe_code)]

mod command;
mod overlay;
mod pictures;
mod simulation;
