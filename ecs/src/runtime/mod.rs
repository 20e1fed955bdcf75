//! Components and queries that are defined while the program runs, for scripts and editors.

mod access;
mod definition;
mod query;
mod registry;

pub use definition::RuntimeComponent;
pub use query::RuntimeQuery;
pub use registry::ComponentKey;
