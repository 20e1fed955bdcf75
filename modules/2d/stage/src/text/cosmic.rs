//! From a string to placed glyphs, and from a glyph to pixels, through cosmic-text.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use cosmic_text::fontdb::{Database, ID, Language, Stretch, Style, Weight};
use cosmic_text::{
    Attrs, AttrsList, CacheKey, CacheKeyFlags, Fallback, Family, FontSystem, Hinting, LayoutLine,
    ShapeLine, Shaping, SwashCache, SwashContent, Wrap,
};
use glam::{Vec2, ivec2, vec2};
use unicode_script::Script;
use warpweft_assets::{Assets, Handle, Image, Revision};

use super::shaper::{Face, Placed, Raster, Typesetter};
use crate::{Font, TextAlign, TextStyle};

const MOST_BYTES: usize = 64 << 10;
/// Layouts are kept until there are this many, and then while they are in use.
const KEPT_LAYOUTS: usize = 1024;
const TAB_WIDTH: u16 = 4;
/// A second family name of the fonts that no other font falls back on.
const NO_FALLBACK: &str = "no fallback";

pub(crate) struct Layout {
    pub(crate) glyphs: Arc<[Placed]>,
    pub(crate) size: Vec2,
    /// How far the first line's baseline is below the top.
    pub(crate) baseline: f32,
    text: String,
    recipe: Recipe,
    in_use: bool,
}

/// The parts of a style that move glyphs, with each number as its bits.
type Recipe = (Face, TextAlign, [u32; 2], Option<u32>);

/// Fonts are tried in the order in which they were listed, whatever the script.
struct InOrder;

impl Fallback for InOrder {
    fn common_fallback(&self) -> &[&'static str] {
        &[]
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        &[NO_FALLBACK]
    }

    fn script_fallback(&self, _: Script, _: &str) -> &[&'static str] {
        &[]
    }
}

struct Listed {
    face: Face,
    font: Font,
    is_fallback: bool,
}

pub(super) struct Cosmic {
    /// The fallbacks that have loaded, the built-in font, and the others that texts have used.
    listed: Vec<Listed>,
    /// The id of each in `system`.
    ids: Vec<ID>,
    system: FontSystem,
    rasters: SwashCache,
    layouts: HashMap<u64, Layout>,
}

impl Cosmic {
    pub(super) fn new(built_in: Font) -> Self {
        let listed = vec![Listed { face: None, font: built_in, is_fallback: true }];
        let (system, ids) = system_of(&listed);
        Self { listed, ids, system, rasters: SwashCache::new(), layouts: HashMap::new() }
    }

    fn list(&mut self, face: Revision, font: &Font) -> Revision {
        if self.index_of(Some(face)).is_none() {
            self.listed.push(Listed { face: Some(face), font: font.clone(), is_fallback: false });
            (self.system, self.ids) = system_of(&self.listed);
        }
        face
    }

    fn index_of(&self, face: Face) -> Option<usize> {
        self.listed.iter().position(|listed| listed.face == face)
    }

    fn shape(
        &mut self,
        text: &str,
        face: Face,
        style: &TextStyle,
        wrap: Option<f32>,
    ) -> (Vec<Placed>, Vec2, f32) {
        let family = self.index_of(face).unwrap_or(0).to_string();
        let attributes = AttrsList::new(&Attrs::new().family(Family::Name(&family)));
        let mut lines = Vec::new();
        for paragraph in paragraphs(text) {
            let shaped = ShapeLine::new(
                &mut self.system,
                paragraph,
                &attributes,
                Shaping::Advanced,
                TAB_WIDTH,
            );
            let left = Some(cosmic_text::Align::Left);
            let wrapped =
                shaped.layout(style.size, wrap, Wrap::WordOrGlyph, left, None, Hinting::Disabled);
            lines.extend(wrapped.into_iter().map(|line| (line, shaped.rtl)));
        }

        let pitch = style.size * style.line_height;
        let width =
            wrap.unwrap_or_else(|| lines.iter().map(|(line, _)| line.w).fold(0.0, f32::max));
        let baseline = |line: &LayoutLine| (pitch + line.max_ascent - line.max_descent) / 2.0;
        let mut glyphs = Vec::new();
        for (row, (line, right_to_left)) in lines.iter().enumerate() {
            let share = style.align.share(*right_to_left);
            let start = vec2((width - line.w) * share, row as f32 * pitch + baseline(line));
            glyphs.extend(line.glyphs.iter().filter_map(|glyph| {
                let face = self.listed[self.ids.iter().position(|&id| id == glyph.font_id)?].face;
                let nudge = vec2(glyph.x_offset, -glyph.y_offset) * glyph.font_size;
                Some(Placed {
                    face,
                    glyph: glyph.glyph_id,
                    at: start + vec2(glyph.x, glyph.y) + nudge,
                })
            }));
        }
        let first = lines.first().map_or(0.0, |(line, _)| baseline(line));
        (glyphs, vec2(width, lines.len() as f32 * pitch), first)
    }
}

impl Typesetter for Cosmic {
    fn refresh_fonts(&mut self, fallbacks: &[Handle<Font>], assets: &Assets) {
        let loaded =
            || fallbacks.iter().filter_map(|font| assets.revision(font).zip(assets.get(font)));
        let is_stale = |listed: &Listed| listed.face.is_some_and(|face| !assets.is_current(face));
        let known = self.listed.iter().map_while(|listed| listed.face);
        if self.listed.iter().any(is_stale) || !known.eq(loaded().map(|(face, _)| face)) {
            self.listed.retain(|listed| listed.face.is_none());
            let listing = |(face, font): (_, &Font)| Listed {
                face: Some(face),
                font: font.clone(),
                is_fallback: true,
            };
            self.listed.splice(..0, loaded().map(listing));
            (self.system, self.ids) = system_of(&self.listed);
            self.layouts.clear();
        }
    }

    fn sweep(&mut self) {
        if self.layouts.len() > KEPT_LAYOUTS {
            self.layouts.retain(|_, layout| std::mem::take(&mut layout.in_use));
        }
    }

    fn layout(&mut self, text: &str, style: &TextStyle, assets: &Assets) -> Option<&Layout> {
        let lengths = [style.size, style.line_height];
        lengths.iter().all(|length| length.is_finite() && *length > 0.0).then_some(())?;
        let text = &text[..text.floor_char_boundary(MOST_BYTES)];
        let face = match &style.font {
            Some(font) => Some(self.list(assets.revision(font)?, assets.get(font)?)),
            None => None,
        };
        let wrap = style.wrap.filter(|width| width.is_finite()).map(|width| width.max(0.0));
        let recipe = (face, style.align, lengths.map(f32::to_bits), wrap.map(f32::to_bits));
        let hash = self.layouts.hasher().hash_one((text, recipe));
        if !self
            .layouts
            .get(&hash)
            .is_some_and(|known| known.recipe == recipe && known.text == text)
        {
            let (glyphs, size, baseline) = self.shape(text, face, style, wrap);
            let (glyphs, text) = (glyphs.into(), text.into());
            let layout = Layout { glyphs, size, baseline, text, recipe, in_use: true };
            self.layouts.insert(hash, layout);
        }
        let layout = self.layouts.get_mut(&hash)?;
        layout.in_use = true;
        Some(layout)
    }

    fn plain(&mut self) -> Option<Plain> {
        self.system.get_font(self.ids[self.index_of(None)?], Weight::NORMAL).map(Plain)
    }

    fn rasterize(
        &mut self,
        face: Face,
        glyph: u16,
        size: f32,
        shift: f32,
        slanted: bool,
    ) -> Option<Raster> {
        let id = self.ids[self.index_of(face)?];
        let flags = if slanted { CacheKeyFlags::FAKE_ITALIC } else { CacheKeyFlags::empty() };
        let (key, ..) = CacheKey::new(id, glyph, size, (shift, 0.0), Weight::NORMAL, flags);
        let drawn = self.rasters.get_image_uncached(&mut self.system, key)?;
        let (place, is_colored) = (drawn.placement, drawn.content == SwashContent::Color);
        let pixel = |x: u32, y: u32| {
            let (x, y) = (x.checked_sub(1).filter(|&x| x < place.width)?, y.checked_sub(1)?);
            let index = (y * place.width + x) as usize;
            match is_colored {
                true => drawn.data.as_chunks().0.get(index).copied(),
                false => drawn.data.get(index).map(|&coverage| [255, 255, 255, coverage]),
            }
        };
        drawn.data.first()?;
        let paint = |x, y| pixel(x, y).unwrap_or_default();
        let image = Image::from_fn(place.width + 2, place.height + 2, paint).ok()?;
        Some(Raster { image, offset: ivec2(place.left - 1, -place.top - 1), is_colored })
    }
}

/// A font's characters, with no shaping. Lengths are in ems.
pub(crate) struct Plain(Arc<cosmic_text::Font>);

impl Plain {
    /// Gives each character's glyph, which is 0 if there is none, and its advance.
    pub(crate) fn reader(&self) -> impl Fn(char) -> (u16, f32) {
        let font = self.0.as_swash();
        let (characters, metrics) = (font.charmap(), font.glyph_metrics(&[]).scale(1.0));
        move |character| {
            let glyph = characters.map(character);
            (glyph, metrics.advance_width(glyph))
        }
    }

    /// How far the baseline is below the top of a line of this height.
    pub(crate) fn baseline(&self, line_height: f32) -> f32 {
        let metrics = self.0.as_swash().metrics(&[]).scale(1.0);
        (line_height + metrics.ascent - metrics.descent.abs()) / 2.0
    }
}

/// Each font is listed as a regular one, named by its index, so that a text gets the file that it
/// asks for whatever that file says of itself.
fn system_of(listed: &[Listed]) -> (FontSystem, Vec<ID>) {
    let mut fonts = Database::new();
    let add = |(index, listed): (usize, &Listed)| {
        let mut info = listed.font.0.clone();
        let names = [index.to_string()]
            .into_iter()
            .chain((!listed.is_fallback).then(|| NO_FALLBACK.into()));
        info.families = names.map(|name| (name, Language::English_UnitedStates)).collect();
        (info.weight, info.style, info.stretch) = (Weight::NORMAL, Style::Normal, Stretch::Normal);
        info.post_script_name.clear();
        fonts.push_face_info(info)
    };
    let ids = listed.iter().enumerate().map(add).collect();
    (FontSystem::new_with_locale_and_db_and_fallback("en-US".into(), fonts, InOrder), ids)
}

/// Splits at every separator that Unicode knows, since a shaped line must be one paragraph.
fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    let separates =
        |c| matches!(c, '\n' | '\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    text.trim_start_matches('\u{feff}').split("\r\n").flat_map(move |part| part.split(separates))
}
