//! Small files.

use serde_json::{Value, json};

pub(crate) fn png(pixel: [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixel).unwrap();
    file
}

/// How glTF names the ways to wrap.
pub(crate) const CLAMP: u32 = 33_071;
pub(crate) const MIRROR: u32 = 33_648;

#[derive(Clone)]
pub(crate) struct Gltf {
    pub(crate) root: Value,
    pub(crate) buffer: Vec<u8>,
}

impl Gltf {
    /// A triangle that faces glTF's front, with no indices and no normals. Its top, 2 m up, hangs on the
    /// bone `tip`, which is 1 m up. `wide` moves its second corner. `rise` lifts `tip` 1 m in a second, and
    /// `bow` turns it a quarter about x.
    pub(crate) fn sail() -> Self {
        let root = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0, 2] }],
            "nodes": [
                { "name": "foot", "children": [1] },
                { "name": "tip", "translation": [0, 1, 0] },
                { "mesh": 0, "skin": 0 },
            ],
            "materials": [{}], "accessors": [], "bufferViews": [], "animations": [], "buffers": [{}],
        });
        let mut file = Self { root, buffer: Vec::new() };
        let positions = file.floats("VEC3", &[[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]]);
        let joints = file.accessor("VEC4", 5121, 3, &[0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]);
        let weights = file.floats("VEC4", &[[1.0, 0.0, 0.0, 0.0]; 3]);
        let wide = file.floats("VEC3", &[[0.0; 3], [1.0, 0.0, 0.0], [0.0; 3]]);
        let down = |y: f32| glam::Mat4::from_translation(glam::Vec3::NEG_Y * y).to_cols_array();
        let inverses = file.floats("MAT4", &[down(0.0), down(1.0)]);
        file.root["skins"] = json!([{ "joints": [0, 1], "inverseBindMatrices": inverses }]);
        let attributes = json!({ "POSITION": positions, "JOINTS_0": joints, "WEIGHTS_0": weights });
        let primitive =
            json!({ "attributes": attributes, "material": 0, "targets": [{ "POSITION": wide }] });
        file.root["meshes"] =
            json!([{ "primitives": [primitive], "extras": { "targetNames": ["wide"] } }]);
        let rise = file.floats("VEC3", &[[0.0, 1.0, 0.0], [0.0, 2.0, 0.0]]);
        let half = 0.5_f32.sqrt();
        let bow = file.floats("VEC4", &[[0.0, 0.0, 0.0, 1.0], [-half, 0.0, 0.0, -half]]);
        file.clip("rise", 1, "translation", "LINEAR", rise);
        file.clip("bow", 1, "rotation", "LINEAR", bow);
        file
    }

    /// The sail, all of which shows one place of a texture of 4 by 4 that grows redder across and greener
    /// down.
    pub(crate) fn swatch(uv: [f32; 2], sampler: Value) -> Self {
        let (mut file, mut image) = (Self::sail(), Vec::new());
        let mut encoder = png::Encoder::new(&mut image, 4, 4);
        encoder.set_color(png::ColorType::Rgb);
        let pixels: Vec<u8> = (0..16).flat_map(|at| [at % 4 * 85, at / 4 * 85, 0]).collect();
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        let (view, uvs) = (file.view(&image), file.floats("VEC2", &[uv; 3]));
        file.primitive()["attributes"]["TEXCOORD_0"] = uvs.into();
        file.root["images"] = json!([{ "bufferView": view, "mimeType": "image/png" }]);
        file.root["samplers"] = json!([sampler]);
        file.root["textures"] = json!([{ "source": 0, "sampler": 0 }]);
        file.root["materials"][0]["pbrMetallicRoughness"] =
            json!({ "baseColorTexture": { "index": 0 } });
        file
    }

    pub(crate) fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.root[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.root["buffers"][0]["byteLength"] = self.buffer.len().into();
        self.push("bufferViews", view)
    }

    pub(crate) fn accessor(&mut self, shape: &str, kind: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({ "bufferView": view, "type": shape, "componentType": kind, "count": count }),
        )
    }

    pub(crate) fn floats<const N: usize>(&mut self, shape: &str, elements: &[[f32; N]]) -> usize {
        self.accessor(shape, 5126, elements.len(), bytemuck::cast_slice(elements.as_flattened()))
    }

    /// Two keys, a second apart.
    pub(crate) fn clip(&mut self, name: &str, node: usize, path: &str, curve: &str, output: usize) {
        let input = self.floats("SCALAR", &[[0.0], [1.0]]);
        let channel = json!({ "sampler": 0, "target": { "node": node, "path": path } });
        let sampler = json!({ "input": input, "output": output, "interpolation": curve });
        self.push(
            "animations",
            json!({ "name": name, "channels": [channel], "samplers": [sampler] }),
        );
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.root["meshes"][0]["primitives"][0]
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let mut text = self.root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [
            *b"glTF",
            word(2),
            word(28 + text.len() + self.buffer.len()),
            word(text.len()),
            *b"JSON",
        ];
        [header.as_flattened(), &text, &word(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }

    pub(crate) fn model(&self) -> warpweft_character::Model {
        warpweft_character::Model::from_bytes(&self.glb()).unwrap()
    }
}

/// A PMX file of a triangle that faces its front, with more vertices in a row beyond it. Those have
/// each kind of weight in turn: all on `root`, or else a quarter on `arm`.
pub(crate) struct Pmx {
    pub(crate) bytes: Vec<u8>,
    is_utf8: bool,
    width: usize,
}

impl Pmx {
    pub(crate) const NAME: &str = "\u{51e7} kite \u{1fa81}";

    pub(crate) fn write(version: f32, is_utf8: bool, width: usize) -> Vec<u8> {
        let mut file = Self { bytes: b"PMX ".into(), is_utf8, width };
        file.floats(&[version]).raw(&[8, is_utf8.into(), 1]).raw(&[width as u8; 6]);
        file.name(Self::NAME).name("notes").count(200);
        for index in 0..200 {
            let [x, y] =
                *[[-12.5, 0.0], [0.0, 25.0], [12.5, 0.0]].get(index).unwrap_or(&[0.0, 25.0]);
            let kind = index % if version > 2.0 { 5 } else { 4 };
            file.floats(&[x, y, 0.0, 0.0, 0.0, -1.0, 0.5, 0.5])
                .floats(&[9.0; 4])
                .raw(&[kind as u8]);
            match kind {
                0 => file.indices(&[1]),
                1 => file.indices(&[0, 1]).floats(&[0.25]),
                3 => file.indices(&[0, 1]).floats(&[0.25]).floats(&[9.0; 9]),
                _ => file.indices(&[1, -1, 0, 1]).floats(&[1.0, 5.0, 1.0, 2.0]),
            };
            file.floats(&[1.0]);
        }
        file.count(3)
            .indices(&[0, 199, 2])
            .count(2)
            .text("Tex\\cloth \u{e9}.PNG")
            .text("shine.spa");
        file.count(1)
            .name("cloth")
            .floats(&[1.0; 4])
            .floats(&[0.0; 4])
            .floats(&[0.4; 3])
            .raw(&[0x15]);
        file.floats(&[0.0, 0.0, 1.0, 1.0, 2.0]).indices(&[0, 1]).raw(&[2, 1, 1]).text("").count(3);

        // The parent comes after its child.
        file.count(3)
            .name("arm")
            .floats(&[0.0, 12.5, 0.0])
            .indices(&[1])
            .count(0)
            .raw(&[1, 0])
            .indices(&[-1]);
        file.name("root").floats(&[0.0; 3]).indices(&[-1]).count(0).raw(&[1, 0]).indices(&[0]);
        file.name("twist")
            .floats(&[12.5, 0.0, 25.0])
            .indices(&[1])
            .count(0)
            .raw(&[0, 1])
            .floats(&[0.0; 3]);
        file.indices(&[0]).floats(&[0.5]);

        file.count(2)
            .name("both")
            .raw(&[4, 0])
            .count(2)
            .indices(&[1])
            .floats(&[0.5])
            .indices(&[0])
            .floats(&[1.0]);
        file.name("lift").raw(&[4, 1]).count(1).indices(&[199]).floats(&[0.0, 12.5, 0.0]);
        file.count(0).count(0).count(0);
        file.bytes
    }

    fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    fn floats(&mut self, numbers: &[f32]) -> &mut Self {
        self.raw(bytemuck::cast_slice(numbers))
    }

    fn count(&mut self, count: usize) -> &mut Self {
        self.raw(&(count as u32).to_le_bytes())
    }

    fn indices(&mut self, indices: &[i32]) -> &mut Self {
        let width = self.width;
        indices.iter().fold(self, |file, index| file.raw(&index.to_le_bytes()[..width]))
    }

    fn text(&mut self, text: &str) -> &mut Self {
        let bytes: Vec<_> = match self.is_utf8 {
            true => text.into(),
            false => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        self.count(bytes.len()).raw(&bytes)
    }

    fn name(&mut self, name: &str) -> &mut Self {
        self.text(name).text("")
    }
}
