//! Where a sprite's pixels land.

use glam::{Affine2, Vec2, Vec2Swizzles, vec2};
use warpweft_assets::Image;
use warpweft_stage::{Rect, Region, Sprite};

use super::surface::snapped;

/// A sprite as the stage draws it, with its corner on a whole pixel.
pub(super) struct Picture {
    /// From the upright picture's own pixels to the layer.
    pub(super) to_layer: Affine2,
    /// The upright picture's size, in its own pixels.
    pub(super) size: Vec2,
    pub(super) bounds: Rect,
    region: Region,
    is_turned: bool,
}

impl Picture {
    /// There is none if the sprite shows nothing of its image, or is not finite.
    pub(super) fn of(sprite: &Sprite, image: &Image, place: Affine2) -> Option<Self> {
        let ([width, height], mut region) = (image.size().map(|side| side as u16), sprite.region);
        region.width = region.width.min(width.saturating_sub(region.x));
        region.height = region.height.min(height.saturating_sub(region.y));
        let size = if sprite.turned { region.size().yx() } else { region.size() };

        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let scale =
            sprite.size.unwrap_or(size) / size * vec2(sign(sprite.flip_x), sign(sprite.flip_y));
        let mut to_layer =
            place * Affine2::from_scale(scale) * Affine2::from_translation(-sprite.pivot * size);
        to_layer.translation = snapped(to_layer.translation);
        let bounds =
            Rect::around(to_layer.transform_point2(size / 2.0), to_layer.matrix2.abs() * size);
        bounds.size().is_finite().then_some(Self {
            to_layer,
            size,
            bounds,
            region,
            is_turned: sprite.turned,
        })
    }

    /// The image's pixel at a point of the upright picture.
    pub(super) fn pixel(&self, image: &Image, point: Vec2) -> Option<[u8; 4]> {
        Rect { min: Vec2::ZERO, max: self.size }.contains(point).then_some(())?;
        let (x, y) = (point.x as u32, point.y as u32);
        let (x, y) = if self.is_turned { (self.size.y as u32 - 1 - y, x) } else { (x, y) };
        image.pixel(u32::from(self.region.x) + x, u32::from(self.region.y) + y)
    }

    /// The region that holds some rows of the upright picture, and the map from its unit square to the layer.
    pub(super) fn rows(&self, top: u16, end: u16) -> (Region, Affine2) {
        let Region { x, y, width, height } = self.region;
        let (across, down) = (vec2(self.size.x, 0.0), vec2(0.0, (end - top).into()));
        let (region, map) = if self.is_turned {
            let map = Affine2::from_cols(-down, across, vec2(0.0, end.into()));
            (Region::new(x + width - end, y, end - top, height), map)
        } else {
            let map = Affine2::from_cols(across, down, vec2(0.0, top.into()));
            (Region::new(x, y + top, width, end - top), map)
        };
        (region, self.to_layer * map)
    }
}
