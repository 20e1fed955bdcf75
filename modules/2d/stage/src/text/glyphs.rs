//! The glyphs that are on the stage's sheets.

use glam::Vec2;
use rustc_hash::FxHashMap;
use warpweft_backend_api::DrawList;

use super::shaper::{Face, Raster, Shaper};
use crate::gpu::{Room, Sheets, Spot};

/// Glyphs are kept until there are this many or they cover this much, and then while they are in use.
const KEPT_GLYPHS: usize = 8192;
const KEPT_PIXELS: usize = 4 << 20;
/// The frames for which a glyph counts as in use.
const RECENT: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    pub(crate) face: Face,
    pub(crate) glyph: u16,
    /// In halves of a pixel an em.
    pub(crate) size: u16,
    /// In quarters of a pixel to the right.
    pub(crate) shift: u8,
    pub(crate) slanted: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub(crate) spot: Spot,
    /// From its origin to its top left, in its pixels.
    pub(crate) offset: Vec2,
    pub(crate) is_colored: bool,
}

struct Entry {
    /// With none, it is blank.
    drawn: Option<(Glyph, Room)>,
    last_used: u64,
}

impl Entry {
    fn glyph(&self) -> Option<Glyph> {
        self.drawn.as_ref().map(|(glyph, _)| *glyph)
    }

    fn pixels(&self) -> usize {
        self.glyph().map_or(0, |glyph| glyph.spot.region.size().element_product() as usize)
    }
}

#[derive(Default)]
pub(crate) struct Glyphs {
    entries: FxHashMap<GlyphKey, Entry>,
    /// The sizes at which the built-in font's ASCII is there.
    pub(crate) baked: Vec<u16>,
    pixels: usize,
    frame: u64,
}

impl Glyphs {
    pub(crate) fn get(
        &mut self,
        key: GlyphKey,
        shaper: &mut Shaper,
        sheets: &mut Sheets,
        list: &mut DrawList,
    ) -> Option<Glyph> {
        if let Some(entry) = self.entries.get_mut(&key) {
            entry.last_used = self.frame;
            return entry.glyph();
        }
        let (size, shift) = (f32::from(key.size) / 2.0, f32::from(key.shift) / 4.0);
        let raster = shaper
            .typesetter
            .as_mut()
            .and_then(|it| it.rasterize(key.face, key.glyph, size, shift, key.slanted));
        let drawn = raster.and_then(|Raster { image, offset, is_colored }| {
            let room = sheets
                .add("glyph", &image, list)
                .map_err(|cause| sheets.refuse("glyph", &cause))
                .ok()?;
            Some((Glyph { spot: room.spot, offset: offset.as_vec2(), is_colored }, room))
        });
        let entry = Entry { drawn, last_used: self.frame };
        self.pixels += entry.pixels();
        self.entries.entry(key).or_insert(entry).glyph()
    }

    pub(crate) fn sweep(&mut self, sheets: &mut Sheets, list: &mut DrawList) {
        self.frame += 1;
        let is_crowded = self.entries.len() > KEPT_GLYPHS || self.pixels > KEPT_PIXELS;
        if is_crowded && self.frame.is_multiple_of(RECENT) {
            for (_, entry) in
                self.entries.extract_if(|_, entry| entry.last_used + RECENT < self.frame)
            {
                self.pixels -= entry.pixels();
                entry.drawn.into_iter().for_each(|(_, room)| sheets.free(room, list));
            }
        }
    }
}
