//! The tones of what things are made of.

use std::collections::BTreeMap;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use warpweft_ecs::Resource;
use warpweft_stage::Color;

use crate::PixelError;

const BUILT_IN: [(&str, [u32; 6]); 10] = [
    ("cloth", [0x3a1738, 0x6b1f45, 0xa12f4a, 0xd04a4e, 0xec7d62, 0xf9b791]),
    ("fire", [0x5c1a33, 0xa62b33, 0xe2532b, 0xf98f2e, 0xffcb4d, 0xfff6c2]),
    ("gold", [0x4d2733, 0x8a4a2e, 0xc47a2c, 0xe9ae37, 0xfbdc63, 0xfffbd1]),
    ("ice", [0x33407f, 0x4470b0, 0x5fa5d8, 0x8fd3ec, 0xc7f1f5, 0xffffff]),
    ("iron", [0x1f2138, 0x393f5c, 0x5b6784, 0x8798ad, 0xbccbd4, 0xf7fbf7]),
    ("leaf", [0x173240, 0x1d5548, 0x2d7d48, 0x55a545, 0x92c951, 0xd7e87e]),
    ("skin", [0x4f2a3d, 0x87484a, 0xbb725c, 0xe09f78, 0xf4c79b, 0xffe9c7]),
    ("stone", [0x2b283d, 0x474459, 0x686474, 0x8d878e, 0xb3aca7, 0xdbd5c3]),
    ("water", [0x1b2156, 0x213f86, 0x2767b1, 0x3897cf, 0x6cc9de, 0xd2f6f1]),
    ("wood", [0x33202e, 0x573237, 0x7f4c3b, 0xa66e45, 0xc9975c, 0xe6c386]),
];

/// Six tones, darkest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Material(pub [Color; 6]);

impl Material {
    /// From tones that are each written as `0xRRGGBB`.
    pub fn hex(tones: [u32; 6]) -> Self {
        Self(tones.map(Color::hex))
    }
}

impl Deref for Material {
    type Target = [Color];

    fn deref(&self) -> &[Color] {
        &self.0
    }
}

/// Materials by name. The default has cloth, fire, gold, ice, iron, leaf, skin, stone, water and wood.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
#[resource(left_out)]
pub struct Materials(BTreeMap<String, Material>);

impl Default for Materials {
    fn default() -> Self {
        Self(
            BUILT_IN.into_iter().map(|(name, tones)| (name.into(), Material::hex(tones))).collect(),
        )
    }
}

impl Materials {
    /// Adds one, in place of any other of its name.
    pub fn register(&mut self, name: impl Into<String>, material: Material) {
        self.0.insert(name.into(), material);
    }

    /// The one of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn get(&self, name: &str) -> Result<Material, PixelError> {
        self.0.get(name).copied().ok_or_else(|| PixelError::UnknownMaterial(name.into()))
    }

    /// All of them, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Material)> {
        self.0.iter().map(|(name, &material)| (name.as_str(), material))
    }
}
