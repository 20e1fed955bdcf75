//! Checks that a random schedule gives the same world on one thread and on two, and when it is
//! restored and replayed.
//!
//! There is no model: a world with one thread that is never restored is the reference.
//!
//! | Module | Job |
//! |---|---|
//! | `scenario` | a schedule and its steps as data, and how bytes become them |
//! | `contents` | the components, resources and events |
//! | `roles`, `conditions` | the systems and run conditions that a scenario chooses from |
//! | `actor` | what every system does around its role: pausing, noting and failing |
//! | `build` | making a scenario's world and schedule |
//! | `subject` | stepping one world, and restoring it |
//! | `sight` | what is observed |
//! | `check` | the comparison |

mod actor;
mod build;
mod check;
mod conditions;
mod contents;
mod roles;
mod scenario;
mod sight;
mod subject;

pub use check::Checker;
pub use scenario::{Scenario, Script, Setting};
