//! Systems: functions whose parameters say what they touch.

mod access;
mod condition;
mod config;
mod footprint;
mod function;
mod label;
mod local;
mod outside;
mod param;
mod query_set;
mod res;
mod roster;
mod saved;
mod sealed;

pub(crate) use access::Access;
pub use access::Installer;
pub use condition::{Condition, IntoCondition};
pub use config::{IntoSystem, System};
pub(crate) use footprint::{Datum, Footprint};
pub use function::{Call, IntoOutcome, SystemResult};
pub(crate) use function::{Callable, Code, Turn};
pub use label::IntoLabel;
pub(crate) use label::{Label, Ordering};
pub use local::{Local, Scratch};
pub use outside::{Outside, OutsideMut};
pub use param::{AnyState, ReadOnlyParam, SystemParam};
pub use query_set::QuerySet;
pub use res::{Res, ResMut};
#[cfg(feature = "serde")]
pub(crate) use roster::Record;
pub(crate) use roster::Roster;
pub(crate) use saved::SavedSystem;
