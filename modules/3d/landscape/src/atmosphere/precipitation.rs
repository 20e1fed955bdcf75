//! Rain and snow. A drop stores nothing: its place comes of its index, in a box that repeats round the eye.

use glam::{DVec3, dvec3};
use warpweft_assets::{Assets, Handle};
use warpweft_render3d::{Bounds, DrawOrder, Geometry, Material, RenderQueue, ShaderPart, View3d};

use super::Sky;

/// The side of the box, in metres.
pub(super) const PERIOD: f64 = 16.0;
/// At full intensity, where the tier has full grass.
const DROPS: u32 = 24_000;

pub(super) struct Precipitation {
    drops: Handle<Geometry>,
    rain: Handle<Material>,
    snow: Handle<Material>,
}

impl Precipitation {
    pub(super) fn new(assets: &mut Assets) -> Self {
        let drops = ShaderPart::new("drop")
            .with_vertex(include_str!("glsl/drop.vert"))
            .with_uniform("drop_box", [0.0; 4])
            .with_uniform("drop_air", [0.0; 4])
            .with_uniform("drop_form", [0.0; 4]);
        let material = |name, source| {
            Material::new([ShaderPart::new(name).with_fragment(source)])
                .with_two_sided(true)
                .with_casts_shadow(false)
        };
        // Flakes are opaque, so that they have a depth and the fog of what is behind them spares them.
        let snow = material("snow", include_str!("glsl/snow.frag"));
        let rain =
            material("rain", include_str!("glsl/rain.frag")).with_order(DrawOrder::Transparent);
        Self {
            drops: assets.add("warpweft/drops", Geometry::new(drops, DROPS * 6)),
            rain: assets.add("warpweft/rain", rain),
            snow: assets.add("warpweft/snow", snow),
        }
    }

    /// Nothing falls below the `floor`, or while the eye is. `thinning` multiplies the count.
    pub(super) fn queue(
        &self,
        sky: &Sky,
        view: &View3d,
        floor: f32,
        thinning: f32,
        queue: &mut RenderQueue,
    ) {
        let drift = dvec3(sky.air_drift.x, 0.0, sky.air_drift.y);
        let shift = ((drift - view.eye()) / PERIOD).rem_euclid(DVec3::ONE).as_vec3();
        // The metres a second, a half-width, the seconds of a streak, and the metres of flutter.
        let rain = (&self.rain, sky.rain(), [9.6, 0.0025, 0.018, 0.0]);
        let snow = (&self.snow, sky.snow(), [1.28, 0.012, 0.0, 0.22]);
        for (material, intensity, form) in [rain, snow] {
            let count = (intensity * thinning * DROPS as f32) as u32;
            let mut batch = queue.geometry(&self.drops, material);
            batch
                .set_uniform("drop_box", shift.extend(PERIOD as f32))
                .set_uniform("drop_air", sky.breeze.extend(floor).extend(0.0))
                .set_uniform("drop_form", form)
                .set_elements(0..count * 6);
            if count > 0 && view.eye().y >= floor.into() {
                batch.push(&(), Bounds::EVERYWHERE);
            }
        }
    }
}
