//! Writes a figure and its clips as a binary glTF file.

use serde_json::{Value, json};
use warpweft::math::{Mat4, Vec3};

use super::clay::Clay;
use super::clips::{CLIPS, Clip};
use super::skeleton::Bone;

const KEYS: usize = 25;
/// glTF's numbers for the types of a component.
const BYTE: u32 = 5121;
const INT: u32 = 5125;
const FLOAT: u32 = 5126;

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

pub(super) fn write(clay: &Clay) -> Vec<u8> {
    let mut writer = Writer::default();
    let primitive = writer.primitive(clay);
    let binds = Bone::ALL.map(|bone| Mat4::from_translation(-bone.rest()).to_cols_array());
    let skin = json!({ "joints": Bone::ALL.map(Bone::index), "inverseBindMatrices": writer.floats("MAT4", binds) });
    let animations: Vec<_> = CLIPS.iter().map(|clip| writer.animation(clip)).collect();
    let mut nodes = Vec::from(Bone::ALL.map(node));
    nodes.push(json!({ "name": "Body", "mesh": 0, "skin": 0 }));

    let document = json!({
        "asset": { "version": "2.0", "generator": "valley" },
        "scene": 0,
        "scenes": [{ "nodes": [0, Bone::ALL.len()] }],
        "nodes": nodes,
        "meshes": [{ "primitives": [primitive] }],
        "materials": [{ "pbrMetallicRoughness": { "metallicFactor": 0 } }],
        "skins": [skin],
        "animations": animations,
        "accessors": writer.accessors,
        "bufferViews": writer.views,
        "buffers": [{ "byteLength": writer.bytes.len() }],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let number = |number: usize| (number as u32).to_le_bytes();
    let [version, whole, json, binary] =
        [2, 28 + text.len() + writer.bytes.len(), text.len(), writer.bytes.len()].map(number);
    [&b"glTF"[..], &version, &whole, &json, b"JSON", &text, &binary, b"BIN\0", &writer.bytes]
        .concat()
}

fn node(bone: Bone) -> Value {
    let offset = bone.rest() - bone.parent().map_or(Vec3::ZERO, Bone::rest);
    let mut node = json!({ "name": format!("{bone:?}"), "translation": offset.to_array() });
    let children: Vec<_> =
        Bone::ALL.into_iter().filter(|it| it.parent() == Some(bone)).map(Bone::index).collect();
    if !children.is_empty() {
        node["children"] = children.into();
    }
    node
}

impl Writer {
    fn primitive(&mut self, clay: &Clay) -> Value {
        let joints = clay
            .rings
            .iter()
            .flat_map(|ring| [ring.bones[0].index() as u8, ring.bones[1].index() as u8, 0, 0]);
        let indices = clay.triangles.as_flattened();
        json!({
            "attributes": {
                "POSITION": self.floats("VEC3", clay.positions.iter().map(Vec3::to_array)),
                "NORMAL": self.floats("VEC3", clay.normals().iter().map(Vec3::to_array)),
                "COLOR_0": self.floats("VEC3", clay.colors().map(<[f32; 3]>::from)),
                "JOINTS_0": self.accessor("VEC4", BYTE, clay.rings.len(), joints),
                "WEIGHTS_0": self.floats("VEC4", clay.rings.iter().map(|ring| [1.0 - ring.share, ring.share, 0.0, 0.0])),
            },
            "indices": self.accessor("SCALAR", INT, indices.len(), indices.iter().flat_map(|index| index.to_le_bytes())),
            "material": 0,
        })
    }

    fn animation(&mut self, clip: &Clip) -> Value {
        let shares: [f32; KEYS] = std::array::from_fn(|key| key as f32 / (KEYS - 1) as f32);
        let (poses, times) = (
            shares.map(|share| clip.at(share)),
            self.floats("SCALAR", shares.map(|share| [share * clip.seconds])),
        );
        let mut tracks = vec![
            (
                Bone::Hips,
                "translation",
                self.floats("VEC3", poses.map(|pose| (Bone::Hips.rest() + pose.shift).to_array())),
            ),
            (
                Bone::Sword,
                "scale",
                self.floats(
                    "VEC3",
                    poses.map(|pose| [if pose.has_sword { 1.0 } else { 0.001 }; 3]),
                ),
            ),
        ];
        tracks.extend(Bone::ALL.map(|bone| {
            (
                bone,
                "rotation",
                self.floats("VEC4", poses.map(|pose| pose.rotation(bone).to_array())),
            )
        }));
        let track = |(index, (bone, path, values)): (usize, (Bone, _, _))| {
            let channel =
                json!({ "sampler": index, "target": { "node": bone.index(), "path": path } });
            (channel, json!({ "input": times, "output": values }))
        };
        let (channels, samplers): (Vec<_>, Vec<_>) =
            tracks.into_iter().enumerate().map(track).unzip();
        json!({ "name": clip.name, "channels": channels, "samplers": samplers })
    }

    /// glTF asks for the bounds of positions and times, and allows them everywhere.
    fn floats<const N: usize>(
        &mut self,
        kind: &str,
        elements: impl IntoIterator<Item = [f32; N]>,
    ) -> usize {
        let elements: Vec<_> = elements.into_iter().collect();
        let index = self.accessor(
            kind,
            FLOAT,
            elements.len(),
            elements.as_flattened().iter().flat_map(|it| it.to_le_bytes()),
        );
        for (key, end) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            self.accessors[index][key] =
                (0..N).map(|at| elements.iter().map(|it| it[at]).reduce(end)).collect();
        }
        index
    }

    fn accessor(
        &mut self,
        kind: &str,
        component: u32,
        count: usize,
        bytes: impl Iterator<Item = u8>,
    ) -> usize {
        let (start, index) = (self.bytes.len(), self.views.len());
        self.bytes.extend(bytes);
        self.views.push(
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start }),
        );
        self.accessors.push(json!({ "bufferView": index, "componentType": component, "count": count, "type": kind }));
        index
    }
}
