//! The top of the document.
//!
//! The `gltf` crate's own refuses two things that exporters write: a scene with no nodes, and a channel
//! that moves something other than a node. This one also passes over what is not used, such as cameras.

use gltf::json::animation::{Property, Sampler};
use gltf::json::buffer::View;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Buffer, Image, Index, Material, Mesh, Node, Skin, Texture, texture};
use serde::Deserialize;
use warpweft_assets::{LoadError, decode_json, decode_text};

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
    pub(super) samplers: Vec<texture::Sampler>,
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
#[serde(rename_all = "camelCase")]
struct Asset {
    version: String,
    min_version: Option<String>,
}

impl Root {
    pub(super) fn decode(json: &[u8]) -> Result<Self, LoadError> {
        let Asset { version, min_version } = decode_json::<Header>(json)?.asset;
        if !version.starts_with("2.") {
            return Err(fault("asset.version", "it is not 2; export it as glTF 2.0"));
        }
        if min_version.is_some_and(|least| least.starts_with("2.") && least != "2.0") {
            return Err(fault("asset.minVersion", "it is past 2.0; export it as glTF 2.0"));
        }
        decode_json(with_plain_integers(&decode_text(json)?).as_bytes())
    }
}

/// glTF lets a count or an index be written as `100.0` or `1e2`, which serde takes only for a float.
/// Spaces make up the length, so that an error's column is the file's.
fn with_plain_integers(json: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(start) = rest.find(|it: char| matches!(it, '"' | '-' | '0'..='9')) {
        let (before, from_token) = rest.split_at(start);
        let (token, after) = from_token.split_at(token_length(from_token));
        let is_whole = |it: &f64| it.is_sign_positive() && it.fract() == 0.0 && *it < 1e15;
        plain += before;
        match token.parse().ok().filter(is_whole) {
            Some(whole) => plain += &format!("{whole:<0$}", token.len()),
            None => plain += token,
        }
        rest = after;
    }
    plain + rest
}

/// The bytes of the string or the number that starts a text.
fn token_length(text: &str) -> usize {
    let (is_string, mut is_escaped) = (text.starts_with('"'), false);
    let end = text.bytes().skip(1).position(|byte| match is_string {
        true => {
            let closes = byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        }
        false => !matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-'),
    });
    end.map_or(text.len(), |end| 1 + end + usize::from(is_string))
}
