//! Words on the stage: shaped [`Text`], and [`BitmapText`]s that are set a character at a time.

mod bitmap;
mod cosmic;
mod font;
mod glyphs;
mod shaper;

use std::fmt::{Display, Write};

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_assets::Handle;
use warpweft_ecs::Component;
use warpweft_transform::Transform2d;

pub use bitmap::{BitmapFont, BitmapGlyph};
pub use font::Font;
pub(crate) use glyphs::{GlyphKey, Glyphs};
use shaper::Summons;
pub(crate) use shaper::{Placed, Shaper};
use warpweft_options::options;

use crate::Color;

/// The size of the built-in font where none is given.
pub(crate) const DEFAULT_SIZE: f32 = 16.0;
pub(crate) const DEFAULT_LINE_HEIGHT: f32 = 1.25;

/// Text in any script, shaped, ordered and wrapped. It is not drawn until its font has loaded.
///
/// Shaping allocates, once for each new text. For one that changes in every frame, use a [`BitmapText`].
#[options]
#[derive(Component, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct Text {
    /// What it says. It is never read as markup, and what follows the first 64 KiB is left off.
    #[no_setter]
    pub text: String,
    /// How it looks.
    pub style: TextStyle,
}

/// How a [`Text`] looks.
#[options]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextStyle {
    /// Without one, the built-in font. What it lacks comes from the fallback fonts.
    pub font: Option<Handle<Font>>,
    /// The height of the font's em; 16 by default.
    pub size: f32,
    /// The colour of the letters.
    pub color: Color,
    /// Lines break so as to be no wider than this, which is then the width of the block.
    pub wrap: Option<f32>,
    /// Where each line lies within the block.
    pub align: TextAlign,
    /// From line to line, in ems; 1.25 by default.
    pub line_height: f32,
    /// The point of the block that lies on the origin: (0, 0) is the top left, and (1, 1) the bottom
    /// right. Without one it is on the top edge, where the lines are aligned to; or at the top left,
    /// if they wrap.
    pub pivot: Option<Vec2>,
    /// Only this many glyphs are drawn, each where the whole text has it, as while it is typed out.
    pub max_glyphs: Option<u32>,
    /// Leans the glyphs to the right, for a font that has no italic.
    pub slanted: bool,
    #[serde(skip)]
    pub(crate) summons: Summons,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            font: None,
            size: DEFAULT_SIZE,
            color: Color::WHITE,
            wrap: None,
            align: TextAlign::Start,
            line_height: DEFAULT_LINE_HEIGHT,
            pivot: None,
            max_glyphs: None,
            slanted: false,
            summons: Summons::default(),
        }
    }
}

impl TextStyle {
    pub(crate) fn anchor(&self) -> Vec2 {
        let share = if self.wrap.is_some() { 0.0 } else { self.align.share(false) };
        self.pivot.unwrap_or(Vec2::X * share)
    }
}

/// Where a line lies within its block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TextAlign {
    /// On the side at which its paragraph's script starts.
    #[default]
    Start,
    /// On the left.
    Left,
    /// In the middle.
    Center,
    /// On the right.
    Right,
}

impl TextAlign {
    /// The share of a line's spare room that goes to its left.
    pub(crate) fn share(self, is_right_to_left: bool) -> f32 {
        match self {
            Self::Start => f32::from(is_right_to_left),
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// Lines of glyphs that were baked ahead, set from left to right with no shaping and no wrapping.
/// Changing it allocates nothing, once its string has room.
#[options]
#[derive(Component, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct BitmapText {
    /// What it says.
    #[no_setter]
    pub text: String,
    /// How it looks.
    pub style: BitmapTextStyle,
}

/// How a [`BitmapText`] looks.
#[options]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BitmapTextStyle {
    /// Without one, the built-in font, whose printable ASCII is baked when a size of up to 64
    /// pixels is first shown.
    pub font: Option<Handle<BitmapFont>>,
    /// Without one, the size that the font was made at, or 16 for the built-in one.
    pub size: Option<f32>,
    /// Multiplies the glyphs.
    pub color: Color,
    /// Where each line lies within the block. `Start` is the left.
    pub align: TextAlign,
    /// The point of the block that lies on the origin: (0, 0) is the top left, and (1, 1) the bottom
    /// right. Without one it is on the top edge, where the lines are aligned to.
    pub pivot: Option<Vec2>,
    #[serde(skip)]
    pub(crate) summons: Summons,
}

impl BitmapTextStyle {
    pub(crate) fn anchor(&self) -> Vec2 {
        self.pivot.unwrap_or(Vec2::X * self.align.share(false))
    }
}

macro_rules! worded {
    ($($Type:ident: $Style:ident),*) => {$(
        impl $Type {
            /// In the default style.
            pub fn new(text: impl Into<String>) -> Self {
                Self { text: text.into(), style: $Style::default() }
            }

            /// Replaces what it says, in the memory that it has. It takes `format_args!(..)`.
            pub fn set(&mut self, text: impl Display) {
                self.text.clear();
                // If a `Display` gives up, what it wrote is shown.
                _ = write!(self.text, "{text}");
            }
        }

        impl Clone for $Type {
            fn clone(&self) -> Self {
                Self { text: self.text.clone(), style: self.style.clone() }
            }

            /// So that a checkpoint reuses its string.
            fn clone_from(&mut self, source: &Self) {
                self.text.clone_from(&source.text);
                self.style.clone_from(&source.style);
            }
        }
    )*};
}
worded!(Text: TextStyle, BitmapText: BitmapTextStyle);
