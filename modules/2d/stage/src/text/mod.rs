//! Words on the stage: shaped [`Text`], and [`Label`]s that are set a character at a time.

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
/// Shaping allocates, once for each new text. For one that changes in every frame, use a [`Label`].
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
    pub align: Align,
    /// From line to line, in ems; 1.25 by default.
    pub line_height: f32,
    /// The point of the block that lies on the origin: (0, 0), the default, is the top left, and
    /// (1, 1) the bottom right.
    pub pivot: Vec2,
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
            align: Align::Start,
            line_height: DEFAULT_LINE_HEIGHT,
            pivot: Vec2::ZERO,
            max_glyphs: None,
            slanted: false,
            summons: Summons::default(),
        }
    }
}

/// Where a line lies within its block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Align {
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

/// Lines of glyphs that were baked ahead, set from left to right with no shaping and no wrapping.
/// Changing it allocates nothing, once its string has room.
#[options]
#[derive(Component, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct Label {
    /// What it says.
    #[no_setter]
    pub text: String,
    /// How it looks.
    pub style: LabelStyle,
}

/// How a [`Label`] looks.
#[options]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LabelStyle {
    /// Without one, the built-in font, whose printable ASCII is baked when a size of up to 64
    /// pixels is first shown.
    pub font: Option<Handle<BitmapFont>>,
    /// Without one, the size that the font was made at, or 16 for the built-in one.
    pub size: Option<f32>,
    /// Multiplies the glyphs.
    pub color: Color,
    /// The point of the block that lies on the origin: (0, 0), the default, is the top left, and
    /// (1, 1) the bottom right. Its x aligns the lines too.
    pub pivot: Vec2,
    #[serde(skip)]
    pub(crate) summons: Summons,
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
worded!(Text: TextStyle, Label: LabelStyle);
