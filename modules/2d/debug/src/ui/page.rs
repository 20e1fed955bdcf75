//! The surface that the overlay is drawn on, its font, and the words on it.

use std::fmt::{self, Display, Write};
use std::ops::Range;

use warpweft_assets::{Assets, Handle};
use warpweft_ecs::SystemResult;
use warpweft_runtime::Window;
use warpweft_stage::{BitmapFont, BitmapTextStyle, Camera, Font, Rect, StageError, View};

use super::theme::TEXT;

pub(super) const ELLIPSIS: char = '\u{2026}';

#[derive(Default)]
pub(crate) struct Page {
    /// Its screen layer is in logical pixels.
    camera: Camera,
    /// A font of equal widths, baked for the window's pixel ratio.
    pub(super) style: BitmapTextStyle,
    /// The width of a character.
    pub(super) advance: f32,
    /// Whether the font is new in this frame.
    pub(super) is_fresh: bool,
    pub(super) text: String,
    pub(super) places: Vec<(Range<usize>, Rect)>,
    /// Kept for its memory.
    pub(super) scratch: String,
}

impl Page {
    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.places.clear();
    }

    pub(crate) fn prepare(&mut self, window: &Window, assets: &mut Assets) -> SystemResult {
        let ratio = window.pixel_ratio();
        self.camera.set_surface(window.size(), ratio);
        let pixels = (TEXT * ratio).round();
        self.is_fresh = self.style.size != Some(pixels / ratio);
        if self.is_fresh {
            let font = bake(pixels, assets)?;
            let glyph = assets.get(&font).and_then(|font| font.glyph('0'));
            self.advance = glyph.map_or(0.0, |glyph| glyph.advance).max(1.0) / ratio;
            self.style = BitmapTextStyle::default().with_font(font).with_size(pixels / ratio);
            self.text.reserve(4096);
        }
        Ok(())
    }

    pub(crate) fn view(&self) -> View {
        self.camera.screen_view()
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.places.iter().map(|(range, place)| (&self.text[range.clone()], *place))
    }
}

fn bake(pixels: f32, assets: &mut Assets) -> Result<Handle<BitmapFont>, StageError> {
    let font = Font::from_bytes(dejavu::sans_mono::regular())?;
    let characters = String::from_iter((' '..='~').chain([ELLIPSIS]));
    BitmapFont::bake(assets, &format!("debug font {pixels}"), &font, pixels, &characters)
}

/// Appends text as one line of up to `room` characters, and returns how many it took. What is cut
/// short ends with an ellipsis.
pub(super) fn write_within(out: &mut String, room: usize, text: &dyn Display) -> usize {
    let mut line = Within { out, room, count: 0 };
    if write!(line, "{text}").is_err() && line.count > 0 {
        line.out.pop();
        line.out.push(ELLIPSIS);
    }
    line.count
}

struct Within<'a> {
    out: &'a mut String,
    room: usize,
    count: usize,
}

impl Write for Within<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if self.count == self.room {
                return Err(fmt::Error);
            }
            self.out.push(if character.is_control() { ' ' } else { character });
            self.count += 1;
        }
        Ok(())
    }
}
