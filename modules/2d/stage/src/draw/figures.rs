//! From figures to instances.

use glam::{Affine2, Vec2};

use super::instance::{Instance, Look};
use crate::{Color, Figure, Polygon, Shape};

/// Gives `emit` the fill and then the outline, even where they are transparent.
#[inline]
pub(crate) fn shape(shape: &Shape, affine: &Affine2, mut emit: impl FnMut(Instance)) {
    // Under an opaque outline the fill stops short, or it would show in the smooth edge.
    let inset = if shape.outline.a == u8::MAX { shape.outline_width.max(0.0) / 2.0 } else { 0.0 };
    // From a loop over the two, the compiler would lift every figure's sums, and do them all.
    figure(&shape.figure, affine, shape.fill, inset, None, &mut emit);
    if shape.outline_width > 0.0 {
        figure(&shape.figure, affine, shape.outline, 0.0, Some(shape.outline_width), &mut emit);
    }
}

#[inline(always)]
fn figure(
    figure: &Figure,
    affine: &Affine2,
    color: Color,
    inset: f32,
    outline: Option<f32>,
    emit: &mut impl FnMut(Instance),
) {
    let centered = |size: Vec2, look: &dyn Fn(Vec2) -> Look| {
        let size = size - 2.0 * inset;
        let has_area = size.cmpgt(Vec2::ZERO).all();
        has_area.then(|| Instance::within(affine, -size / 2.0, size, look(size), color))
    };
    let instance = match *figure {
        Figure::Rect { size, corner } => {
            centered(size, &|size| Look::rounded(size, corner - inset, outline))
        }
        Figure::Ellipse { radii } => centered(radii * 2.0, &|size| Look::ellipse(size, outline)),
        Figure::Line { from, to, width } => line(affine, [from, to], width, outline, color),
        Figure::Polygon(ref corners) => return polygon(corners, affine, color, outline, emit),
    };
    instance.into_iter().for_each(emit);
}

fn polygon(
    polygon: &Polygon,
    affine: &Affine2,
    color: Color,
    outline: Option<f32>,
    emit: &mut dyn FnMut(Instance),
) {
    match outline {
        Some(width) => {
            polygon.sides().filter_map(|ends| line(affine, ends, width, None, color)).for_each(emit)
        }
        None => polygon.triangles().for_each(|(corners, outer)| {
            let [a, b, c] = corners.map(|corner| affine.transform_point2(corner));
            emit(Instance::new(a, [b - a, c - a], Look::triangle(outer), color));
        }),
    }
}

#[inline]
fn line(
    affine: &Affine2,
    [from, to]: [Vec2; 2],
    width: f32,
    outline: Option<f32>,
    color: Color,
) -> Option<Instance> {
    let along = (to - from).normalize_or(Vec2::X);
    let size = Vec2::new(from.distance(to) + width, width);
    let affine = *affine * Affine2::from_cols(along, along.perp(), from);
    let (min, look) = (Vec2::splat(-width / 2.0), Look::rounded(size, width / 2.0, outline));
    (width > 0.0).then(|| Instance::within(&affine, min, size, look, color))
}
