//! The map between a layer and the pixels that it is drawn on.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Rect;

/// How much of the world a window shows, at a zoom of 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Scaling {
    /// A pixel of the world for each logical pixel of the window.
    #[default]
    Window,
    /// Exactly this much, as large as fits, between bars.
    Fit(Vec2),
    /// Exactly this much, at the largest whole scale that fits, between bars. A window that is too
    /// small for a scale of 1 shrinks it.
    Integer(Vec2),
    /// At least this much, with no bars.
    Expand(Vec2),
    /// At most this much, with no bars.
    Crop(Vec2),
}

impl Scaling {
    /// The scale and the viewport on a surface of this many pixels.
    pub(crate) fn apply(self, surface: Vec2, pixel_ratio: f32) -> (f32, Rect) {
        let whole = Rect { min: Vec2::ZERO, max: surface };
        let between_bars = |size: Vec2, scale: f32| {
            let pixels = (size * scale).round().max(Vec2::ONE).min(surface);
            let min = ((surface - pixels) / 2.0).floor();
            (scale, Rect { min, max: min + pixels })
        };
        let is_usable = |size: Vec2| size.is_finite() && size.cmpgt(Vec2::ZERO).all();
        let fit = |size: Vec2| (surface / size).min_element();
        match self {
            Self::Fit(size) if is_usable(size) => between_bars(size, fit(size)),
            Self::Integer(size) if is_usable(size) => {
                between_bars(size, if fit(size) < 1.0 { fit(size) } else { fit(size).floor() })
            }
            Self::Expand(size) if is_usable(size) => (fit(size), whole),
            Self::Crop(size) if is_usable(size) => ((surface / size).max_element(), whole),
            _ => (pixel_ratio, whole),
        }
    }
}

/// Where a layer lands on the window or on a render target. All its numbers are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The pixels that are drawn on, from the top left.
    pub viewport: Rect,
    /// The point of the layer at the viewport's top left corner.
    pub corner: Vec2,
    /// How many of those pixels one unit of the layer takes.
    pub scale: f32,
    /// Whether pixel art is moved to whole units of the layer.
    pub snap: bool,
}

impl View {
    /// The point of the layer under a pixel.
    #[inline]
    pub fn to_layer(&self, pixel: Vec2) -> Vec2 {
        self.corner + (pixel - self.viewport.min) / self.scale
    }

    /// The pixel that shows a point of the layer.
    #[inline]
    pub fn to_pixels(&self, point: Vec2) -> Vec2 {
        self.viewport.min + (point - self.corner) * self.scale
    }

    /// The part of the layer that is in view.
    pub fn visible(&self) -> Rect {
        Rect { min: self.corner, max: self.to_layer(self.viewport.max) }
    }
}
