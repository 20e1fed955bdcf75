//! The surface's batch, and the murk under it.

use glam::vec3;
use warpweft_assets::Assets;
use warpweft_ecs::prelude::*;
use warpweft_render3d::{
    Bounds, DrawOrder, Geometry, Lighting, Material, Murk, Post, Render3dModule, RenderQueue,
    ShaderPart, View3d,
};
use warpweft_runtime::math::{clamp, exp};
use warpweft_runtime::{Module, Setup, When};

use super::Water;

/// Draws a world's [`Water`], in one draw and a copy of the picture. It brings in the renderer.
///
/// In each frame it overwrites `Post::murk`, which stands in for the fog while the eye is under the
/// surface. `Post::fog` is never touched.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WaterModule;

impl Module for WaterModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<Render3dModule>()?;
        setup.world().init_resource::<Water>();
        add_drawing(setup)
    }
}

fn add_drawing(setup: &mut Setup<'_>) -> SystemResult {
    let sheet = ShaderPart::new("sheet")
        .with_vertex(include_str!("sheet.vert"))
        .with_fragment(include_str!("sheet.frag"))
        .with_uniform("sheet_level", [0.0; 4]);
    let material = Material::new([ShaderPart::water()]).with_order(DrawOrder::Refracting);
    let assets = setup.services().get_mut::<Assets>()?;
    let sheet = assets.add("warpweft/water", Geometry::new(sheet, 3));
    let material = assets.add("warpweft/water", material.with_two_sided(true));

    let draw = move |(water, view, lighting): (Res<Water>, Res<View3d>, Res<Lighting>),
                     (mut queue, mut post): (ResMut<RenderQueue>, ResMut<Post>)| {
        let water = clamped(&water);
        let (eye, is_under) = (view.to_local(view.eye()), water.covers(view.eye()));
        post.murk = is_under.then(|| murk(&water, &lighting, water.level - eye.y));
        let mut batch = queue.geometry(&sheet, &material);
        let Some(level) = water.surface() else { return };
        batch
            .set_uniform("sheet_level", [level; 4])
            .set_uniform("water_shallows", water.shallows.extend(water.depth))
            .set_uniform("water_deep", water.deep.extend(water.reflection))
            .set_uniform("water_look", [water.ripples, water.foam, water.glints, water.caustics]);
        // From above, it shows only if a corner of the picture looks down.
        let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
        if is_under || corners.iter().any(|&corner| view.ray(corner.into()).y < 0.0) {
            batch.push(&(), Bounds::EVERYWHERE);
        }
    };
    setup.add_system(When::Draw, draw.named("water"));
    Ok(())
}

/// The draw list refuses a number that is not finite, which would leave the whole surface out.
fn clamped(water: &Water) -> Water {
    let amount = |value| clamp(value, 0.0, 1e3);
    let length = |value| clamp(value, 1e-3, 1e6);
    Water {
        level: water.level,
        shallows: water.shallows.map(amount),
        deep: water.deep.map(amount),
        depth: length(water.depth),
        reflection: clamp(water.reflection, 0.0, 1.0),
        ripples: amount(water.ripples),
        foam: amount(water.foam),
        glints: amount(water.glints),
        caustics: amount(water.caustics),
        visibility: length(water.visibility),
    }
}

/// It is lit as the surface is, and darkens as the eye sinks. Red is lost soonest.
fn murk(water: &Water, lighting: &Lighting, depth: f32) -> Murk {
    let light =
        (lighting.sky + lighting.color * 0.6) * (0.25 + 0.75 * exp(-depth / water.visibility));
    let [above, below] =
        [water.shallows.lerp(water.deep, 0.3), water.deep * 0.9].map(|it| it * light);
    let density = vec3(6.0, 2.8, 2.6) / water.visibility;
    Murk::new(above, below, density)
}
