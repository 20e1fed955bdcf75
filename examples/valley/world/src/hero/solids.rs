//! Hands collision the regions' kits as they come and go, and the trunks and rocks around the hero.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use warpweft::landscape::kits::{Finish, Kit, Piece};
use warpweft::landscape::streaming::{LoadedRegion, Regions};
use warpweft::landscape::vegetation::Scatter;
use warpweft::math::Vec3Swizzles;
use warpweft::motion::{Collision, CollisionError, CollisionMesh, MeshPlacement};
use warpweft::prelude::*;
use warpweft::runtime::Job;
use warpweft::transform::Transform3d;

use super::Hero;

/// A scattered thing is solid within this many metres of the hero, and stays so to twice that.
const REACH: f64 = 16.0;
/// A key has this bit if it is of a scattered thing. Any other is a region's revision and an index.
const SCATTERED: u64 = 1 << 63;
const INDEX_BITS: u32 = 20;

type Building = (u64, MeshPlacement, Job<Result<CollisionMesh, CollisionError>>);

#[derive(Resource, Default)]
#[resource(left_out)]
struct Solids {
    /// The revision of each loaded region, and the key, the place and the job of each of its shapes.
    regions: Vec<(u64, Vec<Building>)>,
    species: Vec<(Kit, Option<CollisionMesh>)>,
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(Solids::default());
    setup.world().resource_mut::<Collision>()?.reserve(256);
    setup.add_system(When::Input, follow_regions).add_system(When::Input, follow_scatter);
    Ok(())
}

fn is_solid(piece: &&Piece) -> bool {
    !matches!(piece.finish, Finish::Leaves | Finish::Glow)
}

/// A shape cannot be sent to a browser's worker, so there these jobs share the frame. One for each
/// piece keeps them short.
fn build(region: &LoadedRegion<'_>, jobs: &Jobs) -> Vec<Building> {
    let shapes = region.kits.iter().flat_map(|kit| {
        let place = MeshPlacement::at(kit.position)
            .with_yaw(kit.placement.yaw)
            .with_scale(kit.placement.scale);
        let solid = kit.pieces.iter().enumerate().filter(|(_, piece)| is_solid(piece));
        solid.map(move |(index, _)| {
            let pieces = kit.pieces.clone();
            (place, jobs.spawn(move || CollisionMesh::from_mesh(&pieces[index].mesh)))
        })
    });
    (region.revision << INDEX_BITS..)
        .zip(shapes)
        .map(|(key, (place, job))| (key, place, job))
        .collect()
}

fn follow_regions(
    regions: Res<Regions>,
    jobs: Outside<Jobs>,
    mut solids: ResMut<Solids>,
    mut collision: ResMut<Collision>,
) -> SystemResult {
    let known = &mut solids.regions;
    for (gone, _) in
        known.extract_if(.., |(revision, _)| regions.loaded().all(|it| it.revision != *revision))
    {
        collision.retain(|key, _| key >> INDEX_BITS != gone);
    }
    for region in regions.loaded() {
        if known.iter().all(|(revision, _)| *revision != region.revision) {
            known.push((region.revision, build(&region, &jobs)));
        }
    }
    for (key, place, job) in known.iter_mut().flat_map(|(_, building)| building) {
        if let Some(shape) = job.take() {
            collision.insert(*key, &shape??, *place)?;
        }
    }
    Ok(())
}

fn follow_scatter(
    heroes: Query<&Transform3d, With<Hero>>,
    scatter: Res<Scatter>,
    (mut solids, mut collision): (ResMut<Solids>, ResMut<Collision>),
) -> SystemResult {
    for hero in heroes.iter().map(|hero| hero.position.xz()) {
        collision.retain(|key, at| key & SCATTERED == 0 || at.xz().distance(hero) < 2.0 * REACH);
        for (species, it) in scatter.near(hero, REACH) {
            let spot = it.position.xz().to_array().map(f64::to_bits);
            let key = SCATTERED | BuildHasherDefault::<DefaultHasher>::new().hash_one(spot);
            if let Some(shape) = solids.shape_of(species.kit)? {
                collision.insert(
                    key,
                    shape,
                    MeshPlacement::at(it.position).with_yaw(it.yaw).with_scale(it.scale),
                )?;
            }
        }
    }
    Ok(())
}

impl Solids {
    /// A tree or a rock has one solid piece, and a bush has none.
    fn shape_of(
        &mut self,
        kit: Kit,
    ) -> Result<Option<&CollisionMesh>, Box<dyn std::error::Error + Send + Sync>> {
        if self.species.iter().all(|(known, _)| *known != kit) {
            let shape = kit
                .build()?
                .iter()
                .find(is_solid)
                .map(|piece| CollisionMesh::from_mesh(&piece.mesh));
            self.species.push((kit, shape.transpose()?));
        }
        Ok(self
            .species
            .iter()
            .find(|(known, _)| *known == kit)
            .and_then(|(_, shape)| shape.as_ref()))
    }
}
