//! Tests of the headless backend.

mod audio;
mod gpu;
mod network;
mod platform;
mod storage;
