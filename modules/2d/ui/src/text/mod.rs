//! From [`Words`] to pieces that stand on lines.

mod block;
mod direction;
mod lines;
pub mod markup;
mod ruler;
mod words;

pub(crate) use block::{Block, Piece};
pub(crate) use ruler::{Look, Ruler};
pub use words::Words;
