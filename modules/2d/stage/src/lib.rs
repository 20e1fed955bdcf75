//! 2D drawing: sprites, shapes and text in sorted layers, seen through a camera.
//!
//! [`StageModule`] draws every entity that has a [`Sprite`], a [`Shape`], a [`Text`] or a [`BitmapText`],
//! and whatever systems put on the [`Canvas`]. [`Stage`] has the result as plain data. Coordinates
//! are pixels, with y down.

#![forbid(unsafe_code)]

mod atlas;
mod camera;
mod canvas;
mod color;
mod draw;
mod effect;
mod error;
mod gpu;
mod layer;
mod module;
mod picking;
mod polygon;
mod region;
mod shape;
mod sprite;
mod stage;
mod target;
mod text;

pub use atlas::{Atlas, Packed};
pub use camera::{Camera, Flash, Follow, Scaling, Shake, View};
pub use canvas::{Canvas, Pen, Quad, Quads};
pub use color::Color;
pub use draw::{Instance, capture_screen, draw_over};
pub use effect::{Accent, Blend, Effect, SpriteShader};
pub use error::StageError;
pub use glam;
pub use layer::{Depth, Group, Layer, LayerName, Layers, Sorting};
pub use module::{StageModule, add_codecs};
pub use picking::{Pickable, Picking};
pub use polygon::Polygon;
pub use region::Region;
pub use shape::{Figure, Shape};
pub use sprite::{Filter, NineSlice, Sprite, Tiling};
pub use stage::{Batch, Stage};
pub use target::RenderTarget;
pub use text::{
    BitmapFont, BitmapGlyph, BitmapText, BitmapTextStyle, Font, Text, TextAlign, TextStyle,
};
pub use warpweft_runtime::math::Rect;
