//! Skinned models from PMX and glTF.
//!
//! A [`Model`] is an asset. A [`Character`] shows one at its entity, plays its clips and turns its bones,
//! and [`CharacterModule`] keeps its [`Pose`] up to date.
//!
//! | Feature | Adds |
//! |---|---|
//! | `draw` (default) | characters are drawn, toon-shaded, by `warpweft-render3d` |

#![forbid(unsafe_code)]

mod character;
#[cfg(feature = "draw")]
mod draw;
mod key;
mod model;
mod module;
mod pose;
mod read;

pub use character::{Character, Play};
pub use key::{ModelKey, PoseError};
pub use model::{
    AlphaMode, Bone, Edge, ImageWrap, Model, ModelClip, ModelFormat, ModelMaterial, ModelVertex,
    Morph, MorphEffect, SphereMap, VertexOffset, pmx,
};
pub use module::{CharacterModule, add_codecs};
pub use pose::Pose;
