//! Aseprite's own files, each written by the test that reads it.

mod blending;
mod faults;
mod loading;
mod notes;
mod painting;
pub(crate) mod samples;
pub(crate) mod writer;
