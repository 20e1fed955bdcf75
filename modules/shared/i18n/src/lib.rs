//! Translations from gettext catalogues, with CLDR plurals.
//!
//! [`tr!`] makes a [`Message`], which is in no language yet. [`I18nModule`] gives an engine its
//! [`Languages`], which writes a message in the current one.

#![forbid(unsafe_code)]

mod catalog;
mod error;
mod languages;
mod message;
mod miss;
mod module;
mod plural;
mod po;
mod template;

pub use catalog::Catalog;
pub use error::LanguageError;
pub use languages::Languages;
pub use message::{Argument, Message};
pub use miss::{Miss, MissKind};
pub use module::I18nModule;
