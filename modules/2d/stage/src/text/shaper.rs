//! Setting text, in a way that costs a game with none nothing.
//!
//! The shaping code and the built-in font are most of a small game's download. They are reached through
//! a [`Summons`] alone, which every style holds, so a linker drops them from a game that makes no style.

use std::fmt;

use glam::{IVec2, Vec2};
use warpweft_assets::{Assets, Handle, Image, Revision};

use super::cosmic::{Cosmic, Layout, Plain};
use crate::{Font, TextStyle};

/// A state of a font asset. With none, it is the built-in font.
pub(crate) type Face = Option<Revision>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub(crate) face: Face,
    pub(crate) glyph: u16,
    /// Its origin on the baseline, from the top left of the block.
    pub(crate) at: Vec2,
}

/// A glyph's pixels, with a clear border of one.
pub(crate) struct Raster {
    pub(crate) image: Image,
    /// From the glyph's origin to the image's top left.
    pub(crate) offset: IVec2,
    /// It has colours of its own, as an emoji does.
    pub(crate) is_colored: bool,
}

pub(crate) trait Typesetter: Send + Sync {
    /// Takes in fonts that have come, changed or gone.
    fn refresh_fonts(&mut self, fallbacks: &[Handle<Font>], assets: &Assets);

    /// Forgets the layouts that have not been used since it last did.
    fn sweep(&mut self);

    /// The layout of a text, unless its font is still to come or its numbers are of no use.
    fn layout(&mut self, text: &str, style: &TextStyle, assets: &Assets) -> Option<&Layout>;

    /// The built-in font, for setting a character at a time.
    fn plain(&mut self) -> Option<Plain>;

    /// A glyph at `size` pixels an em, moved right by `shift` of a pixel, unless it is blank.
    fn rasterize(
        &mut self,
        face: Face,
        glyph: u16,
        size: f32,
        shift: f32,
        slanted: bool,
    ) -> Option<Raster>;
}

/// The means to make the typesetter. All are equal.
#[derive(Clone, Copy)]
pub(crate) struct Summons(fn() -> Box<dyn Typesetter>);

impl Default for Summons {
    fn default() -> Self {
        Self(|| Box::new(Cosmic::new(Font::default())))
    }
}

impl PartialEq for Summons {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Summons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The fallback fonts, and the typesetter once there has been text.
#[derive(Default)]
pub(crate) struct Shaper {
    pub(crate) fallbacks: Vec<Handle<Font>>,
    pub(crate) typesetter: Option<Box<dyn Typesetter>>,
}

impl Shaper {
    pub(crate) fn summon(&mut self, summons: Summons, assets: &Assets) -> &mut dyn Typesetter {
        &mut **self.typesetter.get_or_insert_with(|| {
            let mut typesetter = summons.0();
            typesetter.refresh_fonts(&self.fallbacks, assets);
            typesetter
        })
    }

    pub(crate) fn layout(
        &mut self,
        text: &str,
        style: &TextStyle,
        assets: &Assets,
    ) -> Option<&Layout> {
        self.summon(style.summons, assets).layout(text, style, assets)
    }

    pub(crate) fn refresh_fonts(&mut self, assets: &Assets) {
        if let Some(typesetter) = &mut self.typesetter {
            typesetter.refresh_fonts(&self.fallbacks, assets);
        }
    }

    pub(crate) fn sweep(&mut self) {
        self.typesetter.iter_mut().for_each(|typesetter| typesetter.sweep());
    }
}
