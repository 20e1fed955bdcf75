//! The ECS through its public API, a module a topic.
//!
//! The topics that storage bears on are loaded twice, as `table` and as `sparse`. Their components
//! come from `stored`, which gives them the `Kind` of the module around it.

#![cfg(all(feature = "derive", feature = "parallel"))]
#![allow(clippy::duplicate_mod, reason = "each test runs over both kinds of storage")]

mod column_buffers;
mod compile_fail;
mod context;
mod derives;
mod entities;
mod errors;
mod events;
mod field_components;
mod fixtures;
mod guard;
mod joins;
mod limits;
mod parallel;
mod resources;
mod schedule;
mod statistics;
mod systems;
mod times;

#[path = "."]
mod table {
    type Kind = warpweft_ecs::InTable;

    mod bundles;
    mod change_tracking;
    mod commands;
    mod faults;
    mod further_walks;
    mod queries;
    mod query_wide;
    mod storage;
    #[path = "fixtures/stored.rs"]
    mod stored;
    mod walks;
}

#[path = "."]
mod sparse {
    type Kind = warpweft_ecs::InSparseSet;

    mod bundles;
    mod change_tracking;
    mod commands;
    mod faults;
    mod further_walks;
    mod queries;
    mod query_wide;
    mod storage;
    #[path = "fixtures/stored.rs"]
    mod stored;
    mod walks;
}
