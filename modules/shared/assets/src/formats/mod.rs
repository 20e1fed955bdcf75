//! The kinds of asset that need no other module.

mod bmp;
mod gif;
mod image;
mod jpeg;
mod mesh;
mod png;
mod sheet;
mod text;

pub(crate) use image::DecodeImage;
pub use image::Image;
pub use mesh::{Mesh, Vertex};
pub use sheet::{Sheet, SheetGrid};
pub use text::{decode_json, decode_text};
