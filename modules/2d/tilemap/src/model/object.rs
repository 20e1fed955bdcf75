//! Tiled's objects and LDtk's entities.

use std::f32::consts::TAU;

use glam::{Affine2, Mat2, Vec2, vec2};
use warpweft_runtime::math;

use super::{Properties, Tile};

/// A thing that is placed freely: a Tiled object, an LDtk entity, or a tile's collision shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// What references call it: Tiled's number as text, or LDtk's `iid`.
    pub id: String,
    /// Its name. An LDtk entity has its class's.
    pub name: String,
    /// Its class or type, or else its tile's. For LDtk, the entity's identifier.
    pub class: String,
    /// Where its pivot is, in its layer's pixels.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// The point of its rectangle that is at the position: (0, 0) is the top left, and (1, 1) the
    /// bottom right.
    pub pivot: Vec2,
    /// Radians clockwise, about the pivot.
    pub rotation: f32,
    /// How its shape lies on the ground of an isometric or oblique map. Elsewhere, and for tiles and
    /// text, it is the identity.
    pub slant: Mat2,
    /// Its shape.
    pub shape: ObjectShape,
    /// The tile that it shows.
    pub tile: Option<ObjectTile>,
    /// Whether the editor shows it.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// What marks it in the editor.
    pub color: Option<[u8; 4]>,
    /// An LDtk entity's tags.
    pub tags: Vec<String>,
    /// Its properties or fields, with those that it inherits from its template and its tile.
    pub properties: Properties,
}

/// An object's shape.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// Its whole rectangle.
    #[default]
    Rect,
    /// The ellipse that fills its rectangle.
    Ellipse,
    /// Its rectangle, with the shorter sides made half circles.
    Capsule,
    /// Its position alone.
    Point,
    /// A closed line through points that are relative to its position.
    Polygon(Vec<Vec2>),
    /// An open one.
    Polyline(Vec<Vec2>),
    /// Words within its rectangle.
    Text(Box<ObjectText>),
}

/// The words of a text object, and how they look.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ObjectText {
    /// What it says.
    pub text: String,
    /// The font's family.
    pub family: String,
    /// The font's size, in pixels.
    pub size: f32,
    /// The colour of the letters.
    pub color: [u8; 4],
    /// Whether lines break at the object's width.
    pub wraps: bool,
    /// Where the words lie in the rectangle: (0, 0) is the top left, and (1, 1) the bottom right.
    pub align: Vec2,
    /// Whether they are bold.
    pub bold: bool,
    /// Whether they are italic.
    pub italic: bool,
    /// Whether they are underlined.
    pub underline: bool,
    /// Whether they are struck out.
    pub strikeout: bool,
}

/// The picture that an object shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectTile {
    /// The tile, or the top left one of several.
    pub tile: Tile,
    /// The left, top, width and height on the tileset's sheet, where that is not just the tile.
    pub region: Option<[u32; 4]>,
    /// How it fills the object's rectangle.
    pub fit: Fit,
}

impl From<Tile> for ObjectTile {
    fn from(tile: Tile) -> Self {
        Self { tile, region: None, fit: Fit::Stretch }
    }
}

/// How a picture fills an object's rectangle. Where the two differ, their pivots meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// It is scaled along each side.
    Stretch,
    /// It is as large as fits, in its own proportions.
    Inside,
    /// It is as small as covers the rectangle, in its own proportions, and is cut to it.
    Cover,
    /// It repeats from the top left.
    Repeat,
    /// It has its own size, and is cut to the rectangle.
    Cropped,
    /// It has its own size.
    Uncropped,
    /// Its left, top, right and bottom borders of these widths stay at the edges, and the rest repeats.
    NineSlice([u32; 4]),
}

impl Default for MapObject {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            class: String::new(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            pivot: Vec2::ZERO,
            rotation: 0.0,
            slant: Mat2::IDENTITY,
            shape: ObjectShape::Rect,
            tile: None,
            visible: true,
            opacity: 1.0,
            color: None,
            tags: Vec::new(),
            properties: Properties::default(),
        }
    }
}

impl MapObject {
    /// The corners that stand for a whole ellipse or capsule.
    const ROUND: usize = 16;

    /// A rectangle of a class, whose top left corner is at `position`.
    pub fn new(class: impl Into<String>, position: Vec2, size: Vec2) -> Self {
        Self { class: class.into(), position, size, ..Self::default() }
    }

    /// The map from its own pixels, which start at its pivot, to its layer's.
    pub fn affine(&self) -> Affine2 {
        let (sin, cos) = math::sin_cos(self.rotation);
        let turn = Mat2::from_cols(vec2(cos, sin), vec2(-sin, cos));
        Affine2::from_mat2_translation(turn * self.slant, self.position)
    }

    /// The corners of its shape, in its layer's pixels. An ellipse has 16, and a capsule 18.
    pub fn outline(&self) -> impl ExactSizeIterator<Item = Vec2> {
        let count = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.len(),
            ObjectShape::Point => 1,
            ObjectShape::Ellipse => Self::ROUND,
            ObjectShape::Capsule => Self::ROUND + 2,
            ObjectShape::Rect | ObjectShape::Text(_) => 4,
        };
        let affine = self.affine();
        (0..count).map(move |index| affine.transform_point2(self.corner(index)))
    }

    fn corner(&self, index: usize) -> Vec2 {
        let (center, half) = ((0.5 - self.pivot) * self.size, self.size / 2.0);
        let around = |step: usize| {
            let (sin, cos) = math::sin_cos(step as f32 * TAU / Self::ROUND as f32);
            vec2(cos, sin)
        };
        match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points[index],
            ObjectShape::Point => Vec2::ZERO,
            ObjectShape::Ellipse => center + half * around(index),
            ObjectShape::Capsule => {
                let (radius, is_second) = (half.min_element(), index > Self::ROUND / 2);
                let start = if half.x > half.y { Self::ROUND * 3 / 4 } else { 0 };
                let end = (half - radius) * if is_second { -1.0 } else { 1.0 };
                center + end + radius * around(start + index - usize::from(is_second))
            }
            ObjectShape::Rect | ObjectShape::Text(_) => {
                ([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y][index] - self.pivot) * self.size
            }
        }
    }

    /// About how many bytes a copy keeps on the heap.
    pub(crate) fn weight(&self) -> usize {
        let shape = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => size_of_val(&**points),
            ObjectShape::Text(words) => words.text.len() + words.family.len(),
            _ => 0,
        };
        self.id.len() + self.name.len() + self.class.len() + shape + self.properties.weight()
    }
}
