//! A toon-shaded 3D renderer for integrated graphics and WebGL2, with a floating origin.
//!
//! [`Render3dModule`] draws each [`MeshInstance`] through a [`Camera3d`], under the world's
//! [`Lighting`], and then runs the [`Post`] chain. A [`Material`] is made of [`ShaderPart`]s. What is not
//! an entity, or not a mesh, goes through the [`RenderQueue`].

#![forbid(unsafe_code)]

mod error;
mod module;
mod post;
mod scene;
mod uniforms;

pub use error::RenderError;
pub use module::{Render3dModule, add_codecs};
pub use post::{
    Bloom, Fog, GodRays, Grade, Murk, Occlusion, Post, PostPass, PostStage, Sight, ToneMap,
};
pub use scene::{
    Bounds, Camera3d, DrawOrder, Drawn, Geometry, GeometryBatch, Lighting, Marked, Material,
    MeshBatch, MeshInstance, Outline, PointLight, RenderPass, RenderQueue, Renderer, ShaderPart,
    Tier, View3d, srgb,
};
pub use warpweft_assets::{Mesh, Vertex};
