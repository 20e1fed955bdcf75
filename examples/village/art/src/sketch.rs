//! A small picture, and the ways of drawing on one that the art needs.

use warpweft::assets::Image;
use warpweft::math::{Vec2, ivec2, vec2};
use warpweft::pixel::{GroundShadow, Outline};
use warpweft::procgen::PositionHash;
use warpweft::stage::Color;

use crate::palette::*;

#[derive(Clone)]
pub(crate) struct Sketch {
    pub(crate) width: i32,
    pub(crate) height: i32,
    image: Image,
}

/// The colours that share an outline, which comes first.
const FAMILIES: [&[Color]; 5] = [
    &[PINE, FERN, LEAF, MOSS, GRASS, LIME],
    &[BARK, UMBER, OAK, TAN, SAND, BLUSH, SKIN, AMBER, GOLD],
    &[NAVY, SEA, SKY, AQUA, FOAM],
    &[WINE, RED, CORAL, PINK],
    &[PLUM, DUSK, SLATE, ASH, CREAM, VIOLET, ORCHID],
];

/// A number from 0 to 99 that depends on nothing but these.
pub(crate) fn roll(x: i32, y: i32, salt: i32) -> i32 {
    (PositionHash::new(salt as u64).bits_2d(ivec2(x, y)) % 100) as i32
}

/// The tone of a ramp, dark to light, for a brightness from -1 to 1.
pub(crate) fn tone(ramp: &[Color], light: f32) -> Color {
    ramp[(((light + 1.0) / 2.0 * ramp.len() as f32) as usize).min(ramp.len() - 1)]
}

/// How bright a ball is at a point of the unit disc. The sun is at the upper left.
pub(crate) fn sunlit(point: Vec2) -> f32 {
    point.dot(vec2(-0.5, -0.8))
}

impl Sketch {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        let image = Image::from_fn(width as u32, height as u32, |_, _| [0; 4]);
        Self { width, height, image: image.expect("a sketch is small") }
    }

    /// A drawing in the palette's letters, with a clear pixel all round for an outline.
    pub(crate) fn drawn(rows: &str) -> Self {
        let sizes = || rows.split_whitespace().map(|row| row.len() as i32);
        let mut sketch = Self::new(sizes().max().unwrap_or(0) + 2, sizes().count() as i32 + 2);
        sketch.stamp(1, 1, rows, &[]);
        sketch
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| (y * self.width + x) as usize)
    }

    pub(crate) fn get(&self, x: i32, y: i32) -> Option<Color> {
        self.index(x, y)
            .map(|index| Color::from(self.image.pixels()[index]))
            .filter(|color| color.a > 0)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.image.bytes()
    }

    pub(crate) fn dot(&mut self, x: i32, y: i32, color: Color) {
        if let Some(index) = self.index(x, y) {
            self.image.pixels_mut()[index] = color.into();
        }
    }

    /// Asks for the colour of each pixel of a rectangle, counted from that rectangle's corner.
    pub(crate) fn fill<C: Into<Option<Color>>>(
        &mut self,
        [left, top, width, height]: [i32; 4],
        color: impl Fn(i32, i32) -> C,
    ) {
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if let Some(color) = color(x, y).into() {
                self.dot(left + x, top + y, color);
            }
        }
    }

    pub(crate) fn rect(&mut self, area: [i32; 4], color: Color) {
        self.fill(area, |_, _| color);
    }

    /// A rectangle that is lit along its top and left, and dark along its bottom and right.
    pub(crate) fn panel(&mut self, area: [i32; 4], [dark, middle, light]: [Color; 3]) {
        self.fill(area, |x, y| match () {
            _ if x == area[2] - 1 || y == area[3] - 1 => dark,
            _ if x == 0 || y == 0 => light,
            _ => middle,
        });
    }

    /// Asks for the colour of each pixel of the ellipse in a rectangle, by its place in the unit disc.
    pub(crate) fn oval<C: Into<Option<Color>>>(
        &mut self,
        area: [i32; 4],
        color: impl Fn(Vec2) -> C,
    ) {
        let radius = ivec2(area[2], area[3]).as_vec2() / 2.0;
        self.fill(area, |x, y| {
            let point = (ivec2(x, y).as_vec2() + 0.5) / radius - 1.0;
            (point.length() <= 1.0).then(|| color(point).into()).flatten()
        });
    }

    /// Draws rows of letters. Those that `key` lacks are the palette's own, and a dot is clear.
    pub(crate) fn stamp(&mut self, left: i32, top: i32, rows: &str, key: &[(char, Color)]) {
        for (row, y) in rows.split_whitespace().zip(top..) {
            for (letter, x) in row.chars().zip(left..).filter(|&(letter, _)| letter != '.') {
                let found = key.iter().chain(&ALL).find(|entry| entry.0 == letter);
                self.dot(x, y, found.expect("each letter of a drawing has a colour").1);
            }
        }
    }

    pub(crate) fn paste(&mut self, left: i32, top: i32, other: &Self) {
        self.fill([left, top, other.width, other.height], |x, y| other.get(x, y));
    }

    /// Its shape, in one colour.
    pub(crate) fn silhouette(&self, color: Color) -> Self {
        let mut shape = self.clone();
        shape.fill([0, 0, self.width, self.height], |x, y| self.get(x, y).map(|_| color));
        shape
    }

    /// Ink on the side away from the sun, and elsewhere the deepest shade of what is inside.
    pub(crate) fn outlined(&self) -> Self {
        let outline = Outline::default().with_dark(INK).with_steps(u8::MAX);
        let mut outlined = self.clone();
        FAMILIES.into_iter().fold(outline, Outline::with_ramp).apply(&mut outlined.image);
        outlined
    }

    pub(crate) fn shadow(width: i32, height: i32) -> Self {
        let shadow = GroundShadow::default().with_core(INK.faded(0.3)).with_rim(INK.faded(0.17));
        let shadow = shadow.with_core_share(0.75).with_squash(width as f32 / height as f32);
        let image = shadow.image(width as u32).expect("a shadow is small");
        Self { width, height: image.size()[1] as i32, image }
    }
}
