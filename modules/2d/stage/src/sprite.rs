//! Sprites, and the ways to fill one with its image.

use glam::{Vec2, Vec2Swizzles};
use serde::{Deserialize, Serialize};
use warpweft_assets::{Handle, Image};
use warpweft_ecs::Component;
use warpweft_options::options;
use warpweft_transform::Transform2d;

use crate::{Color, Region};

/// An image, or a rectangle of one colour. It is not drawn until its image has loaded.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct Sprite {
    /// Without one, the sprite is all of its colour.
    pub image: Option<Handle<Image>>,
    /// The part of the image that is shown.
    #[into]
    pub region: Region,
    /// Whether that part holds the picture a quarter turn clockwise, as atlas packers may. It is
    /// drawn upright, and the size, pivot, flips and borders are the upright picture's.
    pub turned: bool,
    /// Without one, it is the size of that part.
    pub size: Option<Vec2>,
    /// The point that lies on the entity's origin: (0, 0) is the top left, and (1, 1) the bottom
    /// right. The default is the centre.
    pub pivot: Vec2,
    /// Multiplies the image.
    pub color: Color,
    /// Mirrors left and right, about the pivot.
    pub flip_x: bool,
    /// Mirrors top and bottom, about the pivot.
    pub flip_y: bool,
    /// Without one, it is `Nearest` under a camera that snaps, and `Linear` under any other.
    pub filter: Option<Filter>,
}

impl Sprite {
    /// The whole of an image, at its own size.
    pub fn new(image: Handle<Image>) -> Self {
        Self { image: Some(image), ..Self::default() }
    }

    /// A rectangle of one colour.
    pub fn colored(color: Color, width: f32, height: f32) -> Self {
        Self { color, size: Some(Vec2::new(width, height)), ..Self::default() }
    }

    /// The size of the picture that a region holds.
    #[inline]
    pub(crate) fn size_of(&self, region: Region) -> Vec2 {
        if self.turned { region.size().yx() } else { region.size() }
    }

    #[inline]
    pub(crate) fn mirror(&self) -> Vec2 {
        Vec2::from([self.flip_x, self.flip_y].map(|flip| if flip { -1.0 } else { 1.0 }))
    }
}

/// A white square of one pixel.
impl Default for Sprite {
    fn default() -> Self {
        Self {
            image: None,
            region: Region::ALL,
            turned: false,
            size: None,
            pivot: Vec2::splat(0.5),
            color: Color::WHITE,
            flip_x: false,
            flip_y: false,
            filter: None,
        }
    }
}

/// How an image is read between its pixels. Neither way reads outside a sprite's region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Filter {
    /// Smoothly.
    Linear,
    /// As hard squares, for pixel art.
    Nearest,
}

/// Has a [`Sprite`] keep its corners as they are, and stretch its edges and its middle. One that is
/// smaller than its corners shrinks them.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct NineSlice {
    /// The left, top, right and bottom borders, in the image's pixels.
    pub borders: [u16; 4],
    /// The size at which one of a corner's pixels is drawn.
    pub scale: f32,
}

impl NineSlice {
    /// With the left, top, right and bottom borders.
    pub fn new(borders: [u16; 4]) -> Self {
        Self { borders, scale: 1.0 }
    }
}

/// Has a [`Sprite`] repeat its image instead of stretching it. With [`NineSlice`], the edges and the
/// middle repeat.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct Tiling {
    /// Moves the pattern within the sprite. A nine-slice ignores it.
    #[default(Vec2::ZERO)]
    pub offset: Vec2,
    /// The size at which one of the image's pixels is drawn. A nine-slice uses its own.
    #[default(Vec2::ONE)]
    pub scale: Vec2,
}
