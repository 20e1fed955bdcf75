//! Working on the picture once every world has drawn.

use warpweft_assets::{Assets, Handle, Image};
use warpweft_backend_api::{DrawList, Target};
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Clock, Services};

use super::painter::Painter;
use super::world::{pass_to, upload};
use crate::{Canvas, Color, Filter, Layer, Layers, Sorting, Stage, View};

/// Draws what is on the [`Canvas`]'s screen layer over the whole picture, through a view. It is
/// for a listener of `DrawEnded`.
///
/// # Errors
/// If there is no stage, or the GPU refuses.
pub fn draw_over(services: &mut Services, view: View) -> SystemResult {
    services.lend(|canvas: &mut Canvas, rest| {
        with_list(rest, |Stage { frame, resources, shaper, .. }, list, assets, time| {
            frame.begin_world();
            frame.watch(Layer::Screen, view);
            let (filter, sorting) = (Filter::Linear, Sorting::Depth);
            Painter { assets, list, resources, shaper, filter, sorting }
                .replay(&mut canvas.0, frame);
            upload(frame, &Layers::default(), resources, list)?;
            let first = frame.calls.len();
            frame.call_layer(Layer::Screen, view, None);
            let pass = pass_to(Target::Screen, None);
            Ok(resources.draw(pass, &frame.calls[first..], time, list)?)
        })
    })?
}

/// Draws all that the stage has put on the window in this frame again, into an image of the
/// window's size. Sprites of that image then show the picture, as those of a
/// [`RenderTarget`](crate::RenderTarget) do. It is for a listener of `DrawEnded`.
///
/// # Errors
/// If there is no stage, the picture holds that very image, or the GPU refuses.
pub fn capture_screen(services: &mut Services, image: &Handle<Image>) -> SystemResult {
    with_list(services, |Stage { frame, resources, .. }, list, assets, time| {
        let Some(spot) = resources.sheets.target(image, assets, list) else { return Ok(()) };
        let target = resources.sheets.texture(Some(spot.sheet), list)?.into();
        let mut clear = frame.cleared.or(Some(Color::BLACK));
        for calls in frame.calls.split(|call| call.target.is_some()) {
            resources.draw(pass_to(target, clear.take()), calls, time, list)?;
        }
        Ok(())
    })
}

fn with_list(
    services: &mut Services,
    work: impl FnOnce(&mut Stage, &mut DrawList, &Assets, f32) -> SystemResult,
) -> SystemResult {
    services.lend(|stage: &mut Stage, rest| {
        rest.lend(|list: &mut DrawList, rest| {
            work(stage, list, rest.get()?, rest.get::<Clock>()?.shader_time())
        })?
    })?
}
