//! Typed asset handles, loaded on jobs.
//!
//! [`AssetsModule`] gives an engine its [`Assets`], which hands out a [`Handle`] for each file and
//! each asset that code makes. [`Image`], [`Sheet`] and `String` load from the start, and a game
//! adds loaders for other types.
//!
//! | Feature | Adds |
//! |---|---|
//! | `reload` | files that change are loaded again while the game runs |

#![forbid(unsafe_code)]

mod assets;
mod direct;
mod error;
mod file;
mod formats;
mod handle;
mod load;
mod loaders;
mod module;
mod path;
mod prepainter;
mod queue;
#[cfg(feature = "reload")]
mod reload;
mod sources;
mod store;

pub use assets::{AssetStatus, Assets};
pub use direct::{read_from_folder, read_with};
pub use error::{AssetError, LoadError};
pub use file::AssetFile;
pub use formats::{Image, Mesh, Sheet, SheetGrid, Vertex, decode_json, decode_text};
pub use glam;
pub use handle::Handle;
pub use module::AssetsModule;
pub use prepainter::Prepainter;
pub use queue::Progress;
pub use store::{Asset, Revision};
