//! Playing an atlas's clips on entities.

mod flipbook;
mod module;
#[cfg(feature = "draw")]
mod view;

pub use flipbook::Flipbook;
pub use module::ClipsModule;
