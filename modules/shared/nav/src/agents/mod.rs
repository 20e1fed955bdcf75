//! Entities that find paths and follow them.

mod agent;
mod module;
mod planning;
mod walking;

pub use agent::{Agent, Stop, Stopped};
pub use module::{NavModule, add_codecs};
