//! The tests of `warpweft-net`, a file for each part.

mod client;
mod codec;
mod fixtures;
mod host;
mod link;
mod movement;
mod play;
mod rest;
mod rollback;
mod room;
mod smoothing;
