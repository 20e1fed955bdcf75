//! Entities that find paths and follow them.

mod agent;
mod module;
mod planning;
mod walking;

pub use agent::{Agent, AgentStopped};
pub use module::{NavModule, add_codecs};
