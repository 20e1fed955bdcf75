//! The ECS through its public API, a module a topic.
//!
//! The topics that storage bears on are loaded twice, as `table` and as `sparse`. Their components
//! come from `stored` or from `components!`, and have the storage of the module around them.

#![cfg(all(feature = "derive", feature = "parallel"))]
#![allow(clippy::duplicate_mod, reason = "each test runs over both kinds of storage")]

mod bus;
mod checksums;
mod column_buffers;
mod compile_fail;
mod context;
mod derived_handling;
mod derives;
mod entities;
mod errors;
mod events;
mod field_components;
mod fixtures;
mod found_by_fuzzing;
mod guard;
mod hierarchy_size;
mod joins;
mod limits;
mod parallel;
mod presentation;
mod replay;
mod resources;
mod schedule;
#[cfg(feature = "serde")]
mod snapshots;
mod states;
mod statistics;
mod sync_test;
mod systems;
mod times;

#[path = "."]
mod table {
    type Kind = warpweft_ecs::InTable;

    macro_rules! components {
        ($($item:item)*) => { $(#[derive(Component)] $item)* };
    }

    mod bundles;
    mod change_tracking;
    mod checkpoints;
    mod commands;
    mod disabled;
    mod faults;
    mod further_walks;
    mod observers;
    mod prefabs;
    mod queries;
    mod query_wide;
    mod relations;
    mod removals;
    mod required;
    mod runtime;
    mod storage;
    #[path = "fixtures/stored.rs"]
    mod stored;
    mod subtrees;
    mod walks;
}

#[path = "."]
mod sparse {
    type Kind = warpweft_ecs::InSparseSet;

    macro_rules! components {
        ($($item:item)*) => { $(#[derive(Component)] #[component(sparse)] $item)* };
    }

    mod bundles;
    mod change_tracking;
    mod checkpoints;
    mod commands;
    mod disabled;
    mod faults;
    mod further_walks;
    mod observers;
    mod prefabs;
    mod queries;
    mod query_wide;
    mod relations;
    mod removals;
    mod required;
    mod runtime;
    mod storage;
    #[path = "fixtures/stored.rs"]
    mod stored;
    mod subtrees;
    mod walks;
}
