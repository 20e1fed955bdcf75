//! The engine's failures, over everything else in the window.

use std::fmt::Write;

use glam::{Affine2, vec2};
use warpweft_assets::Assets;
use warpweft_backend_api::{DrawList, Target};
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Failures, FrameEnding, Services, Window};

use super::painter::Painter;
use super::queue::Style;
use super::world::{has_drawn_on_screen, pass_to, upload};
use super::{Instance, Key, Look};
use crate::{BitmapTextStyle, Camera, Color, Filter, Layer, Layers, Sorting, Stage, TextStyle};

const MOST_SHOWN: usize = 4;
const MOST_BYTES: usize = 400;
const MARGIN: f32 = 8.0;
/// The width of the column of counts.
const COUNTS: f32 = 64.0;
const SIZE: f32 = 13.0;
const PANEL: Color = Color::rgba(84, 14, 20, 232);

pub(crate) type DrawFailures = fn(&mut Stage, &mut DrawList, &Services) -> SystemResult;

/// A pointer and not a flag, so that a game which shows no failures links no font for them.
#[inline(always)]
pub(crate) fn failure_drawing(shows: bool) -> Option<DrawFailures> {
    if shows { Some(draw) } else { None }
}

pub(crate) fn show_failures(_: &FrameEnding, services: &mut Services) -> SystemResult {
    let Some(draw) = services.get::<Stage>()?.draw_failures else { return Ok(()) };
    if !services.get::<Window>()?.is_visible() || services.get::<Failures>()?.total() == 0 {
        return Ok(());
    }
    services.lend(|stage: &mut Stage, rest| {
        rest.lend(|list: &mut DrawList, rest| draw(stage, list, rest))?
    })?
}

/// The newest is at the bottom of the window. Counts are bitmap text, so that a repeat allocates
/// nothing.
fn draw(stage: &mut Stage, list: &mut DrawList, services: &Services) -> SystemResult {
    let Stage { frame, resources, shaper, line, .. } = stage;
    let (window, assets) = (services.get::<Window>()?, services.get::<Assets>()?);
    let mut camera = Camera::default();
    camera.set_surface(window.size(), window.pixel_ratio());
    let (view, size) = (camera.screen_view(), camera.screen_view().visible().size());
    frame.begin_world();
    let index = frame.open(Layer::Screen, view, view.visible());
    let queue = &mut frame.queues[index];
    queue.begin(Key::default(), Style::default());

    let words = TextStyle::default().with_size(SIZE).with_wrap(size.x - COUNTS - MARGIN);
    let counts = BitmapTextStyle::default().with_size(SIZE).with_color(Color::hex(0xffb4a8));
    let (filter, sorting) = (Filter::Linear, Sorting::Depth);
    let mut painter = Painter { assets, list, resources, shaper, filter, sorting };
    let mut top = size.y;
    for failure in services.get::<Failures>()?.iter().rev().take(MOST_SHOWN) {
        line.clear();
        write!(line, "{failure}")?;
        line.truncate(line.floor_char_boundary(MOST_BYTES));
        let height =
            painter.shaper.layout(line, &words, assets).map_or(0.0, |layout| layout.size.y);
        top -= (height + MARGIN).round() + 1.0;
        let at = |x: f32| Affine2::from_translation(vec2(x, top + MARGIN / 2.0));
        let panel = vec2(size.x, (height + MARGIN).round());
        queue.push(Instance::within(&Affine2::IDENTITY, vec2(0.0, top), panel, Look::SOLID, PANEL));
        painter.text(line, &words, (&at(COUNTS), 1.0), queue);
        line.clear();
        write!(line, "x{}", failure.count().min(99_999))?;
        painter.bitmap_text(line, &counts, (&at(MARGIN), 1.0), filter, queue);
    }

    upload(frame, &Layers::default(), resources, list)?;
    let (first, clear) = (frame.calls.len(), (!has_drawn_on_screen(list)).then_some(Color::BLACK));
    frame.call_queue(index);
    Ok(resources.draw(pass_to(Target::Screen, clear), &frame.calls[first..], 0.0, list)?)
}
