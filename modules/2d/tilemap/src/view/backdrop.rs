//! Image layers.

use glam::Vec2;
use warpweft_runtime::math::Rect;
use warpweft_stage::Region;

use super::painter::Painter;
use crate::ImageLayer;

/// Past this many copies in view along a side, each is drawn larger.
const MOST_COPIES: f32 = 256.0;
/// For a missing image whose size nothing states.
const PLACEHOLDER_SIZE: Vec2 = Vec2::splat(64.0);

pub(super) fn draw(painter: &mut Painter, index: usize, layer: &ImageLayer) {
    let Some((image, size)) = painter.gallery.of_layer(index, PLACEHOLDER_SIZE) else { return };
    let (place, seen, tint) = (painter.place, painter.seen, painter.tint);
    let size = size * layer.scale;
    let size = Vec2::select(layer.repeat, size.max(seen.size() / MOST_COPIES), size);
    let first = Vec2::select(layer.repeat, (seen.min / size).floor(), Vec2::ZERO);
    let count = Vec2::select(layer.repeat, (seen.max / size).ceil() - first, Vec2::ONE);
    let count = count.min(Vec2::splat(MOST_COPIES + 2.0)).as_uvec2();

    let mut pen = painter.pen(None);
    if let Some(clip) = layer.clip {
        pen = pen.with_clip(clip.mapped(&place));
    }
    let mut quads = pen.quads(Some(image));
    for row in 0..count.y {
        for column in 0..count.x {
            let copy = Rect::at((first + Vec2::new(column as f32, row as f32)) * size, size);
            quads.push_mapped(place * copy.to_affine(), Region::ALL, tint);
        }
    }
}
