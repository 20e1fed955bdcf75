//! The public API, a module a topic.

mod autotile;
mod collision;
