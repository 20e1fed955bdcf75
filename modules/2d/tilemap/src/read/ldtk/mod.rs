//! LDtk's projects and levels.

mod definitions;
mod entity;
mod fields;
mod layer;
mod level;
mod project;

pub(super) use project::{lone_level, project};

use super::Session;
use definitions::Definitions;

/// Reads the levels of one project.
struct Reader<'a> {
    session: &'a Session<'a>,
    definitions: Definitions,
}
