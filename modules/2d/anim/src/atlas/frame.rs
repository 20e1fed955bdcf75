//! One picture in an atlas.

use glam::{BVec2, IVec2, UVec2, Vec2};
use warpweft_assets::{Handle, Image};

use crate::{Name, PixelRect};

/// One picture of a [`SpriteAtlas`](crate::SpriteAtlas), and how to put it back as it was drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasFrame {
    /// Two frames may share one. An Aseprite file's are their numbers.
    pub name: Name,
    /// The sheet that it is on.
    pub image: Handle<Image>,
    /// Its corner on the sheet, with its upright size. [`packed`](Self::packed) is what it covers.
    pub area: PixelRect,
    /// Whether the sheet holds it a quarter turn clockwise.
    pub turned: bool,
    /// Whether clear edges were cut off it.
    pub trimmed: bool,
    /// Where what is left lies within the untrimmed picture.
    pub offset: IVec2,
    /// The size of the untrimmed picture.
    pub source_size: UVec2,
    /// The point that lies on the entity: (0, 0) is the top left of the untrimmed picture, and (1, 1)
    /// its bottom right. The default is the centre.
    pub pivot: Vec2,
    /// The left, top, right and bottom borders of a nine-slice.
    pub borders: Option<[u16; 4]>,
    /// The factor by which the packer scaled it. Drawing takes no account of it.
    pub scale: f32,
    /// How long it lasts, where the file says.
    pub milliseconds: Option<u32>,
    /// The texts of its cels' user data, from the bottom layer up.
    pub markers: Vec<Name>,
}

impl AtlasFrame {
    /// An upright, untrimmed part of an image, with no name.
    pub fn new(image: Handle<Image>, area: PixelRect) -> Self {
        Self {
            name: Name::default(),
            image,
            area,
            turned: false,
            trimmed: false,
            offset: IVec2::ZERO,
            source_size: area.size(),
            pivot: Vec2::splat(0.5),
            borders: None,
            scale: 1.0,
            milliseconds: None,
            markers: Vec::new(),
        }
    }

    /// The pixels that it covers on its sheet.
    pub fn packed(&self) -> PixelRect {
        let PixelRect { x, y, width, height } = self.area;
        if self.turned { PixelRect::new(x, y, height, width) } else { self.area }
    }

    /// The [`offset`](Self::offset) once the untrimmed picture is mirrored.
    pub fn flipped_offset(&self, flip_x: bool, flip_y: bool) -> IVec2 {
        let spare = self.source_size.as_ivec2().saturating_sub_unsigned(self.area.size());
        IVec2::select(BVec2::new(flip_x, flip_y), spare.saturating_sub(self.offset), self.offset)
    }

    /// The [`pivot`](Self::pivot) in pixels, from the top left of the untrimmed picture. A slice's
    /// corner less this is its place on the entity.
    pub fn origin(&self) -> Vec2 {
        self.pivot * self.source_size.as_vec2()
    }
}

#[cfg(feature = "draw")]
impl AtlasFrame {
    /// A sprite that shows it upright, with its pivot on the entity however it is flipped.
    pub fn sprite(&self) -> warpweft_stage::Sprite {
        let mut sprite = warpweft_stage::Sprite::default();
        self.show_on(&mut sprite);
        sprite
    }

    /// Sets a sprite's image, region, turn, size and pivot, and leaves its tint, flips and filter.
    pub fn show_on(&self, sprite: &mut warpweft_stage::Sprite) {
        if sprite.image.as_ref() != Some(&self.image) {
            sprite.image = Some(self.image.clone());
        }
        let PixelRect { x, y, width, height } = self.packed();
        sprite.region = [x as u32, y as u32, width, height].into();
        (sprite.turned, sprite.size) = (self.turned, None);
        let size = self.area.size().max(UVec2::ONE);
        sprite.pivot = (self.origin() - self.offset.as_vec2()) / size.as_vec2();
    }
}
