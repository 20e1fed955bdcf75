//! The calls that draw on a canvas.

use std::fmt::{Display, Write};
use std::ops::Range;

use glam::{Affine2, Vec2};
use warpweft_assets::{Handle, Image};

use super::{Content, Quads, Recording, Setting, Stroke};
use crate::draw::{Instance, figures};
use crate::{
    BitmapTextStyle, Blend, Color, Effect, Filter, NineSlice, Rect, Shape, Sprite, TextStyle,
};

/// Draws on one layer of a [`Canvas`](crate::Canvas), in that layer's coordinates.
#[derive(Debug)]
pub struct Pen<'a> {
    pub(super) recording: &'a mut Recording,
    pub(super) setting: Setting,
}

impl Pen<'_> {
    /// Sets the depth.
    #[must_use]
    pub fn with_depth(mut self, depth: f32) -> Self {
        self.setting.depth = depth;
        self
    }

    /// Sets where it comes among the entities of its depth, in a world that is sorted by y.
    #[must_use]
    pub fn with_y(mut self, y: f32) -> Self {
        self.setting.y = y;
        self
    }

    /// Sets how it mixes with what is under it.
    #[must_use]
    pub fn with_blend(mut self, blend: Blend) -> Self {
        self.setting.blend = blend;
        self
    }

    /// Sets a shader.
    #[must_use]
    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.setting.effect = Some(effect);
        self
    }

    /// Cuts off what lies outside a rectangle.
    #[must_use]
    pub fn with_clip(mut self, clip: Rect) -> Self {
        self.setting.clip = Some(clip);
        self
    }

    /// Sets how images are read. Otherwise that is up to the camera, as for a sprite.
    #[must_use]
    pub fn with_filter(mut self, filter: Filter) -> Self {
        self.setting.filter = Some(filter);
        self
    }

    /// Starts a list of rectangles that show an image, or with none are of one colour.
    pub fn quads(&mut self, image: Option<&Handle<Image>>) -> Quads<'_> {
        Quads(self.begin(Content::Quads(image.cloned())))
    }

    /// Draws one sprite, mapped by `place`. For many of one image, [`quads`](Self::quads) is faster.
    pub fn sprite(&mut self, sprite: &Sprite, place: Affine2) {
        self.cut_sprite(sprite, None, place);
    }

    /// Draws one sprite that keeps its corners, mapped by `place`.
    pub fn nine_slice(&mut self, sprite: &Sprite, slice: NineSlice, place: Affine2) {
        self.cut_sprite(sprite, Some(slice), place);
    }

    /// Draws any shape, mapped by `place`.
    pub fn shape(&mut self, shape: &Shape, place: Affine2) {
        let instances = self.begin(Content::Figures);
        figures::shape(shape, &place, |instance| {
            if instance.color.a > 0 {
                instances.push(instance);
            }
        });
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.shape(&Shape::line(from, to, width).with_fill(color), Affine2::IDENTITY);
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        self.shape_at(center, Shape::circle(radius).with_fill(color));
    }

    /// Outlines a circle.
    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, color: Color) {
        let hollow = Shape::circle(radius).with_fill(Color::TRANSPARENT);
        self.shape_at(center, hollow.with_outline(color, width));
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.shape_at(rect.center(), Shape::rect(rect.size().x, rect.size().y).with_fill(color));
    }

    /// Outlines a rectangle.
    pub fn frame(&mut self, rect: Rect, width: f32, color: Color) {
        let hollow = Shape::rect(rect.size().x, rect.size().y).with_fill(Color::TRANSPARENT);
        self.shape_at(rect.center(), hollow.with_outline(color, width));
    }

    /// Draws what a [`BitmapText`](crate::BitmapText) would. `text` may be a `&str` or `format_args!(..)`, and
    /// a new one takes no allocation.
    pub fn bitmap_text(&mut self, at: Vec2, style: &BitmapTextStyle, text: impl Display) {
        let words = self.write(&text);
        self.begin(Content::BitmapText(at, style.clone(), words));
    }

    /// Draws what a [`Text`](crate::Text) would.
    pub fn text(&mut self, at: Vec2, style: &TextStyle, text: impl Display) {
        self.text_mapped(Affine2::from_translation(at), style, text);
    }

    /// Draws a text that is turned or scaled by `place`.
    pub fn text_mapped(&mut self, place: Affine2, style: &TextStyle, text: impl Display) {
        let words = self.write(&text);
        self.begin(Content::Text(place, style.clone(), words));
    }

    fn cut_sprite(&mut self, sprite: &Sprite, slice: Option<NineSlice>, place: Affine2) {
        let filter = sprite.filter.or(self.setting.filter);
        self.begin(Content::Sprite(Sprite { filter, ..sprite.clone() }, slice, place));
    }

    fn shape_at(&mut self, center: Vec2, shape: Shape) {
        self.shape(&shape, Affine2::from_translation(center));
    }

    fn write(&mut self, text: &dyn Display) -> Range<usize> {
        let words = &mut self.recording.words;
        let start = words.len();
        // If a `Display` gives up, what it wrote is shown.
        _ = write!(words, "{text}");
        start..words.len()
    }

    fn begin(&mut self, content: Content) -> &mut Vec<Instance> {
        let Recording { strokes, instances, .. } = &mut *self.recording;
        let goes_on = strokes.last().is_some_and(|last| {
            matches!((&last.content, &content), (Content::Figures, Content::Figures))
                && last.setting == self.setting
        });
        if !goes_on {
            strokes.push(Stroke { setting: self.setting.clone(), content, start: instances.len() });
        }
        instances
    }
}
