//! Morphs of every kind.

use glam::{Quat, Vec3};
use warpweft_assets::LoadError;

use super::cursor::{Cursor, List};
use crate::pmx::{MaterialChange, MorphChange};
use crate::read::MORPH_OFFSETS;
use crate::{Morph, MorphEffect, VertexOffset};

/// `entries` counts those of every morph so far.
pub(super) fn read(file: &mut Cursor, entries: &mut usize) -> Result<Morph, LoadError> {
    let (name, _panel) = (file.name()?, file.byte()?);
    let (kind, count) = (file.choice(11, "kind")?, file.count()?);
    *entries = entries.saturating_add(count);
    MORPH_OFFSETS.check(*entries).map_err(|cause| file.fault(cause))?;
    let effect = match kind {
        0 => MorphEffect::Group(members(file, count)?),
        1 => MorphEffect::Vertices(offsets(file, count)?),
        _ => MorphEffect::Other(
            (0..count).map(|_| change(file, kind as u8)).collect::<Result<_, _>>()?,
        ),
    };
    Ok(Morph { name, rest_weight: 0.0, effect })
}

fn members(file: &mut Cursor, count: usize) -> Result<Vec<(usize, f32)>, LoadError> {
    let mut members = Vec::new();
    for _ in 0..count {
        members.extend(file.index(List::Morphs)?.zip(Some(file.float()?)));
    }
    Ok(members)
}

fn offsets(file: &mut Cursor, count: usize) -> Result<Vec<VertexOffset>, LoadError> {
    let offset = |_| {
        Ok(VertexOffset { vertex: file.vertex()?, position: file.position()?, normal: Vec3::ZERO })
    };
    let mut offsets = (0..count).map(offset).collect::<Result<Vec<_>, LoadError>>()?;
    offsets.sort_by_key(|offset| offset.vertex);
    let sum = |same: &[VertexOffset]| VertexOffset {
        position: same.iter().map(|it| it.position).sum(),
        ..same[0]
    };
    Ok(offsets.chunk_by(|a, b| a.vertex == b.vertex).map(sum).collect())
}

fn change(file: &mut Cursor, kind: u8) -> Result<MorphChange, LoadError> {
    Ok(match kind {
        2 => MorphChange::Bone {
            bone: file.index(List::Bones)?,
            offset: file.position()?,
            rotation: Quat::from_vec4(file.turn()?.extend(file.float()?)),
        },
        3..=7 => {
            MorphChange::Uv { vertex: file.vertex()?, set: kind - 3, offset: file.floats()?.into() }
        }
        8 => MorphChange::Material(Box::new(material_change(file)?)),
        9 => MorphChange::Flip { morph: file.index(List::Morphs)?, weight: file.float()? },
        _ => MorphChange::Impulse {
            body: file.index(List::Bodies)?,
            local: file.byte()? != 0,
            velocity: file.position()?,
            torque: file.turn()?,
        },
    })
}

fn material_change(file: &mut Cursor) -> Result<MaterialChange, LoadError> {
    Ok(MaterialChange {
        material: file.index(List::Materials)?,
        additive: file.byte()? != 0,
        diffuse: file.color()?,
        specular: file.floats()?.into(),
        shininess: file.float()?,
        ambient: file.floats()?.into(),
        edge_color: file.color()?,
        edge_width: file.float()?,
        image_tint: file.color()?,
        sphere_tint: file.color()?,
        toon_tint: file.color()?,
    })
}
