//! How an LDtk entity's picture fills its rectangle.

use glam::{Vec2, vec2};
use warpweft_runtime::math::Rect;
use warpweft_stage::Region;

use crate::Fit;

/// Past this many copies along a side, a picture is stretched along it.
const MOST_COPIES: f32 = 128.0;

/// Calls `emit` for each piece of `region` in `frame`.
pub(super) fn cut(
    fit: Fit,
    region: Region,
    (frame, pivot): (Rect, Vec2),
    mut emit: impl FnMut(Rect, Region),
) {
    let (room, own) = (frame.size(), region.size());
    let at_pivot = |size: Vec2| Rect::at(frame.min + pivot * (room - size), size);
    let top_left = |size: Vec2| {
        let [width, height] = size.round().min(own).to_array().map(|side| side as u16);
        Region { width, height, ..region }
    };
    match fit {
        Fit::Stretch => emit(frame, region),
        Fit::Inside => emit(at_pivot(own * (room / own).min_element()), region),
        Fit::Uncropped => emit(at_pivot(own), region),
        Fit::Cropped => emit(at_pivot(own.min(room)), top_left(room)),
        Fit::Cover => {
            let part = top_left(room / (room / own).max_element());
            let skipped = (pivot.clamp(Vec2::ZERO, Vec2::ONE) * (own - part.size())).round();
            emit(
                frame,
                Region { x: part.x + skipped.x as u16, y: part.y + skipped.y as u16, ..part },
            );
        }
        Fit::Repeat => tile([0; 4], region, frame, emit),
        Fit::NineSlice(borders) => tile(borders, region, frame, emit),
    }
}

fn tile(borders: [u32; 4], region: Region, frame: Rect, mut emit: impl FnMut(Rect, Region)) {
    let [left, top, right, bottom] = borders.map(|border| border.try_into().unwrap_or(u16::MAX));
    for row in bands(region.height, [top, bottom], frame.size().y) {
        for column in bands(region.width, [left, right], frame.size().x) {
            let area =
                Rect::at(frame.min + vec2(column.at, row.at), vec2(column.length, row.length));
            let (x, y) = (region.x + column.first, region.y + row.first);
            emit(area, Region::new(x, y, column.pixels, row.pixels));
        }
    }
}

/// A stretch of a rectangle's side, and the pixels of the picture that fill it.
struct Band {
    at: f32,
    length: f32,
    first: u16,
    pixels: u16,
}

/// The near border, the copies of the middle, and the far border.
fn bands(pixels: u16, [near, far]: [u16; 2], room: f32) -> impl Iterator<Item = Band> {
    let near = near.min(pixels);
    let far = far.min(pixels - near);
    let (middle, start, end) = (pixels - near - far, f32::from(near), room - f32::from(far));
    let step = f32::from(middle).max((end - start) / MOST_COPIES);
    let copies = (0..((end - start) / step).ceil() as u16).map(move |copy| {
        let at = start + f32::from(copy) * step;
        let length = step.min(end - at);
        Band { at, length, first: near, pixels: (length / step * f32::from(middle)).ceil() as u16 }
    });
    let border = |at, first, pixels: u16| Band { at, length: pixels.into(), first, pixels };
    let all =
        [border(0.0, 0, near)].into_iter().chain(copies).chain([border(end, pixels - far, far)]);
    all.filter(|band| band.pixels > 0)
}
