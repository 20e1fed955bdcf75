//! The material that each finish has by default.

use warpweft_assets::{Assets, Handle};
use warpweft_render3d::{Material, ShaderPart};
use warpweft_runtime::math::{Vec3, vec3};

use super::{Finish, foliage_image};

/// How much of the sun comes through leaves. Impostors must agree with meshes on it.
pub(crate) const TRANSLUCENCY: f32 = 0.45;

impl Finish {
    /// Its material, which is added to the assets on the first call. Every kit shares it, so edit it
    /// there to change them all.
    pub fn material(self, assets: &mut Assets) -> Handle<Material> {
        let name = match self {
            Self::Bark => "warpweft/kits/bark",
            Self::Leaves => "warpweft/kits/leaves",
            Self::Stone => "warpweft/kits/stone",
            Self::Carved => "warpweft/kits/carved",
            Self::Glow => "warpweft/kits/glow",
        };
        let known = Handle::new(name);
        if assets.get(&known).is_some() {
            return known;
        }
        let material = match self {
            Self::Bark => Material::toon().with_part(ShaderPart::wind()),
            Self::Leaves => {
                let leaf = ShaderPart::leaf(assets.add(name, foliage_image()))
                    .with_uniform("leaf_look", [0.06, 0.45, TRANSLUCENCY, 0.0]);
                let crown = ShaderPart::new("crown").with_fragment(include_str!("crown.frag"));
                Material::new([ShaderPart::wind(), leaf, crown, ShaderPart::toon()])
                    .with_two_sided(true)
            }
            Self::Stone => Material::toon(),
            Self::Carved => Material::stone(vec3(0.06, 0.12, 0.16), Vec3::ZERO),
            // Not the stone's emission, which has one colour for all that share the material.
            Self::Glow => {
                let glow = ShaderPart::new("glow").with_fragment(include_str!("glow.frag"));
                Material::new([glow.with_uniform("glow_power", [2.4, 0.0, 0.0, 0.0])])
                    .with_casts_shadow(false)
            }
        };
        assets.add(name, material)
    }
}
