//! Objects that have no tile: texts, and the outlines of shapes.

use glam::{Affine2, Vec2};
use warpweft_runtime::math::Rect;
use warpweft_stage::{Color, Pen, Shape, TextAlign, TextStyle};

use super::painter::tinted;
use crate::{MapObject, ObjectShape, ObjectText};

/// For an object whose layer has no colour.
const GREY: Color = Color::rgb(160, 160, 164);
const POINT_RADIUS: f32 = 4.0;
const LINE_WIDTH: f32 = 1.5;
const FILL_OPACITY: f32 = 0.25;

pub(super) fn bounds(object: &MapObject) -> Rect {
    let around = |point| Rect::at(point - 2.0 * POINT_RADIUS, Vec2::splat(4.0 * POINT_RADIUS));
    object.outline().map(around).fold(around(object.position), Rect::union)
}

/// `place` maps the object's layer to the pen's.
pub(super) fn draw(pen: &mut Pen, object: &MapObject, place: Affine2, tint: Color) {
    let (own, tint) = (place * object.affine(), tint.faded(object.opacity));
    let color = object.color.map_or(GREY, Color::from).faded(f32::from(tint.a) / 255.0);
    let Vec2 { x: width, y: height } = object.size;
    let figure = match &object.shape {
        ObjectShape::Text(words) => return write(pen, words, object, own, tint),
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
            let closed = matches!(object.shape, ObjectShape::Polygon(_));
            let ends = points.iter().skip(1).chain(points.first().filter(|_| closed));
            for (&from, &to) in points.iter().zip(ends) {
                pen.line(own.transform_point2(from), own.transform_point2(to), LINE_WIDTH, color);
            }
            return;
        }
        _ if object.size.max_element() <= 0.0 => Shape::circle(POINT_RADIUS),
        ObjectShape::Point => Shape::circle(POINT_RADIUS),
        ObjectShape::Ellipse => Shape::ellipse(width / 2.0, height / 2.0),
        ObjectShape::Capsule => Shape::rounded(width, height, width.min(height) / 2.0),
        ObjectShape::Rect => Shape::rect(width, height),
    };
    let shape = figure.with_fill(color.faded(FILL_OPACITY)).with_outline(color, LINE_WIDTH);
    pen.shape(&shape, own * Affine2::from_translation((0.5 - object.pivot) * object.size));
}

fn write(pen: &mut Pen, words: &ObjectText, object: &MapObject, place: Affine2, tint: Color) {
    let mut style = TextStyle::default()
        .with_size(words.size)
        .with_color(tinted(words.color.into(), tint))
        .with_pivot(words.align)
        .with_align(
            [TextAlign::Left, TextAlign::Center, TextAlign::Right]
                [((words.align.x * 2.0) as usize).min(2)],
        );
    style.wrap = words.wraps.then_some(object.size.x);
    let anchor = Affine2::from_translation((words.align - object.pivot) * object.size);
    pen.text_mapped(place * anchor, &style, &words.text);
}
