//! Tests of the miniquad backend. Those that need GL or an X server are ignored by default.

#![cfg(target_os = "linux")]

mod clipboard;
mod gl;
mod mistakes;
#[path = "../../../../tests/backends/mod.rs"]
mod shared;

use warpweft_miniquad::Miniquad as Subject;
