//! A world's bus, and the events that components make on it.

mod emits;
mod lifecycle;

use super::stored;
