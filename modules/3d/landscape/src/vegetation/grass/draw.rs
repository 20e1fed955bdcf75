//! The capture in two textures, and a draw for each ring.

use std::sync::{Arc, Weak};

use warpweft_assets::{Assets, Handle};
use warpweft_backend_api::{
    DrawList, Filter, GpuError, ShaderType, TexelRect, TextureDesc, TextureFormat, TextureId,
    VertexFormat, VertexLayout,
};
use warpweft_ecs::prelude::*;
use warpweft_render3d::{Bounds, Geometry, Material, RenderQueue, ShaderPart, View3d};
use warpweft_runtime::math::{Vec3Swizzles, Vec4, vec4};
use warpweft_runtime::{Setup, When};
use warpweft_transform::WorldTransform3d;

use super::rings::Ring;
use super::{Grass, GroundCapture, Meadow, Trample};

const SIZE: [u32; 2] = [GroundCapture::SIDE as u32; 2];
/// In a patch, at a density of 1.
const BLADES: u32 = Ring::CELLS * Ring::CELLS * 6;
const FEET: [&str; 4] = ["grass_foot_0", "grass_foot_1", "grass_foot_2", "grass_foot_3"];
const PETALS: [&str; 2] = ["grass_petals_0", "grass_petals_1"];
const UNIFORMS: [&str; 5] = ["grass_ring", "grass_map", "grass_blade", "grass_tips", "grass_sheen"];
/// Each ring, how much wider its blades are, and which of a blade's vertices make its triangles.
const RINGS: [(Ring, f32, &[u32]); 2] =
    [(Ring::NEAR, 1.0, &[0, 1, 2, 2, 1, 3, 2, 3, 4]), (Ring::MIDDLE, 2.3, &[0, 1, 4])];

/// A service, since the textures would outlive a scene that owned them.
struct Blades {
    geometry: Handle<Geometry>,
    material: Handle<Material>,
    textures: Option<[TextureId; 2]>,
    /// What the textures hold. Keeping it stops another capture from taking its address.
    shown: Weak<GroundCapture>,
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let services = setup.services();
    if !services.has::<Blades>() {
        let blades = Blades::new(services.get_mut::<Assets>()?);
        services.insert(blades);
    }
    setup.add_system(When::Draw, draw.named("grass"));
    Ok(())
}

impl Blades {
    fn new(assets: &mut Assets) -> Self {
        let part = (UNIFORMS.into_iter().chain(FEET).chain(PETALS))
            .fold(ShaderPart::new("grass"), |part, name| part.with_uniform(name, Vec4::ZERO))
            .with_data_texture("grass_heights")
            .with_texture("grass_colors")
            .with_varying("grass_petal", ShaderType::Vec4)
            .with_vertex(include_str!("blade.vert"))
            .with_fragment(include_str!("blade.frag"));
        let indices = RINGS.iter().flat_map(|(_, _, corners)| {
            (0..BLADES).flat_map(|blade| corners.iter().map(move |corner| blade * 5 + corner))
        });
        let geometry = Geometry::new(part, BLADES * 5)
            .with_indices(indices.collect())
            .with_instances(VertexLayout::per_instance().with("grass_patch", VertexFormat::Float4));
        let material =
            Material::new([ShaderPart::toon()]).with_two_sided(true).with_casts_shadow(false);
        Self {
            geometry: assets.add("warpweft/grass", geometry),
            material: assets.add("warpweft/grass", material),
            textures: None,
            shown: Weak::new(),
        }
    }

    fn upload(
        &mut self,
        capture: &Arc<GroundCapture>,
        list: &mut DrawList,
    ) -> Result<[TextureId; 2], GpuError> {
        let [heights, colors] = match self.textures.filter(|it| list.texture(it[0]).is_some()) {
            Some(textures) if self.shown.as_ptr() == Arc::as_ptr(capture) => return Ok(textures),
            Some(textures) => textures,
            None => {
                let heights =
                    TextureDesc::new("grass heights", SIZE).with_format(TextureFormat::R32Float);
                let colors = TextureDesc::new("grass colours", SIZE).with_filter(Filter::Linear);
                *self.textures.insert([list.create_texture(heights)?, list.create_texture(colors)?])
            }
        };
        list.write_texture(heights, TexelRect::whole(SIZE), capture.heights())?;
        list.write_texture(colors, TexelRect::whole(SIZE), capture.colors())?;
        self.shown = Arc::downgrade(capture);
        Ok([heights, colors])
    }
}

/// The local places and radii of those that are nearest the eye.
fn nearest_feet(all: impl Iterator<Item = Vec4>, view: &View3d) -> [Vec4; FEET.len()] {
    let eye = view.to_local(view.eye());
    let mut nearest = [(f32::INFINITY, Vec4::ZERO); FEET.len()];
    for foot in all.filter(|it| it.is_finite()) {
        let distance = foot.truncate().distance(eye);
        if distance < nearest[0].0 {
            nearest[0] = (distance, foot);
            nearest.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        }
    }
    nearest.map(|(_, foot)| foot)
}

fn draw(
    (grass, meadow, view): (Res<Grass>, Res<Meadow>, Res<View3d>),
    tramplers: Query<(&Trample, &WorldTransform3d)>,
    (mut blades, mut list): (OutsideMut<Blades>, OutsideMut<DrawList>),
    mut queue: ResMut<RenderQueue>,
) -> SystemResult {
    let Some(capture) = meadow.capture.as_ref().filter(|_| grass.height > 0.0) else {
        queue.geometry(&blades.geometry, &blades.material);
        return Ok(());
    };
    let [heights, colors] = blades.upload(capture, &mut list)?;
    let feet = tramplers.iter().map(|(it, at)| view.to_local(at.position()).extend(it.radius));
    let feet = nearest_feet(feet, &view);
    let corner = (capture.corner() - view.origin().xz()).as_vec2();
    let count = (BLADES as f32 * view.tier().grass_density.clamp(0.0, 1.0)) as u32;
    // Fewer blades are broader, so that every tier covers the ground.
    let width = grass.width / view.tier().grass_density.max(0.1).sqrt().sqrt();

    let mut first = 0;
    for (ring, broader, corners) in RINGS {
        let values = [
            vec4(ring.spacing as f32, ring.from as f32, ring.to as f32, broader),
            vec4(corner.x, corner.y, SIZE[0] as f32, Ring::MIDDLE.to as f32),
            vec4(grass.height, width, grass.bend, grass.flowers),
            grass.tips.extend(if view.tier().occlusion { 0.33 } else { 0.1 }),
            grass.sheen.extend(0.0),
        ];
        let petals = PETALS.into_iter().zip(grass.petals.map(|it| it.extend(0.0)));
        let mut batch = queue.geometry(&blades.geometry, &blades.material);
        for (name, value) in
            UNIFORMS.into_iter().zip(values).chain(FEET.into_iter().zip(feet)).chain(petals)
        {
            batch.set_uniform(name, value);
        }
        batch.set_texture("grass_heights", heights).set_texture("grass_colors", colors);
        batch.set_elements(first..first + count * corners.len() as u32);
        first += BLADES * corners.len() as u32;

        for patch in ring.patches(capture, view.eye()) {
            let (min, max) = (view.to_local(patch.min), view.to_local(patch.max));
            let reach = grass.height * 1.7 + ring.spacing as f32;
            let index = (patch.index & 0xffff).as_vec2();
            batch.push(&[min.xz(), index], Bounds::between(min - reach, max + reach));
        }
    }
    Ok(())
}
