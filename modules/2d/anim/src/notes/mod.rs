//! What an artist notes beside the pixels. Aseprite's files and its JSON exports both hold these.

mod slice;
mod tag;
mod user_data;

pub use slice::{Slice, SliceKey};
pub use tag::Tag;
pub use user_data::{Properties, Property, UserData};
