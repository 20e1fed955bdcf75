//! The `ecs/` suite.
//!
//! [`Job`] defines each workload. The modules here hold all that does not depend on a library, so
//! that every contender does the same work on the same data; `contenders` holds the rest.

pub mod components;
pub(crate) mod contenders;
pub mod frame_rules;
pub mod inputs;
pub mod kernels;
pub mod scenarios;
pub mod store;
mod workloads;

pub use workloads::{Job, workloads};
