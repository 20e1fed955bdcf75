//! Save slots with checksums, migrations, backups and an autosaver.
//!
//! A [`SaveFormat`] says what a save holds, and [`Slots`] keeps saves in a backend's storage.
//! [`SaveModule`] gives an engine its slots, and an [`Autosaver`] if it asks for one.

#![forbid(unsafe_code)]

mod autosaver;
mod error;
mod file;
mod format;
mod module;
mod names;
mod slots;
mod world;

pub use autosaver::Autosaver;
pub use error::SaveError;
pub use format::SaveFormat;
pub use module::SaveModule;
pub use names::MAX_SLOT_NAME;
pub use slots::{Save, Slot, Slots};
pub use world::SavedWorld;
