//! The shapes of tiles, slopes and objects.

use glam::{Affine2, UVec2, Vec2, vec2};

use super::rules::is_true;
use super::{CollisionShape, Fill};
use crate::{Map, MapObject, ObjectShape, Tile, Tileset};

/// The class or the property that makes one of a tile's shapes one-way.
const ONE_WAY: &str = "one_way";

/// A tile that has collision shapes.
pub(super) struct Shaped<'a> {
    pub(super) tileset: &'a Tileset,
    /// The size of the picture that they are drawn on.
    pub(super) picture: Vec2,
    shapes: &'a [MapObject],
}

impl<'a> Shaped<'a> {
    pub(super) fn of(map: &'a Map, tile: Tile) -> Option<Self> {
        let found = map.tile(tile)?;
        let (tileset, shapes) = (found.tileset, &found.info?.shapes);
        let own = tileset.art(found.id).map(|(_, [.., width, height])| UVec2::new(width, height));
        let size = own.filter(|size| size.min_element() > 0).unwrap_or(tileset.tile_size);
        let picture = size.max(UVec2::ONE).as_vec2();
        shapes.iter().any(collides).then_some(Self { tileset, picture, shapes })
    }

    /// `place` maps the unit square of its picture.
    pub(super) fn outlines(
        &self,
        place: Affine2,
        fill: Fill,
    ) -> impl Iterator<Item = CollisionShape> {
        let place = place * Affine2::from_scale(self.picture.recip());
        self.shapes.iter().filter_map(move |shape| outline(shape, place, fill))
    }
}

/// `place` maps the unit square. One with no height has no corners.
pub(super) fn slope([left, right]: [f32; 2], place: Affine2) -> CollisionShape {
    let top = |x, height: f32| (height > 0.0).then(|| vec2(x, 1.0 - height.min(1.0)));
    let corners = [top(0.0, left), top(1.0, right), Some(Vec2::ONE), Some(Vec2::Y)];
    let corners = corners.into_iter().flatten().filter(|_| left > 0.0 || right > 0.0);
    polygon(corners.map(|corner| place.transform_point2(corner)).collect(), Fill::Solid)
}

pub(super) fn polygon(points: Vec<Vec2>, fill: Fill) -> CollisionShape {
    CollisionShape { points, closed: true, one_way: fill == Fill::OneWay, cell: None }
}

pub(super) fn has(object: &MapObject, name: &str) -> bool {
    object.class == name || is_true(object.properties.get(name))
}

fn collides(object: &MapObject) -> bool {
    match &object.shape {
        ObjectShape::Point | ObjectShape::Text(_) => false,
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.len() > 1,
        _ => object.size.min_element() > 0.0,
    }
}

pub(super) fn outline(object: &MapObject, place: Affine2, fill: Fill) -> Option<CollisionShape> {
    collides(object).then(|| CollisionShape {
        points: object.outline().map(|point| place.transform_point2(point)).collect(),
        closed: !matches!(object.shape, ObjectShape::Polyline(_)) && object.outline().len() > 2,
        one_way: fill == Fill::OneWay || has(object, ONE_WAY),
        cell: None,
    })
}

pub(super) fn is_rectangle(shape: &CollisionShape, corners: [Vec2; 4]) -> bool {
    let has_corner = |corner| shape.points.iter().any(|point| point.abs_diff_eq(corner, 0.01));
    shape.closed && shape.points.len() == 4 && corners.into_iter().all(has_corner)
}
