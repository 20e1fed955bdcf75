//! The shape of the world: a long valley that runs east, between three ranges on each side.
//!
//! Whatever can be seen from afar is here. The regions add what matters only from close by.

use warpweft::landscape::Tint;
use warpweft::landscape::streaming::{Catalog, RegionsModule};
use warpweft::landscape::terrain::{
    Feature, Ground, GroundNoise, Mask, Paint, Quadtree, Terrain, TerrainCursor, TerrainModule,
};
use warpweft::landscape::water::Water;
use warpweft::math::{DVec2, dvec2};
use warpweft::motion::Collision;
use warpweft::prelude::*;

/// The height of every lake.
pub const WATER_LEVEL: f32 = 0.0;

/// The valley's floor. The sun rises and sets along it, so no range hides a low sun.
const FLOOR: [DVec2; 2] = [dvec2(-12_000.0, 0.0), dvec2(54_000.0, 0.0)];

pub(crate) struct Land(pub(crate) Catalog);

impl Module for Land {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        // Eight levels reach 8 km, and so hold the farthest range.
        let terrain =
            TerrainModule::new(ground()).with_quadtree(Quadtree::default().with_levels(8));
        setup.add(terrain)?.add(RegionsModule::new(self.0.clone()))?;
        setup.world().insert_resource(Collision::default());
        setup.add_system(When::Input, follow_land);
        Ok(())
    }
}

fn follow_land(
    terrain: Res<Terrain>,
    water: Res<Water>,
    mut collision: ResMut<Collision>,
    mut seen: Local<TerrainCursor>,
) {
    collision.set_water_level(Some(water.level.into()));
    if terrain.changes_since(&mut seen).next().is_some() {
        let ground = terrain.ground().clone();
        collision.set_ground(move |place| ground.height(place).into());
    }
}

fn ground() -> Ground {
    let paint = Paint::default()
        .with_sand_below(WATER_LEVEL + 1.2)
        .with_rock_above(520.0)
        .with_snow_above(760.0)
        .with_path(Tint(0xc2b08c))
        .with_rock(Tint(0x868892));
    Ground::default()
        .with_paint(paint)
        .with_feature(Feature::Plateau {
            at: DVec2::ZERO,
            radius: 900_000.0,
            edge: 1000.0,
            height: 16.0,
        })
        .with_feature(GroundNoise::new(7, 620.0, 34.0).with_octaves(5).with_roughness(0.42))
        .with_features(ranges())
        .with_features(lookout())
        // The hero can jump here, and must find ground before the region has loaded.
        .with_feature(Feature::Level {
            at: dvec2(50_000.0, 0.0),
            radius: 26.0,
            edge: 70.0,
            height: 62.0,
        })
}

fn ranges() -> [Feature; 3] {
    let from = |foot, crest| Mask::around(FLOOR).with_rise(foot, crest);
    [
        GroundNoise::ridged(21, 700.0, 190.0)
            .with_mask(from(720.0, 1150.0).with_fall(1150.0, 1700.0)),
        GroundNoise::ridged(37, 1150.0, 680.0)
            .with_mask(from(1650.0, 2200.0).with_fall(2300.0, 3100.0)),
        GroundNoise::ridged(55, 2600.0, 1900.0).with_mask(from(3900.0, 5400.0)),
    ]
    .map(|noise| noise.with_roughness(0.45).into())
}

/// The ridge that the game opens on, and the lake under it.
fn lookout() -> [Feature; 9] {
    let level =
        |x, z, radius, edge, height| Feature::Level { at: dvec2(x, z), radius, edge, height };
    let hill = |x, z, radius, height| Feature::Hill { at: dvec2(x, z), radius, height };
    let crest = vec![dvec2(-190.0, 10.0), dvec2(0.0, 5.0), dvec2(170.0, 0.0)];
    let bumps = Mask::around([DVec2::ZERO]).with_fall(500.0, 800.0);
    [
        level(0.0, 0.0, 90.0, 200.0, 9.0),
        level(0.0, -370.0, 150.0, 110.0, -9.0),
        level(-250.0, -500.0, 110.0, 170.0, -7.0),
        level(230.0, -520.0, 110.0, 170.0, -7.0),
        Feature::Ridge { line: crest, radius: 165.0, height: 36.0 },
        hill(0.0, 12.0, 55.0, 7.0),
        hill(45.0, -400.0, 58.0, 20.0),
        Feature::Plateau { at: dvec2(62.0, -408.0), radius: 11.0, edge: 6.0, height: 8.0 },
        GroundNoise::new(3, 38.0, 1.1).with_octaves(3).with_mask(bumps).into(),
    ]
}
