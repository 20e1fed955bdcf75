//! An overlay that shows frame times, counts and entities, and scrubs through checkpoints.

#![forbid(unsafe_code)]
