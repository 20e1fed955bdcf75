//! The tests of `warpweft-net`, a file for each part.

mod client;
mod codec;
mod fixtures;
mod host;
mod limits;
mod link;
mod movement;
mod native;
mod play;
mod rest;
mod rollback;
mod room;
mod smoothing;
