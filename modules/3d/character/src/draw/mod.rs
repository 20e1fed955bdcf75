//! Drawing characters: a batch for each material of each model, with an instance for each character.

mod outfit;
mod table;

use std::hash::{DefaultHasher, Hasher};

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{Affine3A, Mat4, Vec3, Vec4};
use warpweft_assets::{Assets, Revision};
use warpweft_backend_api::DrawList;
use warpweft_ecs::prelude::*;
use warpweft_render3d::{Bounds, Marked, RenderQueue, View3d};
use warpweft_runtime::{FrameStarted, Services, Setup, When};
use warpweft_transform::WorldTransform3d;

use crate::{Character, Model};
use outfit::Outfit;
use table::Table;

/// What `skin.vert` is told of one character.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    root: Vec3,
    mark: f32,
    tint: [f32; 4],
    /// Where its matrices start in the table of poses, and where the weights of its morphs do.
    starts: [f32; 2],
    /// It differs from pose to pose, which tells the shadows to be drawn again.
    digest: f32,
}

/// A service: what has been made for each model, for every scene.
#[derive(Default)]
struct Wardrobe {
    outfits: Vec<(Revision, Outfit)>,
    poses: Table,
    /// Lists that are kept for their memory.
    order: Vec<(usize, Entity)>,
    instances: Vec<(Instance, Bounds)>,
}

pub(crate) fn install(setup: &mut Setup<'_>) {
    let services = setup.services();
    if !services.has::<Wardrobe>() {
        services.insert(Wardrobe::default());
        services.on(sweep);
    }
    setup.add_system(When::Draw, draw.named("character: draw"));
}

/// Lets go of what was made for models that have been changed or freed.
fn sweep(_: &FrameStarted, services: &mut Services) -> SystemResult {
    services.lend(|Wardrobe { outfits, .. }: &mut Wardrobe, rest| {
        for index in (0..outfits.len()).rev() {
            if !rest.get::<Assets>()?.is_current(outfits[index].0) {
                outfits.swap_remove(index).1.free(rest)?;
            }
        }
        Ok(())
    })?
}

fn draw(
    characters: Query<(Entity, &Character, &WorldTransform3d, Option<&Marked>)>,
    (view, queue): (Option<Res<View3d>>, Option<ResMut<RenderQueue>>),
    (mut wardrobe, mut assets): (OutsideMut<Wardrobe>, OutsideMut<Assets>),
    list: Option<OutsideMut<DrawList>>,
) -> SystemResult {
    let (Some(view), Some(mut queue), Some(mut list)) = (view, queue, list) else { return Ok(()) };
    let Wardrobe { outfits, poses, order, instances } = &mut *wardrobe;

    order.clear();
    for (entity, Character { model, .. }, ..) in characters.iter() {
        let Some((revision, asset)) = assets.revision(model).zip(assets.get(model)) else {
            continue;
        };
        if asset.triangles.is_empty() {
            continue;
        }
        let known = outfits.iter().position(|(known, _)| *known == revision);
        order.push((known.unwrap_or(outfits.len()), entity));
        if known.is_none() {
            outfits.extend(Outfit::new(model, revision, &mut assets).map(|it| (revision, it)));
        }
    }
    order.sort_unstable_by_key(|&(outfit, entity)| (outfit, entity.index()));

    poses.texels.clear();
    instances.clear();
    order.retain(|&(_, entity)| {
        let instance = characters.get(entity).ok().and_then(|(_, character, placed, marked)| {
            let place = placed.relative_to(view.origin());
            instance(
                character,
                assets.get(&character.model)?,
                place,
                marked.is_some(),
                &mut poses.texels,
            )
        });
        instances.extend(instance);
        instance.is_some()
    });
    if order.is_empty() {
        return Ok(());
    }
    let poses = poses.upload("poses", &mut list)?;

    let mut instances = instances.as_slice();
    for alike in order.chunk_by(|a, b| a.0 == b.0) {
        let own = instances.split_off(..alike.len()).unwrap_or_default();
        let (_, Outfit { geometry, coats, offsets, .. }) = &mut outfits[alike[0].0];
        let offsets = offsets.texture("morphs", &mut list)?;
        for (material, elements) in coats {
            let mut batch = queue.geometry(geometry, material);
            batch.set_elements(elements.clone());
            batch.set_texture("skin_poses", poses).set_texture("skin_offsets", offsets);
            own.iter().for_each(|(instance, bounds)| batch.push(instance, *bounds));
        }
    }
    Ok(())
}

/// Adds a character's pose to the table, unless it is hidden or has not been posed.
fn instance(
    character: &Character,
    model: &Model,
    place: Affine3A,
    is_marked: bool,
    texels: &mut Vec<Vec4>,
) -> Option<(Instance, Bounds)> {
    let pose = character.pose();
    let is_posed = model.bones().is_empty() || pose.bone(model.bones().len() - 1).is_some();
    let [min, max] = pose.bounds(model).filter(|_| character.visible && is_posed)?;
    let center = place.transform_point3(min.midpoint(max));
    let bounds = Bounds { center, half_size: place.matrix3.abs() * ((max - min) / 2.0) };

    // The position is added after the weighted sum, whose rounding would otherwise grow with it.
    let (turn, matrices) = (Affine3A::from_mat3(place.matrix3.into()), texels.len());
    for matrix in pose.skin(model) {
        let matrix = Mat4::from(turn * matrix);
        texels.extend([0, 1, 2].map(|row| matrix.row(row)));
    }
    let weights = texels.len();
    texels.resize(weights + model.morphs.len().div_ceil(4), Vec4::ZERO);
    let slots = texels[weights..].iter_mut().flat_map(|texel| texel.as_mut().iter_mut());
    slots.zip(pose.morphs()).for_each(|(slot, &weight)| *slot = weight);

    let mut digest = DefaultHasher::new();
    digest.write(cast_slice(&texels[matrices..]));
    let instance = Instance {
        root: place.translation.into(),
        mark: is_marked.into(),
        tint: character.tint.to_array(),
        starts: [matrices as f32, weights as f32],
        digest: (digest.finish() >> 40) as f32,
    };
    Some((instance, bounds))
}
