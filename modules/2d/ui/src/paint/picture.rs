//! What a UI draws, as plain data.

use std::ops::Range;

use glam::{Affine2, Mat2, Vec2};
use warpweft_ecs::Entity;
use warpweft_stage::{Canvas, Color, Layer, NineSlice, Rect, Shape, Sprite, TextStyle, View};

/// All that a UI drew in a frame, for a test or another renderer.
#[derive(Debug, Default)]
pub struct Picture {
    pub(super) marks: Vec<Mark>,
    pub(super) letters: String,
    pub(super) texts: Vec<(Entity, Range<usize>, Rect, bool)>,
}

/// One thing that is drawn. Its lengths are in physical pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// The widget that it is a part of.
    pub widget: Entity,
    /// Where it is.
    pub rect: Rect,
    /// What it is cut to.
    pub clip: Option<Rect>,
    /// What fills it.
    pub ink: Ink,
}

/// What fills a [`Mark`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ink {
    /// A rounded box.
    #[non_exhaustive]
    Box {
        /// The colour inside.
        fill: Color,
        /// The colour of its edge, and how far in that reaches.
        border: (Color, f32),
        /// The radius of its corners.
        corner: f32,
    },
    /// A sprite, stretched or cut to the rectangle.
    Image(Sprite, Option<NineSlice>),
    /// A word, with its top left corner on the rectangle's.
    #[non_exhaustive]
    Text {
        /// Which of the picture's [letters](Picture::letters) it is.
        letters: Range<usize>,
        /// Its font, size and colour.
        style: TextStyle,
    },
}

/// A whole text that is in sight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownText<'a> {
    /// The widget that it is in, or is the tip of.
    pub widget: Entity,
    /// What it says, translated and without its tags.
    pub text: &'a str,
    /// Where it is, in physical pixels.
    pub rect: Rect,
    /// Whether it is cut short, or runs out of its room.
    pub cut: bool,
}

impl Picture {
    /// From the back to the front.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// What the marks of text say, end to end.
    pub fn letters(&self) -> &str {
        &self.letters
    }

    pub(crate) fn texts(&self) -> impl DoubleEndedIterator<Item = ShownText<'_>> {
        self.texts.iter().cloned().map(|(widget, letters, rect, cut)| ShownText {
            widget,
            text: &self.letters[letters],
            rect,
            cut,
        })
    }

    pub(super) fn clear(&mut self) {
        self.marks.clear();
        self.letters.clear();
        self.texts.clear();
    }

    /// Puts it on the screen layer, pixel for pixel whatever that layer's view is.
    pub(crate) fn draw(&self, canvas: &mut Canvas, view: View, depth: f32) {
        let shrink = Mat2::from_diagonal(Vec2::splat(view.scale.recip()));
        let at = |point: Vec2| Affine2::from_mat2_translation(shrink, view.to_layer(point));
        for Mark { rect, clip, ink, .. } in &self.marks {
            let (mut pen, size) = (canvas.pen(Layer::Screen).with_depth(depth), rect.size());
            if let Some(Rect { min, max }) = *clip {
                pen = pen.with_clip(Rect { min: view.to_layer(min), max: view.to_layer(max) });
            }
            match ink {
                &Ink::Box { fill, border: (border, width), corner } => {
                    let shape = Shape::rounded(size.x, size.y, corner).with_fill(fill);
                    pen.shape(&shape.with_outline(border, width), at(rect.center()));
                }
                Ink::Image(sprite, slice) => {
                    let sprite = sprite.clone().with_size(size).with_pivot(Vec2::splat(0.5));
                    match slice {
                        Some(slice) => pen.nine_slice(&sprite, *slice, at(rect.center())),
                        None => pen.sprite(&sprite, at(rect.center())),
                    }
                }
                Ink::Text { letters, style } => {
                    pen.text_mapped(at(rect.min), style, &self.letters[letters.clone()]);
                }
            }
        }
    }
}
