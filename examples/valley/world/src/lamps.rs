//! Lights by the statues and with the hero, which come on at dusk.

use warpweft::climate::DayClock;
use warpweft::math::{DVec3, dvec3};
use warpweft::prelude::*;
use warpweft::render3d::PointLight;
use warpweft::transform::Transform3d;

/// Each with its light at night, and its range.
const LAMPS: [(DVec3, Vec3, f32); 3] = [
    (dvec3(17.6, 44.5, -49.0), vec3(0.5, 1.5, 1.9), 15.0),
    (dvec3(-17.0, 41.5, -40.5), vec3(2.4, 1.15, 0.3), 14.0),
    (dvec3(49_997.0, 76.0, 0.0), vec3(2.2, 1.3, 0.4), 34.0),
];

#[derive(Component, Clone)]
#[component(cosmetic)]
struct Lamp(Vec3);

/// For a child of the hero, who would otherwise be a silhouette.
pub(crate) fn carried() -> impl Bundle {
    (Lamp(vec3(1.1, 0.75, 0.4)), PointLight::new(Vec3::ZERO, 4.5), Transform3d::at(0.5, 1.5, 1.1))
}

pub(crate) fn install(setup: &mut Setup<'_>) -> SystemResult {
    for (place, color, range) in LAMPS {
        setup.world().spawn((
            Lamp(color),
            PointLight::new(Vec3::ZERO, range),
            Transform3d::from(place),
        ));
    }
    setup.add_system(
        When::Update,
        |clock: Res<DayClock>, mut lamps: Query<(&Lamp, &mut PointLight)>| {
            lamps.for_each(|(lamp, light)| light.color = lamp.0 * clock.night());
        },
    );
    Ok(())
}
