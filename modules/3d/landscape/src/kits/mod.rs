//! Seeded generators of meshes: trees, rocks, a statue and masonry.
//!
//! A [`Kit`] is plain data and a pure job. It builds into a few [`Piece`]s, one for each [`Finish`].

mod arcade;
mod column;
mod foliage;
mod kit;
mod masonry;
#[cfg(feature = "draw")]
pub(crate) mod materials;
mod piece;
mod rock;
mod roof;
mod shape;
mod statue;
mod tree;
mod wall;

pub use arcade::Arcade;
pub use column::Column;
pub use foliage::foliage_image;
pub use kit::Kit;
pub use masonry::Stonework;
pub use piece::{Finish, Piece, merge};
pub use rock::Rock;
pub use roof::Roof;
pub use statue::Statue;
pub use tree::{Crown, Tree};
pub use wall::{Block, Paving, Wall};
