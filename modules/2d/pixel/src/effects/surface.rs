//! An image that is painted again and again, at one texel for each pixel of a layer.

use glam::{IVec2, UVec2, Vec2};
use warpweft_assets::{Assets, Handle, Image};
use warpweft_ecs::prelude::*;
use warpweft_runtime::Settings;
use warpweft_stage::{Camera, Canvas, Color, Filter, Layer, Pen, Quad, Rect};

use crate::Brush;
use crate::paint::blank;

/// What a part needs to paint a surface and show it.
#[derive(SystemParam)]
pub(super) struct Studio<'w> {
    pub(super) assets: OutsideMut<'w, Assets>,
    pub(super) canvas: OutsideMut<'w, Canvas>,
    pub(super) settings: Outside<'w, Settings>,
    camera: Res<'w, Camera>,
}

impl Studio<'_> {
    /// The part of a layer that is in view.
    pub(super) fn visible(&self, layer: Layer) -> Rect {
        if layer == Layer::Screen { self.camera.screen_view() } else { self.camera.view() }
            .visible()
    }
}

/// Whether two rectangles share any area. One with NaN in it shares none.
pub(super) fn overlap(a: Rect, b: Rect) -> bool {
    (a.min.cmplt(b.max) & b.min.cmplt(a.max)).all()
}

/// The whole point that the stage snaps a sprite's corner to.
pub(super) fn snapped(point: Vec2) -> Vec2 {
    (point + 0.501).floor()
}

/// A rectangle of whole pixels, which is small and near enough that no sum of its numbers overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Area {
    pub(super) min: IVec2,
    pub(super) size: UVec2,
}

impl Area {
    const LONGEST: Vec2 = Vec2::splat(2048.0);
    const FARTHEST: IVec2 = IVec2::splat(1 << 30);

    /// The pixels that a rectangle touches, or the middle of them if they are too many.
    pub(super) fn covering(rect: Rect) -> Self {
        let (min, size) = (rect.min.floor(), rect.max.ceil() - rect.min.floor());
        let kept = size.min(Self::LONGEST).max(Vec2::ONE);
        let min = (min + ((size - kept) / 2.0).floor()).as_ivec2();
        Self { min: min.clamp(-Self::FARTHEST, Self::FARTHEST), size: kept.as_uvec2() }
    }

    pub(super) fn rect(&self) -> Rect {
        Rect { min: self.min.as_vec2(), max: self.min.as_vec2() + self.size.as_vec2() }
    }
}

/// Its image only grows, and is freed with it.
#[derive(Default)]
pub(super) struct Surface {
    image: Option<Handle<Image>>,
    area: Area,
}

impl Surface {
    /// Starts a picture of an area, at the top left of an image that is all of one colour.
    pub(super) fn wipe<'a>(
        &mut self,
        area: Area,
        color: Color,
        assets: &'a mut Assets,
    ) -> &'a mut Image {
        self.area = area;
        let held = self.image.as_ref().and_then(|image| assets.get(image));
        let size = held.map_or(UVec2::ZERO, |image| image.size().into());
        if size.cmplt(area.size).any() {
            // Adding an asset raises the count of changes, so no other surface has this name.
            let fresh = format!("pixel surface {}", assets.changes());
            let name = self.image.as_ref().map_or(&*fresh, Handle::path);
            let roomy = size.max(area.size).to_array().map(|side| side.next_multiple_of(8));
            let image = assets.add(name, blank(roomy));
            assets.release(&image);
            self.image = Some(image);
        }
        let image = self.image.as_ref().and_then(|image| assets.get_mut(image));
        let image = image.expect("it has been added if it was missing");
        flood(image.pixels_mut(), color.into());
        image
    }

    /// Starts a clear picture. The brush has (0, 0) at `origin` of the layer, and dithers by the layer's grid.
    pub(super) fn brush<'a>(
        &mut self,
        area: Area,
        origin: IVec2,
        assets: &'a mut Assets,
    ) -> Brush<'a> {
        Brush::over(self.wipe(area, Color::TRANSPARENT, assets), area.min, origin)
    }

    pub(super) fn show(&self, pen: Pen<'_>) {
        let (rect, size) = (self.area.rect(), self.area.size);
        let quad = Quad::new(rect.min, rect.size()).with_pivot(Vec2::ZERO);
        let quad = quad.with_region([0, 0, size.x, size.y].into());
        pen.with_filter(Filter::Nearest).quads(self.image.as_ref()).push(quad);
    }
}

/// `fill` by copies that double, which is as quick in a debug build as in any other.
fn flood(pixels: &mut [[u8; 4]], color: [u8; 4]) {
    pixels[0] = color;
    let mut done = 1;
    while done < pixels.len() {
        let more = done.min(pixels.len() - done);
        pixels.copy_within(..more, done);
        done += more;
    }
}
