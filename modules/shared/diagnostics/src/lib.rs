//! Frame sampling, a boot watch, recovery from a lost context, and a report of all that went wrong.
//!
//! [`DiagnosticsModule`] gives an engine its [`Diagnostics`]. Each of its parts also works by itself,
//! on times that you pass in. Nothing is transmitted, and nothing is written to a file.

#![forbid(unsafe_code)]

mod boot;
mod frames;
mod module;
mod recovery;
mod report;
mod slowest;

pub use boot::{BootStep, BootWatch};
pub use frames::{FrameSummary, FrameTimes};
pub use module::{Diagnostics, DiagnosticsModule};
pub use recovery::{ContextState, Recovery};
pub use report::DiagnosticReport;
pub use slowest::{short_name, slowest_phases, slowest_systems};
