//! Checks the ECS against a model, on programs decoded from bytes.
//!
//! A [`Checker`] runs a [`Program`] on two real worlds, one of them threaded, and on a model that
//! predicts every id, row, change mark, event, failure and drop. `docs/fuzzing.md` has the commands.
//!
//! | Module | Job |
//! |---|---|
//! | `language` | the operations, and how bytes become them |
//! | `catalog` | the components, bundles and queries that operations choose from |
//! | `subject` | making an operation on a real world |
//! | `model` | predicting what it does |
//! | `peer` | hecs, as a second opinion on structure |
//! | `trace`, `ledger` | what is observed; drop counts and planted panics |
//! | `check` | the comparison |
//! | `twin` | a world that is never restored, against one that is |
//!
//! [`schedules`] is a second check, of whole schedules on one thread against two. [`snapshots`] is a
//! third, of the snapshot reader, and [`input_files`] a fourth, of the modules' small readers.
//! [`readers`] has those of editors' files and of saves, and [`messages`] the network's.

#![deny(unsafe_code)]

mod catalog;
mod check;
pub mod input_files;
mod language;
mod ledger;
pub mod messages;
mod model;
mod peer;
pub mod readers;
pub mod schedules;
pub mod snapshots;
mod subject;
mod trace;
mod twin;

pub use check::Checker;
pub use language::{Operation, Program};
