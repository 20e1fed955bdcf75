//! Materials, and the toon textures that every model shares.

use std::ops::Range;

use glam::{Vec3, Vec4};
use warpweft_assets::{Image, LoadError};
use warpweft_runtime::math::{powf, smoothstep};

use super::cursor::{Cursor, List};
use crate::read::Fetch;
use crate::read::album::Album;
use crate::{AlphaMode, Edge, ImageWrap, ModelMaterial, SphereMap};

/// The shade of each shared toon: grey, three for skin, gold, and white for no tint.
const SHARED_SHADES: [[u8; 3]; 10] = [
    [208, 208, 208],
    [246, 224, 222],
    [160, 160, 160],
    [248, 238, 232],
    [254, 230, 220],
    [200, 176, 40],
    [255; 3],
    [255; 3],
    [255; 3],
    [255; 3],
];
/// The share of the diffuse colour that MikuMikuDance's own light adds to the ambient one.
const LIGHT: f32 = 0.6;

/// A material whose images are still indices of the file's textures.
pub(super) struct Written {
    material: ModelMaterial,
    shared_toon: Option<usize>,
    is_points_or_lines: bool,
}

/// It takes its triangles from the start of those that are `left`.
pub(super) fn read(file: &mut Cursor, left: &mut Range<u32>) -> Result<Written, LoadError> {
    const TWO_SIDED: u8 = 0x1;
    const CASTS_SHADOW: u8 = 0x2 | 0x4;
    const HAS_EDGE: u8 = 0x10;
    const POINTS_OR_LINES: u8 = 0x40 | 0x80;

    let (name, diffuse, _specular) = (file.name()?, file.color()?, file.color()?);
    let (ambient, flags) = (Vec3::from(file.floats()?), file.byte()?);
    let (ink, width) = (file.color()?, file.float()?);
    let (image, sphere) = (file.index(List::Textures)?, file.index(List::Textures)?);
    let sphere = match file.byte()? {
        1 => sphere.map(SphereMap::Multiply),
        2 => sphere.map(SphereMap::Add),
        _ => None,
    };
    let (toon, shared_toon) = match file.choice(2, "kind of toon")? {
        0 => (file.index(List::Textures)?, None),
        _ => (None, Some(file.byte()?.into())),
    };
    let (_memo, count) = (file.text()?, file.count()? / 3);
    if count > left.len() {
        return Err(
            file.fault(format_args!("it has {count} triangles, and {} are left", left.len()))
        );
    }
    let is_points_or_lines = file.version > 2.0 && flags & POINTS_OR_LINES != 0;
    let triangles = left.start..left.start + if is_points_or_lines { 0 } else { count as u32 };
    left.start += count as u32;

    let color = linear(diffuse.truncate() * LIGHT + ambient).extend(diffuse.w.clamp(0.0, 1.0));
    let has_edge = flags & HAS_EDGE != 0 && width > 0.0 && ink.w > 0.0;
    let material = ModelMaterial {
        name,
        triangles,
        color,
        emission: Vec3::ZERO,
        image,
        wrap: [ImageWrap::Repeat; 2],
        sphere,
        toon,
        alpha_mode: if color.w < NEARLY_OPAQUE { AlphaMode::Blended } else { AlphaMode::Cut(0.5) },
        two_sided: flags & TWO_SIDED != 0,
        casts_shadow: flags & CASTS_SHADOW != 0,
        edge: if has_edge {
            Edge::Inked { color: linear(ink.truncate()), width: width.min(8.0) }
        } else {
            Edge::None
        },
    };
    Ok(Written { material, shared_toon, is_points_or_lines })
}

/// Authors write 0.99 to show both sides, and 0.98 to turn shadows off. Neither is meant to be seen through.
const NEARLY_OPAQUE: f32 = 0.975;

fn linear(stored: Vec3) -> Vec3 {
    stored.clamp(Vec3::ZERO, Vec3::ONE).map(|channel| powf(channel, 2.2))
}

/// Reads the textures that are used. A sphere map or a toon that fails has no effect.
pub(super) fn dress(
    written: Vec<Written>,
    textures: &[String],
    fetch: Fetch,
    album: &mut Album,
) -> Result<Vec<ModelMaterial>, LoadError> {
    if written.iter().any(|it| it.is_points_or_lines) {
        album.warnings.push("its points and lines are left out".into());
    }
    // Files that are asked for together arrive together.
    textures.iter().for_each(|name| _ = fetch(name));
    let file = |index: usize| move || fetch(&textures[index]).map(Into::into);
    let dress = |Written { mut material, shared_toon, .. }| {
        if let Some(index) = material.image {
            material.image = album.find_or_checks(&textures[index], file(index))?;
        }
        let mut find = |index: usize| album.find(&textures[index], file(index));
        material.sphere = match material.sphere {
            Some(SphereMap::Multiply(index)) => find(index)?.map(SphereMap::Multiply),
            Some(SphereMap::Add(index)) => find(index)?.map(SphereMap::Add),
            None => None,
        };
        let own = material.toon.map(|index| &textures[index]);
        let named = own.and_then(|name| shared_named(name).filter(|_| fetch(name).is_err()));
        material.toon =
            match (shared_toon.or(named).and_then(|it| SHARED_SHADES.get(it)), material.toon) {
                (Some(&shade), _) => album.paint(&format!("toon {shade:?}"), || toon(shade))?,
                (None, Some(index)) => find(index)?,
                (None, None) => None,
            };
        Ok(material)
    };
    written.into_iter().map(dress).collect()
}

/// Converted models name a shared toon as a file, and do not bring it.
fn shared_named(name: &str) -> Option<usize> {
    (0..SHARED_SHADES.len())
        .find(|index| name.eq_ignore_ascii_case(&format!("toon{:02}.bmp", index + 1)))
}

/// White above, and a shade below.
fn toon(shade: [u8; 3]) -> Result<Image, LoadError> {
    let shade = Vec3::from(shade.map(f32::from)).extend(255.0);
    Image::from_fn(1, 32, |_, y| {
        let color = Vec4::splat(255.0).lerp(shade, smoothstep(14.0, 17.0, y as f32));
        color.to_array().map(|channel| channel.round() as u8)
    })
}
