//! One world's part of a frame: its render targets, and then its pass on the screen.

use warpweft_assets::Assets;
use warpweft_backend_api::{Command, DrawList, GpuError, PassDesc, Target};
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Clock, Settings, Window};

use super::Frame;
use super::entities::Entities;
use super::painter::Painter;
use crate::canvas::DrawnEarly;
use crate::gpu::{Resources, Spot};
use crate::{Camera, Canvas, Color, Filter, Layer, Layers, RenderTarget, Stage, View};

const DEFAULT_BACKGROUND: Color = Color::hex(0x1a1c22);

#[derive(SystemParam)]
pub(crate) struct Lent<'w> {
    stage: OutsideMut<'w, Stage>,
    canvas: OutsideMut<'w, Canvas>,
    list: OutsideMut<'w, DrawList>,
    assets: Outside<'w, Assets>,
    window: Outside<'w, Window>,
    clock: Outside<'w, Clock>,
    settings: Outside<'w, Settings>,
}

pub(crate) fn draw_world(
    Lent { mut stage, mut canvas, mut list, assets, window, clock, settings }: Lent,
    (mut camera, layers, mut early): (ResMut<Camera>, Res<Layers>, ResMut<DrawnEarly>),
    mut entities: Entities,
    targets: Query<(Entity, &RenderTarget)>,
    mut ready: Scratch<Vec<(Entity, Spot, View)>>,
) -> SystemResult {
    if !window.is_visible() {
        return Ok(());
    }
    camera.set_surface(window.size(), window.pixel_ratio());
    camera.obey(&settings);
    let (Stage { frame, resources, shaper, .. }, list) = (&mut *stage, &mut *list);
    let (view, screen_view) = (camera.view(), camera.screen_view());
    frame.begin_world();
    frame.watch(Layer::World, view);
    frame.watch(Layer::Screen, screen_view);

    let is_lowest = !has_drawn_on_screen(list);
    let background = camera.background.or(is_lowest.then_some(DEFAULT_BACKGROUND));
    let has_bars = view.viewport.size().as_uvec2().to_array() != window.size();
    let clear = is_lowest.then(|| background.filter(|_| !has_bars).unwrap_or(camera.bars));
    frame.cleared = frame.cleared.or(clear);
    let backdrop = frame.wash(view.viewport, background.filter(|_| has_bars || !is_lowest));
    let flash = frame.wash(view.viewport, camera.flash_color());

    ready.clear();
    for (entity, target) in &targets {
        let spot = resources.sheets.target(&target.image, &assets, list);
        ready.extend(spot.map(|spot| (entity, spot, target.view(spot.region.size()))));
    }
    ready.sort_unstable_by_key(|(entity, ..)| entity.index());
    for &(entity, spot, view) in ready.iter() {
        frame.targets.push(spot.sheet);
        frame.watch(targets.get(entity)?.1.layer, view);
    }

    let filter = if camera.snap { Filter::Nearest } else { Filter::Linear };
    let mut painter =
        Painter { assets: &assets, list, resources, shaper, filter, sorting: layers.sorting };
    entities.draw(&mut painter, frame, &layers);
    painter.replay(&mut early.0, frame);
    painter.replay(&mut canvas.0, frame);
    let mut outcome = upload(frame, &layers, resources, list);

    let time = clock.shader_time();
    for &(entity, spot, view) in ready.iter() {
        let ((_, target), first) = (targets.get(entity)?, frame.calls.len());
        frame.call_layer(target.layer, view, Some((&target.image, spot.sheet)));
        let pass = pass_to(resources.sheets.texture(Some(spot.sheet), list)?.into(), target.clear);
        outcome = outcome.and(resources.draw(pass, &frame.calls[first..], time, list));
    }

    let first = frame.calls.len();
    frame.call_queue(backdrop);
    frame.call_layer(Layer::World, view, None);
    frame.call_queue(flash);
    frame.call_layer(Layer::Screen, screen_view, None);
    resources.draw(pass_to(Target::Screen, clear), &frame.calls[first..], time, list)?;
    Ok(outcome?)
}

/// A queue that the GPU refuses spares the others.
pub(super) fn upload(
    frame: &mut Frame,
    layers: &Layers,
    resources: &mut Resources,
    list: &mut DrawList,
) -> Result<(), GpuError> {
    let uploads =
        frame.finish_world(layers).map(|index| resources.upload(index, &frame.queues[index], list));
    uploads.fold(Ok(()), Result::and)
}

pub(super) fn pass_to(target: Target, clear: Option<Color>) -> PassDesc {
    let pass = PassDesc::new(target);
    clear.map_or(pass, |color| pass.with_clear(color.premultiplied()))
}

/// It may have been a scene below, or another renderer.
pub(super) fn has_drawn_on_screen(list: &DrawList) -> bool {
    list.commands().any(|command| match command {
        Command::BeginPass { desc, .. } => (desc.colors().iter())
            .any(|color| color.target == Target::Screen || color.resolve == Some(Target::Screen)),
        _ => false,
    })
}
