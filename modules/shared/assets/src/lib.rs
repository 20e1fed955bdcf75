//! Typed asset handles, loaded on jobs.
