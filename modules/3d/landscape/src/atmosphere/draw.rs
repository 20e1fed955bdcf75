//! The batches of the sky.

use glam::{DVec2, Vec3, Vec3Swizzles, vec3};
use warpweft_assets::{Assets, Handle, LoadError};
use warpweft_ecs::prelude::*;
use warpweft_render3d::{Bounds, DrawOrder, Geometry, Material, RenderQueue, ShaderPart, View3d};
use warpweft_runtime::math::{clamp, smoothstep};
use warpweft_runtime::{Settings, Setup, When};

use super::clouds::{Card, CloudField, PERIOD};
use super::precipitation::Precipitation;
use super::{Atmosphere, Sky, cumulus};
use crate::water::Water;

/// Radii in radians. Both are larger than life.
const SUN: f32 = 0.028;
const MOON: f32 = 0.03;

struct Backdrop {
    dome: (Handle<Geometry>, Handle<Material>),
    cumulus: (Handle<Geometry>, Handle<Material>),
    field: CloudField,
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let assets = setup.services().get_mut::<Assets>()?;
    let (backdrop, precipitation) = (Backdrop::new(assets)?, Precipitation::new(assets));
    let draw =
        move |(atmosphere, sky, view): (Res<Atmosphere>, Res<Sky>, Res<View3d>),
              (water, settings): (Option<Res<Water>>, Outside<Settings>),
              (mut queue, mut cards): (ResMut<RenderQueue>, Scratch<Vec<Card>>)| {
            backdrop.queue(&atmosphere, &sky, &view, &mut cards, &mut queue);
            let floor = water.and_then(|water| water.surface()).unwrap_or(f32::MIN);
            let thinning =
                view.tier().grass_density * if settings.reduced_effects { 0.3 } else { 1.0 };
            precipitation.queue(&sky, &view, floor, thinning, &mut queue);
        };
    setup.add_system(When::Draw, draw.named("sky"));
    Ok(())
}

impl Backdrop {
    fn new(assets: &mut Assets) -> Result<Self, LoadError> {
        let cloud = |name, source| {
            let names = ["cloud_light", "cloud_lit", "cloud_shade", "cloud_layer"];
            let part = ShaderPart::new(name).with_fragment(source);
            names.into_iter().fold(part, |part, name| part.with_uniform(name, [0.0; 4]))
        };
        let behind =
            |material: Material| material.with_order(DrawOrder::Background).with_two_sided(true);
        let dome = ShaderPart::new("dome").with_vertex(include_str!("glsl/dome.vert"));
        let sky = Material::new([ShaderPart::sky(), cloud("deck", include_str!("glsl/deck.frag"))]);
        let cards = cloud("cumulus", include_str!("glsl/cumulus.frag"))
            .with_vertex(include_str!("glsl/cumulus.vert"))
            .with_image("cumulus_atlas", assets.add("warpweft/cumulus", cumulus::atlas()?));
        let cards = Geometry::new(cards, 6).with_instances(Card::layout());
        Ok(Self {
            dome: (
                assets.add("warpweft/sky", Geometry::new(dome, 3)),
                assets.add("warpweft/sky", behind(sky)),
            ),
            cumulus: (
                assets.add("warpweft/cumulus", cards),
                assets.add("warpweft/cumulus", behind(Material::new([]))),
            ),
            field: CloudField::new(),
        })
    }

    fn queue(
        &self,
        atmosphere: &Atmosphere,
        sky: &Sky,
        view: &View3d,
        cards: &mut Vec<Card>,
        queue: &mut RenderQueue,
    ) {
        let (colors, gloom) = (sky.colors(), sky.gloom());
        let cover = clamp(atmosphere.cloud_cover, 0.0, 1.0) * (1.0 - gloom) + gloom;
        let place = view.eye().xz() - sky.cloud_drift;
        let layer = (place / PERIOD).rem_euclid(DVec2::ONE).as_vec2();
        let veil = (sky.fog() + 0.55 * sky.snow() + 0.3 * sky.rain()).min(1.0);
        let clouds = [
            ("cloud_light", sky.high_light().extend(veil)),
            ("cloud_lit", colors.cloud.extend(0.0)),
            ("cloud_shade", colors.cloud_shade.extend(0.0)),
            ("cloud_layer", layer.extend(cover).extend(gloom)),
        ];

        let (clear, night) = ((1.0 - gloom) * (1.0 - gloom), smoothstep(0.02, -0.22, sky.sun().y));
        let sunlight =
            vec3(3.0, 1.9, 0.8).lerp(vec3(4.0, 3.6, 2.8), smoothstep(0.1, 0.5, sky.sun().y));
        let bodies = [
            ("sky_sun", sky.sun().extend(SUN)),
            ("sky_moon", sky.moon().extend(MOON)),
            ("sky_stars", atmosphere.sun.pole().extend(sky.angle)),
            ("sky_sun_color", (sunlight * clear * (1.0 - night)).extend(0.0)),
            ("sky_moon_color", (vec3(0.8, 0.88, 0.95) * clear * night).extend(0.0)),
            ("sky_star_color", Vec3::splat(clear * night * night).extend(0.0)),
        ];
        let mut dome = queue.geometry(&self.dome.0, &self.dome.1);
        for (name, value) in clouds.into_iter().chain(bodies) {
            dome.set_uniform(name, value);
        }
        dome.push(&(), Bounds::EVERYWHERE);

        let mut cumulus = queue.geometry(&self.cumulus.0, &self.cumulus.1);
        for (name, value) in clouds {
            cumulus.set_uniform(name, value);
        }
        // They are past the far plane, so they are culled as if they were much smaller and nearer.
        let (eye, scale) = (view.to_local(view.eye()), 1e-3);
        self.field.seen_from(place, cover, cards);
        for card in &*cards {
            cumulus.push(
                card,
                Bounds::around(eye + card.offset * scale, card.half_width * 1.5 * scale),
            );
        }
    }
}
