//! Measuring text and pictures, in the window's pixels.

use glam::{Vec2, Vec2Swizzles, vec2};
use warpweft_assets::Assets;
use warpweft_i18n::Languages;
use warpweft_runtime::math::clamp;
use warpweft_stage::{Color, NineSlice, Sprite, Stage, TextAlign, TextStyle};

use crate::Theme;
use crate::style::length;

/// How a stretch of text looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Look {
    /// Without one, it has its widget's.
    pub(crate) color: Option<Color>,
    pub(crate) is_bold: bool,
    pub(crate) is_italic: bool,
    /// In pixels an em.
    pub(crate) size: f32,
}

pub(crate) struct Ruler<'a> {
    pub(crate) stage: &'a mut Stage,
    pub(crate) assets: &'a Assets,
    pub(crate) languages: &'a Languages,
    pub(crate) theme: &'a Theme,
    /// The pixels in a unit of the UI.
    pub(crate) scale: f32,
}

impl Ruler<'_> {
    /// The whole number of pixels that one of a frame's takes.
    pub(crate) fn frame_pixel(&self, slice: &NineSlice) -> f32 {
        (slice.scale * self.scale).round().max(1.0)
    }

    /// A length of the UI, in whole pixels.
    pub(crate) fn px(&self, units: f32) -> f32 {
        length(units * self.scale).round()
    }

    /// Regular text of a size in the UI's units, or of the theme's.
    pub(crate) fn look(&self, size: Option<f32>) -> Look {
        let size = clamp(size.unwrap_or(self.theme.text_size) * self.scale, 1.0, 4096.0);
        Look { size, ..Look::default() }
    }

    pub(crate) fn style(&self, look: Look) -> TextStyle {
        let Theme { font, bold_font, italic_font, line_height, .. } = self.theme;
        let bold = bold_font.as_ref().filter(|_| look.is_bold);
        let italic = italic_font.as_ref().filter(|_| look.is_italic);
        let mut style = TextStyle::default().with_size(look.size).with_align(TextAlign::Left);
        style.line_height = clamp(*line_height, 0.5, 8.0);
        style.slanted = look.is_italic && (italic.is_none() || bold.is_some());
        style.font = bold.or(italic).or(font.as_ref()).cloned();
        style
    }

    /// How far to the right a second stroke makes text bold, where no font does.
    pub(crate) fn thickening(&self, look: Look) -> f32 {
        let is_needed = look.is_bold && self.theme.bold_font.is_none();
        if is_needed { (look.size / 26.0).round().max(1.0) } else { 0.0 }
    }

    /// The size of one line of text, which is nothing until its font has loaded.
    pub(crate) fn measure(&mut self, text: &str, look: Look) -> Vec2 {
        self.stage.measure(text, &self.style(look), self.assets).unwrap_or_default()
    }

    pub(crate) fn baseline(&mut self, text: &str, look: Look) -> f32 {
        self.stage.baseline(text, &self.style(look), self.assets).unwrap_or_default()
    }

    /// The size of a sprite's picture in its own pixels, which is nothing until it has loaded.
    pub(crate) fn picture(&self, sprite: &Sprite) -> Vec2 {
        let Some(image) = &sprite.image else { return sprite.size.unwrap_or(Vec2::ONE) };
        let [width, height] = self.assets.get(image).map_or([0; 2], |image| image.size());
        let corner = vec2(sprite.region.x.into(), sprite.region.y.into());
        let room = (vec2(width as f32, height as f32) - corner).max(Vec2::ZERO);
        let size = sprite.region.size().min(room);
        if sprite.turned { size.yx() } else { size }
    }
}
