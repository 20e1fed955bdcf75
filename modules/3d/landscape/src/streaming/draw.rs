//! Drawing each region's kits as one mesh for each finish.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, DVec3, Vec4};
use serde::{Deserialize, Serialize};
use warpweft_assets::{Assets, Handle, Mesh};
use warpweft_ecs::prelude::*;
use warpweft_render3d::{Material, RenderQueue};
use warpweft_runtime::{Job, Jobs, Name, PureJob, Setup, When};

use super::{LoadedRegion, Regions};
use crate::FieldError;
use crate::kits::{Finish, Piece, merge};

#[derive(Clone, Serialize, Deserialize)]
struct Merge(Vec<(Arc<[Piece]>, Affine3A)>);

impl PureJob for Merge {
    type Output = Result<Vec<Piece>, FieldError>;

    fn run(self) -> Self::Output {
        merge(self.0.iter().flat_map(|(pieces, place)| pieces.iter().map(|piece| (piece, *place))))
    }
}

#[derive(Resource)]
#[resource(left_out)]
struct Drawing {
    regions: Vec<Drawn>,
    /// An empty mesh with each finish's material, so that no shader is compiled when a region comes.
    warmers: Vec<(Handle<Mesh>, Handle<Material>)>,
}

#[derive(Default)]
struct Drawn {
    file: Name,
    edition: Option<u64>,
    /// The meshes stay until this has made the next.
    merging: Option<(DVec3, Job<<Merge as PureJob>::Output>)>,
    origin: DVec3,
    meshes: Vec<(Handle<Mesh>, Handle<Material>)>,
}

/// How many meshes have been added to the assets, which scenes share. It gives each a name of its own.
#[derive(Default)]
struct MeshCount(u64);

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let services = setup.services();
    if !services.has::<MeshCount>() {
        services.insert(MeshCount::default());
    }
    let assets = services.get_mut::<Assets>()?;
    let empty = assets.add("warpweft/regions/empty", Mesh::default());
    let warmers = Finish::ALL.iter().map(|it| (empty.clone(), it.material(assets))).collect();
    setup.world().insert_resource(Drawing { regions: Vec::new(), warmers });
    setup.add_system(When::Draw, draw.named("regions: draw"));
    Ok(())
}

fn draw(
    (regions, mut drawing, mut queue): (Res<Regions>, ResMut<Drawing>, ResMut<RenderQueue>),
    (mut assets, mut count, jobs): (OutsideMut<Assets>, OutsideMut<MeshCount>, Outside<Jobs>),
) -> SystemResult {
    for (mesh, material) in &drawing.warmers {
        queue.meshes(mesh, material);
    }
    drawing.regions.retain(|drawn| regions.loaded().any(|region| *region.file == drawn.file));
    let mut outcome = Ok(());
    for region in regions.loaded() {
        let known = drawing.regions.iter().position(|drawn| drawn.file == *region.file);
        let index = known.unwrap_or_else(|| {
            drawing.regions.push(Drawn { file: region.file.clone(), ..Drawn::default() });
            drawing.regions.len() - 1
        });
        let drawn = &mut drawing.regions[index];
        outcome = outcome.and(drawn.receive(&mut assets, &mut count));
        drawn.follow(&region, &jobs);
        for (mesh, material) in &drawn.meshes {
            queue.meshes(mesh, material).push(DAffine3::from_translation(drawn.origin), Vec4::ONE);
        }
    }
    outcome
}

impl Drawn {
    fn follow(&mut self, region: &LoadedRegion<'_>, jobs: &Jobs) {
        if self.merging.is_none() && self.edition.replace(region.revision) != Some(region.revision)
        {
            let origin = region.kits.first().map_or(DVec3::ZERO, |kit| kit.position);
            let kits = region.kits.iter().map(|kit| (kit.pieces.clone(), kit.transform(origin)));
            self.merging = Some((origin, jobs.run(Merge(kits.collect()))));
        }
    }

    fn receive(&mut self, assets: &mut Assets, count: &mut MeshCount) -> SystemResult {
        let Some((origin, job)) = &mut self.merging else { return Ok(()) };
        let Some(pieces) = job.take() else { return Ok(()) };
        (self.origin, self.merging) = (*origin, None);
        self.meshes.clear();
        for Piece { finish, mesh } in pieces?? {
            count.0 += 1;
            let mesh = assets.add(&format!("warpweft/regions/{}", count.0), mesh);
            assets.release(&mesh);
            self.meshes.push((mesh, finish.material(assets)));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::kits::{Column, Kit, Statue};
    use crate::testing::same_everywhere;

    #[test]
    fn a_merge_has_the_same_bytes_everywhere_and_other_places_give_others() {
        let kits = [Kit::Column(Column::default()), Kit::Statue(Statue::default())];
        let [column, statue] = kits.map(|kit| Arc::<[Piece]>::from(kit.build().unwrap()));
        let job = |yaw: f32| {
            let aside = Affine3A::from_rotation_y(yaw) * Affine3A::from_translation(Vec3::X * 9.0);
            Merge(vec![
                (column.clone(), Affine3A::IDENTITY),
                (statue.clone(), aside),
                (column.clone(), aside),
            ])
        };
        assert!(same_everywhere(job(1.0)) != same_everywhere(job(2.0)));
    }
}
