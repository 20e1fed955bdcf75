//! A batch of meshes for each species, and one of impostors for them all.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use warpweft_assets::{Assets, Handle, Image, Mesh};
use warpweft_backend_api::{ShaderType, VertexFormat, VertexLayout};
use warpweft_ecs::prelude::*;
use warpweft_procgen::Random;
use warpweft_render3d::{Bounds, Geometry, Material, RenderQueue, ShaderPart, View3d};
use warpweft_runtime::math::{Affine3A, DAffine3, DMat3, DVec3, Vec3, sin_cos, smoothstep, vec3};
use warpweft_runtime::{Job, Jobs, PureJob, Setup, When};

use super::impostors::Impostor;
use super::stand::{Cell, Stand};
use super::{Scatter, Scattered, Species};
use crate::FieldError;
use crate::kits::materials::TRANSLUCENCY;
use crate::kits::{Finish, Kit, Piece, merge};

/// Within this many metres an instance that is out of view may still cast a shadow into it.
const SHADOWS: f64 = 340.0;
/// Instances turn into impostors over this last share of their detail, so that no line sweeps the ground.
const SWAP_BAND: f32 = 0.25;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Card {
    ball: [f32; 4],
    kind: [f32; 2],
    tint: Vec3,
}

type Built = (Vec<Piece>, Impostor);

struct Look {
    meshes: Vec<(Handle<Mesh>, Handle<Material>)>,
    center: f32,
    radius: f32,
    translucency: f32,
}

/// One look for each stand, once every kit is built.
#[derive(Resource)]
#[resource(left_out)]
struct Looks {
    building: Vec<(Job<Result<Built, FieldError>>, Option<Built>)>,
    /// What its assets are named after, so that scenes with the same kits share them.
    name: String,
    all: Vec<Look>,
    cards: Option<(Handle<Geometry>, Handle<Material>)>,
}

pub(super) fn install(setup: &mut Setup<'_>, species: &[Species]) -> SystemResult {
    let jobs = setup.services().get::<Jobs>()?;
    let kits: Vec<_> = species.iter().map(|it| it.kit).collect();
    let building = kits.iter().map(|&kit| (jobs.run(Build(kit)), None)).collect();
    let name = format!("warpweft/scatter {:x}", Random::new(0).named(&format!("{kits:?}")).bits());
    setup.world().insert_resource(Looks { building, name, all: Vec::new(), cards: None });
    setup.add_system(When::Update, receive.named("scatter kits"));
    setup.add_system(When::Draw, draw.named("scatter"));
    Ok(())
}

/// The job that makes a kit's meshes and its impostor.
#[derive(Clone, Serialize, Deserialize)]
struct Build(Kit);

impl PureJob for Build {
    type Output = Result<Built, FieldError>;

    /// A tree's wood joins its leaves, whose picture has a solid part for it. That halves the draws.
    fn run(self) -> Self::Output {
        let mut pieces = self.0.build()?;
        let impostor = Impostor::of(&pieces);
        let wood = pieces.iter_mut().filter(|it| it.finish == Finish::Bark);
        wood.for_each(|it| it.finish = Finish::Leaves);
        Ok((merge(pieces.iter().map(|it| (it, Affine3A::IDENTITY)))?, impostor))
    }
}

fn receive(mut looks: ResMut<Looks>, mut assets: OutsideMut<Assets>) -> SystemResult {
    let Looks { building, name, all, cards } = &mut *looks;
    for (job, built) in building.iter_mut() {
        if let Some(done) = job.take() {
            *built = Some(done??);
        }
    }
    if building.is_empty() || building.iter().any(|(_, built)| built.is_none()) {
        return Ok(());
    }
    let mut atlas = Vec::new();
    for (row, (pieces, impostor)) in building.drain(..).flat_map(|(_, built)| built).enumerate() {
        let has_leaves = pieces.iter().any(|it| it.finish == Finish::Leaves);
        let mut meshes = Vec::new();
        for Piece { finish, mesh } in pieces {
            let mesh = assets.add(&format!("{name}/{row} {finish:?}"), mesh);
            meshes.push((mesh, finish.material(&mut assets)));
        }
        let Impostor { center, radius, pixels } = impostor;
        atlas.extend_from_slice(pixels.as_flattened());
        all.push(Look {
            meshes,
            center,
            radius,
            translucency: if has_leaves { TRANSLUCENCY } else { 0.0 },
        });
    }
    let rows = all.len() as u32;
    let atlas =
        Image::from_bytes(2 * Impostor::VIEWS * Impostor::SIDE, rows * Impostor::SIDE, atlas)?;
    let geometry = card(assets.add(name, atlas), rows);
    let material = Material::new([ShaderPart::toon()]).with_two_sided(true);
    *cards = Some((assets.add(name, geometry), assets.add(name, material)));
    Ok(())
}

fn card(atlas: Handle<Image>, rows: u32) -> Geometry {
    let part = ShaderPart::new("impostor")
        .with_uniform("impostor_atlas", [Impostor::VIEWS as f32, rows as f32, Impostor::STEP, 0.0])
        .with_image("impostor_pictures", atlas)
        .with_varying("impostor_frame", ShaderType::Vec4)
        .with_vertex(include_str!("impostor.vert"))
        .with_fragment(include_str!("impostor.frag"));
    let layout = VertexLayout::per_instance()
        .with("impostor_ball", VertexFormat::Float4)
        .with("impostor_kind", VertexFormat::Float2)
        .with("impostor_tint", VertexFormat::Float3);
    Geometry::new(part, 4).with_indices(vec![0, 1, 2, 2, 1, 3]).with_instances(layout)
}

impl Look {
    /// Leaves run from blue-green to yellow-green, and stone from dark to light.
    fn tint(&self, instance: &Scattered) -> Vec3 {
        match self.translucency > 0.0 {
            true => vec3(0.6, 0.78, 0.98).lerp(vec3(1.25, 1.08, 0.9), instance.tone),
            false => Vec3::splat(0.8 + 0.35 * instance.tone),
        }
    }
}

/// The metres at which an instance becomes an impostor. Its yaw serves as a random number.
fn swap_distance(species: &Species, instance: &Scattered) -> f32 {
    species.detail * (1.0 - SWAP_BAND * instance.yaw / TAU)
}

/// The instances that may matter to the picture, in the cells within `reach`, with their distances.
fn candidates<'a>(
    stand: &'a Stand,
    look: &Look,
    view: &'a View3d,
    reach: f64,
) -> impl Iterator<Item = (&'a Scattered, f32)> + use<'a> {
    let (eye, size) = (view.eye(), (look.center + look.radius) * (1.0 + stand.species.variety));
    let matters = move |cell: &&Cell| {
        let [min, max] = cell.bounds;
        let distance = (min - eye).max(eye - max).max(DVec3::ZERO).length();
        let bounds = Bounds::between(view.to_local(min) - size, view.to_local(max) + size);
        distance < reach && (distance < SHADOWS || view.sees(&bounds))
    };
    let instances = stand.cells.iter().filter(matters).flat_map(|cell| &cell.instances);
    instances.map(move |it| (it, (it.position - eye).as_vec3().length()))
}

fn draw(
    scatter: Res<Scatter>,
    looks: Res<Looks>,
    view: Res<View3d>,
    mut queue: ResMut<RenderQueue>,
) {
    let Some((geometry, material)) = &looks.cards else { return };
    let stands = || scatter.stands.iter().zip(&looks.all);
    for (stand, look) in stands() {
        let reach = stand.species.range().min(stand.species.detail.into());
        for (mesh, material) in &look.meshes {
            let mut batch = queue.meshes(mesh, material);
            for (it, distance) in candidates(stand, look, &view, reach) {
                if distance < swap_distance(&stand.species, it).min(reach as f32) {
                    let (sine, cosine) = sin_cos(it.yaw);
                    let axes = [cosine, 0.0, -sine, 0.0, 1.0, 0.0, sine, 0.0, cosine];
                    let turn = DMat3::from_cols_array(&axes.map(|axis| (axis * it.scale).into()));
                    batch.push(
                        DAffine3::from_mat3_translation(turn, it.position),
                        look.tint(it).extend(1.0),
                    );
                }
            }
        }
    }
    let mut batch = queue.geometry(geometry, material);
    for (row, (stand, look)) in stands().enumerate() {
        let reach = stand.species.range() as f32;
        for (it, distance) in candidates(stand, look, &view, reach.into()) {
            if distance >= swap_distance(&stand.species, it) && distance < reach {
                // They shrink into the ground towards the reach, and so never pop.
                let scale = it.scale * smoothstep(reach, reach * 0.85, distance);
                let center = view.to_local(it.position) + Vec3::Y * look.center * scale;
                let ball = center.extend(look.radius * scale);
                let card = Card {
                    ball: ball.into(),
                    kind: [row as f32, look.translucency],
                    tint: look.tint(it),
                };
                batch.push(&card, Bounds::around(center, ball.w));
            }
        }
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::kits::Tree;
    use crate::testing::same_everywhere;

    #[test]
    fn a_kit_and_its_impostor_have_the_same_bytes_everywhere() {
        same_everywhere(Build(Kit::Tree(Tree::bush())));
    }
}
