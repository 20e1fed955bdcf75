//! The top of the document.
//!
//! The `gltf` crate's own refuses two things that exporters write: a scene with no nodes, and a channel
//! that moves something other than a node. This one also passes over what is not used, such as cameras.

use gltf::json::animation::{Property, Sampler};
use gltf::json::buffer::View;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Buffer, Image, Index, Material, Mesh, Node, Skin, Texture};
use serde::Deserialize;
use warpweft_assets::{LoadError, decode_json};

use super::document::fault;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Root {
    pub(super) extensions_required: Vec<String>,
    pub(super) scene: Option<Index<Scene>>,
    pub(super) scenes: Vec<Scene>,
    pub(super) nodes: Vec<Node>,
    pub(super) meshes: Vec<Mesh>,
    pub(super) skins: Vec<Skin>,
    pub(super) animations: Vec<Animation>,
    pub(super) materials: Vec<Material>,
    pub(super) textures: Vec<Texture>,
    pub(super) images: Vec<Image>,
    pub(super) accessors: Vec<Accessor>,
    pub(super) buffer_views: Vec<View>,
    pub(super) buffers: Vec<Buffer>,
}

#[derive(Deserialize)]
pub(super) struct Scene {
    pub(super) name: Option<String>,
    #[serde(default)]
    pub(super) nodes: Vec<Index<Node>>,
}

#[derive(Deserialize)]
pub(super) struct Animation {
    pub(super) name: Option<String>,
    pub(super) channels: Vec<Channel>,
    pub(super) samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub(super) sampler: Index<Sampler>,
    pub(super) target: Target,
}

#[derive(Deserialize)]
pub(super) struct Target {
    pub(super) node: Option<Index<Node>>,
    pub(super) path: Checked<Property>,
}

/// All that glTF 1 and 2 have in common.
#[derive(Deserialize)]
struct Header {
    asset: Asset,
}

#[derive(Deserialize)]
struct Asset {
    version: String,
}

impl Root {
    pub(super) fn decode(json: &[u8]) -> Result<Self, LoadError> {
        if !decode_json::<Header>(json)?.asset.version.starts_with("2.") {
            return Err(fault("asset.version", "it is not 2; export it as glTF 2.0"));
        }
        decode_json(json)
    }
}
