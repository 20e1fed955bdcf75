//! What of a physically based material a toon shader can use.

use glam::{Affine2, Vec3, Vec4};
use gltf::json::material::AlphaMode as Written;
use gltf::json::texture::{Info, WrappingMode};
use gltf::json::{Index, Material, Texture};
use warpweft_assets::LoadError;

use super::document::{Document, item, known};
use crate::read::album::Album;
use crate::{AlphaMode, ImageWrap, ModelMaterial};

/// Which texture coordinates its image uses, and what is done to them.
pub(super) fn mapping(material: Option<&Material>) -> (u32, Affine2) {
    let Some(info) = material.and_then(picture) else { return (0, Affine2::IDENTITY) };
    match info.extensions.as_ref().and_then(|it| it.texture_transform.as_ref()) {
        Some(it) => {
            let (sine, cosine) = warpweft_runtime::math::sin_cos(it.rotation.0);
            let ([x, y], [u, v]) = (it.scale.0, it.offset.0);
            let columns = [cosine * x, -sine * x, sine * y, cosine * y, u, v];
            (it.tex_coord.unwrap_or(info.tex_coord), Affine2::from_cols_array(&columns))
        }
        None => (info.tex_coord, Affine2::IDENTITY),
    }
}

fn picture(material: &Material) -> Option<&Info> {
    material.pbr_metallic_roughness.base_color_texture.as_ref()
}

/// `index` has been checked.
pub(super) fn read(
    document: &Document,
    index: Option<usize>,
    album: &mut Album,
) -> Result<ModelMaterial, LoadError> {
    let Some(index) = index else { return Ok(ModelMaterial::default()) };
    let (material, field) = (&document.root.materials[index], format_args!("materials[{index}]"));
    // Without the image that masks it, the whole material would glow.
    let emission = if material.emissive_texture.is_some() {
        Vec3::ZERO
    } else {
        material.emissive_factor.0.into()
    };
    let texture = picture(material).map(|&Info { index, .. }| {
        let found = item(&document.root.textures, index, format_args!("{field}: baseColorTexture"));
        found.map(|texture| (index, texture))
    });
    let texture = texture.transpose()?;
    Ok(ModelMaterial {
        name: material.name.clone().unwrap_or_default(),
        color: Vec4::from(material.pbr_metallic_roughness.base_color_factor.0)
            .clamp(Vec4::ZERO, Vec4::ONE),
        emission: emission.clamp(Vec3::ZERO, Vec3::ONE),
        image: texture.map_or(Ok(None), |(index, it)| image(document, index, it, album))?,
        wrap: texture
            .map_or(Ok([ImageWrap::Repeat; 2]), |(index, it)| wrap(document, index, it))?,
        alpha_mode: match known(material.alpha_mode, format_args!("{field}.alphaMode"))? {
            Written::Opaque => AlphaMode::Opaque,
            Written::Mask => AlphaMode::Cut(material.alpha_cutoff.unwrap_or_default().0),
            Written::Blend => AlphaMode::Blended,
        },
        two_sided: material.double_sided,
        ..ModelMaterial::default()
    })
}

fn wrap(
    document: &Document,
    index: Index<Texture>,
    texture: &Texture,
) -> Result<[ImageWrap; 2], LoadError> {
    let Some(number) = texture.sampler else { return Ok([ImageWrap::Repeat; 2]) };
    let sampler = item(&document.root.samplers, number, format_args!("textures[{index}].sampler"))?;
    let axis = |mode, name: &str| {
        known(mode, format_args!("samplers[{number}].{name}")).map(|mode| match mode {
            WrappingMode::Repeat => ImageWrap::Repeat,
            WrappingMode::MirroredRepeat => ImageWrap::Mirror,
            WrappingMode::ClampToEdge => ImageWrap::Clamp,
        })
    };
    Ok([axis(sampler.wrap_s, "wrapS")?, axis(sampler.wrap_t, "wrapT")?])
}

fn image(
    document: &Document,
    index: Index<Texture>,
    texture: &Texture,
    album: &mut Album,
) -> Result<Option<usize>, LoadError> {
    let Some(image) = document.root.images.get(texture.source.value()) else {
        let cause = LoadError::invalid("it has no PNG or JPEG image; export it with one");
        return album.find_or_checks(&format!("textures[{index}]"), || Err(cause));
    };
    let field = format!("images[{}]", texture.source);
    let name = image.uri.as_deref().filter(|uri| !uri.starts_with("data:")).unwrap_or(&field);
    album.find_or_checks(name, || match (&image.uri, image.buffer_view) {
        (Some(uri), _) => document.follow(uri),
        (None, Some(view)) => Ok(document.view(view, "bufferView")?.0.into()),
        (None, None) => Err(LoadError::invalid("it has no `uri` and no `bufferView`")),
    })
}
