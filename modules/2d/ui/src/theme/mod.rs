//! How every widget of a world looks and feels.

mod colors;
mod feel;

use warpweft_assets::{Handle, Image};
use warpweft_ecs::Resource;
use warpweft_options::options;
use warpweft_stage::{Color, Font, NineSlice, Sprite};

pub use colors::Colors;
pub use feel::Feel;

use crate::Words;

/// How every widget of a world looks and feels. A change shows in the same frame.
///
/// Lengths are in *units*: logical pixels of the window, times [`scale`](field@Self::scale).
#[options]
#[derive(Resource, Clone, Debug, PartialEq)]
#[resource(left_out)]
pub struct Theme {
    /// Multiplies every length, from 0.25 to 8; 1 by default.
    pub scale: f32,
    /// The height of an em; 16 by default.
    pub text_size: f32,
    /// The same for a heading; 22 by default.
    pub heading_size: f32,
    /// The same for a tip, and for the count in a grid's cell; 14 by default.
    pub small_size: f32,
    /// From line to line, in ems; 1.35 by default.
    pub line_height: f32,
    /// Without one, the stage's built-in font.
    pub font: Option<Handle<Font>>,
    /// Without one, the font is thickened.
    pub bold_font: Option<Handle<Font>>,
    /// Without one, the font is slanted.
    pub italic_font: Option<Handle<Font>>,
    /// The least height of a button or any other control, and that of a list's row; 40 by default.
    pub control_height: f32,
    /// Between the children of a stack; 10 by default.
    pub gap: f32,
    /// Inside a panel, and between a root and the screen's edge; 16 by default.
    pub padding: f32,
    /// The radius of a control's corners; 8 by default.
    pub corner: f32,
    /// On a screen that is narrower than this, a split shows one pane; 600 by default.
    pub narrow: f32,
    /// The colours.
    pub colors: Colors,
    /// The words that widgets say by themselves.
    pub labels: Labels,
    /// The delays and speeds.
    pub feel: Feel,
    /// The keys of the keyboard that a text field shows to a finger or a pad, ten to a row. A
    /// backspace erases, and a newline ends the entry.
    pub keyboard: Vec<char>,
    frames: [Option<(Sprite, NineSlice)>; 5],
    named_colors: Vec<(String, Color)>,
    pub(crate) icons: Vec<(String, Icon)>,
}

/// What a widget is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// A panel, a window or a conversation box.
    Panel,
    /// A button or a select.
    Button,
    /// A primary button.
    Primary,
    /// What is set into a panel: a text field, a list or a grid's cell.
    Well,
    /// A tip, or what a select opens.
    Popup,
}

/// What `[icon=name]` shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Icon {
    /// A character of the fonts, in the colour of the text around it.
    Glyph(char),
    /// A picture, at the largest whole scale that suits the text around it.
    Image(Sprite),
}

impl Icon {
    pub(crate) fn image(&self) -> Option<&Handle<Image>> {
        match self {
            Self::Glyph(_) => None,
            Self::Image(sprite) => sprite.image.as_ref(),
        }
    }
}

impl From<char> for Icon {
    fn from(glyph: char) -> Self {
        Self::Glyph(glyph)
    }
}

impl From<Sprite> for Icon {
    fn from(sprite: Sprite) -> Self {
        Self::Image(sprite)
    }
}

/// The words that widgets say by themselves. They are in English until a game gives its own.
#[options]
#[derive(Clone, Debug, PartialEq)]
pub struct Labels {
    /// On the button that accepts a dialog.
    #[into]
    pub ok: Words,
    /// On the button that cancels one.
    #[into]
    pub cancel: Words,
    /// The tip of the button that closes a window.
    #[into]
    pub close: Words,
    /// On the button that leaves a narrow split's second pane.
    #[into]
    pub back: Words,
}

impl Default for Labels {
    fn default() -> Self {
        Self {
            ok: "OK".into(),
            cancel: "Cancel".into(),
            close: "Close".into(),
            back: "Back".into(),
        }
    }
}

impl Default for Theme {
    fn default() -> Self {
        let letters = ('A'..='Z').chain("-'.,".chars()).chain('a'..='z').chain("_ \u{8}\n".chars());
        Self {
            scale: 1.0,
            text_size: 16.0,
            heading_size: 22.0,
            small_size: 14.0,
            line_height: 1.35,
            font: None,
            bold_font: None,
            italic_font: None,
            control_height: 40.0,
            gap: 10.0,
            padding: 16.0,
            corner: 8.0,
            narrow: 600.0,
            colors: Colors::default(),
            labels: Labels::default(),
            feel: Feel::default(),
            keyboard: ('0'..='9').chain(letters).collect(),
            frames: Default::default(),
            named_colors: Vec::new(),
            icons: Vec::new(),
        }
    }
}

impl Theme {
    /// Draws a surface from a picture that keeps its corners, in place of a rounded box.
    #[must_use]
    pub fn with_frame(mut self, surface: Surface, sprite: Sprite, slice: NineSlice) -> Self {
        self.frames[surface as usize] = Some((sprite, slice));
        self
    }

    /// Registers a character or a sprite for `[icon=name]`, in place of any of that name.
    #[must_use]
    pub fn with_icon(mut self, name: &str, icon: impl Into<Icon>) -> Self {
        self.icons.push((name.into(), icon.into()));
        self
    }

    /// Registers a colour for `[color=name]`, beside `text`, `muted`, `accent`, `good` and `bad`.
    #[must_use]
    pub fn with_named_color(mut self, name: &str, color: Color) -> Self {
        self.named_colors.push((name.into(), color));
        self
    }

    pub(crate) fn frame(&self, surface: Surface) -> Option<&(Sprite, NineSlice)> {
        self.frames[surface as usize].as_ref()
    }

    pub(crate) fn icon(&self, name: &str) -> Option<usize> {
        self.icons.iter().rposition(|(known, _)| known == name)
    }

    pub(crate) fn color(&self, name: &str) -> Option<Color> {
        let Colors { text, muted, accent, good, bad, .. } = self.colors;
        let own =
            [("text", text), ("muted", muted), ("accent", accent), ("good", good), ("bad", bad)];
        let named = self.named_colors.iter().map(|(name, color)| (name.as_str(), *color));
        own.into_iter().chain(named).rfind(|&(known, _)| known == name).map(|(_, color)| color)
    }
}
