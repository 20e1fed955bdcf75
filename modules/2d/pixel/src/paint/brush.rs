//! The brush, its settings, and the one loop that every shape is painted by.

use glam::{IVec2, UVec2, Vec2, ivec2};
use warpweft_assets::Image;
use warpweft_runtime::math::{clamp, saturate};
use warpweft_stage::{Color, Rect};

use super::{Bayer, GROUND, LIGHT};

/// Paints hard-edged shapes on an image.
///
/// The pixel (x, y) reaches from there to (x + 1, y + 1), and is painted if its middle is in the shape.
/// Paint replaces what was there, so a transparent colour erases. A shape shades itself from `tones`,
/// darkest first: a [`Ramp`](crate::Ramp), a [`Material`](crate::Material), or any colours of your own.
/// One tone paints it flat.
///
/// A shape costs no more than the part of its bounds that is on the image. One with a number that is not
/// finite paints nothing.
#[derive(Debug)]
pub struct Brush<'a> {
    image: &'a mut Image,
    pub(super) style: Style,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// The image's pixel on which (0, 0) lies.
    origin: IVec2,
    /// The place of the image's first pixel in the dither pattern.
    anchor: IVec2,
    pattern: Bayer,
    opacity: f32,
    is_behind: bool,
    /// Toward the light, with a length of 1.
    pub(super) light: Vec2,
    pub(super) squash: f32,
    /// The share of specks that dust and sparks keep.
    pub(super) density: f32,
}

impl<'a> Brush<'a> {
    /// One that is lit from the top left, with (0, 0) at the image's top left.
    pub fn new(image: &'a mut Image) -> Self {
        let style = Style {
            origin: IVec2::ZERO,
            anchor: IVec2::ZERO,
            pattern: Bayer::default(),
            opacity: 1.0,
            is_behind: false,
            light: LIGHT,
            squash: 1.0,
            density: 1.0,
        };
        Self { image, style }
    }

    /// One for an image whose first pixel is at `corner` of a layer, with (0, 0) at `origin` of it.
    pub(crate) fn over(image: &'a mut Image, corner: IVec2, origin: IVec2) -> Self {
        let mut brush = Self::new(image);
        (brush.style.origin, brush.style.anchor) = (origin.saturating_sub(corner), corner);
        brush
    }

    /// This brush with (0, 0) moved to a point, as to a cell of a sheet.
    pub fn at(&mut self, origin: IVec2) -> Brush<'_> {
        self.with(Style { origin: self.style.origin.saturating_add(origin), ..self.style })
    }

    /// This brush, lit from a direction. One with no length changes nothing.
    pub fn lit_from(&mut self, direction: Vec2) -> Brush<'_> {
        self.with(Style { light: direction.normalize_or(self.style.light), ..self.style })
    }

    /// This brush, painting only a share of its pixels, from 0 to 1, in a [`Bayer`] pattern.
    pub fn faded(&mut self, opacity: f32) -> Brush<'_> {
        self.with(Style { opacity: self.style.opacity * saturate(opacity), ..self.style })
    }

    /// This brush, fading in another pattern than 4 by 4.
    pub fn patterned(&mut self, pattern: Bayer) -> Brush<'_> {
        self.with(Style { pattern, ..self.style })
    }

    /// This brush, painting only where the image is clear.
    pub fn behind(&mut self) -> Brush<'_> {
        self.with(Style { is_behind: true, ..self.style })
    }

    /// This brush, with round shapes lying on the ground, as 2:1 ellipses.
    pub fn on_ground(&mut self) -> Brush<'_> {
        self.squashed(GROUND)
    }

    /// This brush, with the height of round shapes divided by a ratio from 1/16 to 16.
    pub fn squashed(&mut self, ratio: f32) -> Brush<'_> {
        self.with(Style { squash: clamp(ratio, 1.0 / 16.0, 16.0), ..self.style })
    }

    /// This brush, with dust and sparks keeping a share of their specks.
    pub(crate) fn thinned(&mut self, density: f32) -> Brush<'_> {
        self.with(Style { density, ..self.style })
    }

    fn with(&mut self, style: Style) -> Brush<'_> {
        Brush { image: self.image, style }
    }

    /// Paints the pixel that holds a point.
    pub fn pixel(&mut self, point: Vec2, color: Color) {
        if point.is_finite() {
            self.put(point.floor().as_ivec2().saturating_add(self.style.origin), color);
        }
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        if self.style.opacity < 1.0 || self.style.is_behind {
            return self.fill(rect, &[color], |_| Some(0.0));
        }
        let ([first, end], width) = (self.pixels_within(rect), self.image.size()[0] as usize);
        let columns = first.x as usize..end.x.max(first.x) as usize;
        for y in first.y..end.y {
            self.image.pixels_mut()[y as usize * width..][columns.clone()].fill(color.into());
        }
    }

    /// Paints a shape of your own. `shade` gets the middle of each pixel within `bounds`, and says how
    /// light it is, from 0 for the first tone to 1 for the last, or that it is outside.
    pub fn fill(
        &mut self,
        bounds: Rect,
        tones: &[Color],
        mut shade: impl FnMut(Vec2) -> Option<f32>,
    ) {
        let Some(last) = tones.len().checked_sub(1) else { return };
        let [first, end] = self.pixels_within(bounds);
        let to_middle = 0.5 - self.style.origin.as_vec2();
        for y in first.y..end.y {
            for x in first.x..end.x {
                if let Some(shade) = shade(Vec2::new(x as f32, y as f32) + to_middle) {
                    self.put(ivec2(x, y), tones[last.min((shade * tones.len() as f32) as usize)]);
                }
            }
        }
    }

    /// The first of the image's pixels whose middles are in a rectangle, and the one past the last.
    fn pixels_within(&self, rect: Rect) -> [IVec2; 2] {
        if !(rect.min.is_finite() && rect.max.is_finite()) {
            return [IVec2::ZERO; 2];
        }
        let size = UVec2::from(self.image.size()).as_ivec2();
        [rect.min, rect.max].map(|corner| {
            let pixel = (corner - 0.5).ceil().as_ivec2().saturating_add(self.style.origin);
            pixel.clamp(IVec2::ZERO, size)
        })
    }

    fn put(&mut self, IVec2 { x, y }: IVec2, color: Color) {
        let ([width, height], style) = (self.image.size(), &self.style);
        let is_inside = (x as u32) < width && (y as u32) < height;
        let is_kept = || style.pattern.covers(style.anchor + ivec2(x, y), style.opacity);
        if is_inside && (style.opacity == 1.0 || is_kept()) {
            let pixel = &mut self.image.pixels_mut()[(y as u32 * width + x as u32) as usize];
            if !style.is_behind || pixel[3] == 0 {
                *pixel = color.into();
            }
        }
    }
}
