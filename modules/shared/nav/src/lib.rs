//! Paths, distances and sight on grids.

#![forbid(unsafe_code)]
