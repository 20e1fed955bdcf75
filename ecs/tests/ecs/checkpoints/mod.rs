//! Saving a world and going back to it.

mod contents;
mod heap;
mod refusals;
mod systems;

use super::stored;
