//! What a world can do with a value whose type it does not know: copy it, hash it, and follow the
//! entities that it names.

mod checksum;
mod containers;
mod erased;
#[cfg(feature = "glam")]
mod glam;
mod handling;
mod inspect;
pub mod probe;

pub use checksum::Checksum;
pub(crate) use erased::{Description, DropFn, Operations, ValueType};
pub use handling::{Coverage, Handling};
pub use inspect::{EntityMapper, Inspect};
