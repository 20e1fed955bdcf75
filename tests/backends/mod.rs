//! The tests that every backend with a window must pass. Its own test program includes this module,
//! and names the backend `Subject`.

pub(crate) mod desktop;
pub(crate) mod offscreen;
mod window;
