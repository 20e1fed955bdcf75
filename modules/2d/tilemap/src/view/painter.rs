//! Putting one layer's runs on the canvas.

use glam::{Affine2, Vec2};
use warpweft_runtime::math::Rect;
use warpweft_stage::{Blend, Canvas, Color, Filter, Layer, Pen};

use super::chunk::{Chunk, Run, Source};
use super::gallery::Gallery;
use super::marks;
use crate::{Map, MapObject};

/// All that is the same for the whole of a layer in a frame.
pub(super) struct Painter<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) map: &'a Map,
    pub(super) gallery: &'a Gallery,
    pub(super) objects: &'a [MapObject],
    /// From the layer to the world.
    pub(super) place: Affine2,
    /// What is in view, in the layer.
    pub(super) seen: Rect,
    pub(super) tint: Color,
    pub(super) stage_layer: Layer,
    pub(super) depth: f32,
    pub(super) blend: Blend,
    pub(super) filter: Option<Filter>,
    pub(super) sorts_by_y: bool,
    pub(super) milliseconds: u64,
}

impl Painter<'_> {
    pub(super) fn sees(&self, area: &Rect) -> bool {
        (area.min.cmplt(self.seen.max) & area.max.cmpgt(self.seen.min)).all()
    }

    /// A pen for the layer, or for a run of it.
    pub(super) fn pen(&mut self, run: Option<&Run>) -> Pen<'_> {
        let mut pen =
            self.canvas.pen(self.stage_layer).with_depth(self.depth).with_blend(self.blend);
        if let Some(filter) = self.filter {
            pen = pen.with_filter(filter);
        }
        match run.filter(|_| self.sorts_by_y) {
            Some(run) => {
                pen.with_y(self.place.transform_point2(Vec2::new(run.bounds.min.x, run.foot)).y)
            }
            None => pen,
        }
    }

    /// Draws runs in the order given. Neighbours with one image go on the canvas together.
    pub(super) fn draw<'c>(&mut self, runs: impl Iterator<Item = (&'c Chunk, &'c Run)>) {
        let Self { map, gallery, objects, place, tint, sorts_by_y, milliseconds, .. } = *self;
        let mut runs = runs.peekable();
        while let Some(first @ (_, run)) = runs.next() {
            let Some((image, frame)) = gallery.image(map, run.source, milliseconds) else {
                continue;
            };
            let mut pen = self.pen(Some(run));
            if let Source::Mark(index) = run.source {
                marks::draw(&mut pen, &objects[index], place, tint);
                continue;
            }
            let goes_on = |(_, next): &(_, &Run)| {
                next.source == run.source && (!sorts_by_y || next.foot == run.foot)
            };
            let mut quads = pen.quads(image);
            for (chunk, run) in
                [first].into_iter().chain(std::iter::from_fn(|| runs.next_if(goes_on)))
            {
                for piece in &chunk.pieces[run.pieces.clone()] {
                    let region = frame.unwrap_or(piece.region);
                    quads.push_mapped(place * piece.place, region, tinted(piece.color, tint));
                }
            }
        }
    }
}

#[inline]
pub(super) fn tinted(color: Color, tint: Color) -> Color {
    if color == Color::WHITE {
        return tint;
    }
    let [color, tint] = [color, tint].map(|it| <[u8; 4]>::from(it).map(u16::from));
    std::array::from_fn::<_, 4, _>(|at| ((color[at] * tint[at] + 127) / 255) as u8).into()
}
