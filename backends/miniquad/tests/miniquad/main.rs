//! Tests of the miniquad backend. Those that need GL or an X server are ignored by default.

#![cfg(target_os = "linux")]

mod desktop;
mod mistakes;
mod offscreen;
mod window;
