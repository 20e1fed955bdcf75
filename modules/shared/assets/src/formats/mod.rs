//! The kinds of file that load with no other module.

mod bmp;
mod gif;
mod image;
mod jpeg;
mod png;
mod sheet;
mod text;

pub(crate) use image::DecodeImage;
pub use image::Image;
pub use sheet::{Grid, Sheet};
pub use text::{decode_json, decode_text};
