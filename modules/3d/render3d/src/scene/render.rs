//! One world's picture: shadows, the scene, and then the post chain.

use std::hash::{DefaultHasher, Hash, Hasher};

use bytemuck::{bytes_of, cast_slice};
use glam::Vec3;
use warpweft_assets::Assets;
use warpweft_backend_api::DrawList;
use warpweft_climate::Wind;
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Clock, Settings, Window};
use warpweft_transform::WorldTransform3d;

use super::bounds::Frustum;
use super::plan::Plan;
use super::record::{Recorder, Spare};
use super::shading::{LAMPS, Lamp};
use super::{Cascades, Globals};
use crate::post::Input;
use crate::{
    Bounds, DrawOrder, Lighting, PointLight, Post, RenderPass, RenderQueue, Renderer, View3d,
};

#[derive(SystemParam)]
pub(crate) struct Lent<'w> {
    renderer: OutsideMut<'w, Renderer>,
    list: OutsideMut<'w, DrawList>,
    assets: Outside<'w, Assets>,
    window: Outside<'w, Window>,
    clock: Outside<'w, Clock>,
    settings: Outside<'w, Settings>,
}

/// A batch that is refused spares the others.
pub(crate) fn render(
    Lent { mut renderer, mut list, assets, window, clock, settings }: Lent,
    (view, mut queue, mut cascades): (Res<View3d>, ResMut<RenderQueue>, ResMut<Cascades>),
    (lighting, post, wind): (Res<Lighting>, Res<Post>, Option<Res<Wind>>),
    lights: Query<(&PointLight, &WorldTransform3d)>,
    (mut lamps, mut spare): (Scratch<Vec<Lamp>>, Scratch<Spare>),
) -> SystemResult {
    if !window.is_visible() || !view.has_camera() {
        queue.clear();
        return Ok(());
    }
    let (Renderer { resources, chain, plan, .. }, list) = (&mut *renderer, &mut *list);
    resources.sweep(&assets, list);
    plan.clear();
    queue.batch_lines(&view);
    let added = queue
        .batches
        .iter()
        .map(|batch| plan.add(batch, &queue, view.origin(), (resources, &assets, list)));
    let added = added.fold(Ok(()), Result::and);
    queue.clear();

    let lighting = lighting.made_finite();
    cascades.place(&view, lighting.shadow_direction());
    choose_lamps(&lights, &view, &mut lamps);
    let mut wind = wind.map(|wind| *wind);
    wind.iter_mut().for_each(|wind| wind.advance(clock.alpha() * clock.step_seconds()));
    let globals = Globals::new(&view, &lighting, &cascades, &lamps).with_motion(
        clock.shader_time(),
        wind,
        &view,
    );

    let shadows = Some(plan_shadows(plan, &view, &cascades, &globals));
    let redraws_shadows = resources.targets.shadows_drawn != shadows;
    if !redraws_shadows {
        plan.drop_calls();
    }
    plan_view(plan, &view, &post);

    let mut recorder = Recorder::new(plan, &view, &globals, &mut spare, resources, list)?;
    if redraws_shadows {
        recorder.shadows(&cascades, list)?;
        resources.targets.shadows_drawn = shadows;
    }
    let picture = recorder.scene(resources, list)?;
    let textures = recorder.global_textures();
    let input = Input { picture, textures, globals: &globals, view: &view, settings: &settings };
    chain.record(&post, &input, list)?;
    Ok(added.and(recorder.outcome)?)
}

/// Gives a hash of all that the shadows depend on.
fn plan_shadows(plan: &mut Plan, view: &View3d, cascades: &Cascades, globals: &Globals) -> u64 {
    let mut state = DefaultHasher::new();
    view.tier().quality.hash(&mut state);
    for index in 0..cascades.count {
        let to_clip = cascades.to_clip(index);
        plan.cull(RenderPass::Shadow(index as u32), &Frustum::new(to_clip));
        plan.calls.len().hash(&mut state);
        state.write(bytes_of(&to_clip));
    }
    plan.hash_calls(
        cast_slice(&[[globals.time; 4], globals.wind_flow, globals.wind_pattern]),
        &mut state,
    );
    state.finish()
}

fn plan_view(plan: &mut Plan, view: &View3d, post: &Post) {
    plan.sort_transparent(view.to_local(view.eye()));
    plan.cull(RenderPass::Lit(DrawOrder::Opaque), &view.frustum);
    if post.outlines {
        plan.cull(RenderPass::Outline, &view.frustum);
    }
    for order in [DrawOrder::Background, DrawOrder::Refracting, DrawOrder::Transparent] {
        plan.cull(RenderPass::Lit(order), &view.frustum);
    }
}

fn choose_lamps(
    lights: &Query<(&PointLight, &WorldTransform3d)>,
    view: &View3d,
    lamps: &mut Vec<Lamp>,
) {
    let lamp = |(&PointLight { color, range }, placed): (&PointLight, &WorldTransform3d)| {
        let place = view.to_local(placed.position());
        let shines = range > 0.0 && color.is_finite() && color != Vec3::ZERO;
        (shines && view.sees(&Bounds::around(place, range))).then_some(Lamp { place, range, color })
    };
    lamps.clear();
    lamps.extend(lights.iter().filter_map(lamp));
    let eye = view.to_local(view.eye());
    let gap = |lamp: &Lamp| lamp.place.distance(eye) - lamp.range;
    lamps.sort_unstable_by(|a, b| gap(a).total_cmp(&gap(b)));
    lamps.truncate(LAMPS);
}
