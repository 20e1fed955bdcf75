//! Fonts whose glyphs are pictures in an image.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, vec2};
use warpweft_assets::{Assets, Handle, Image};
use warpweft_options::options;

use super::DEFAULT_LINE_HEIGHT;
use super::cosmic::Cosmic;
use super::shaper::Typesetter;
use crate::{Atlas, Font, Region, StageError};

const LARGEST_SIZE: f32 = 512.0;
const LARGEST_SIDE: u32 = 4096;

/// The glyphs of a [`BitmapText`](crate::BitmapText), as an asset. A character that it lacks is shown as its
/// `?`, or else left out.
#[derive(Clone, Debug)]
pub struct BitmapFont {
    pub(crate) image: Handle<Image>,
    pub(crate) size: f32,
    pub(crate) line_height: f32,
    glyphs: BTreeMap<char, BitmapGlyph>,
}

/// One character of a [`BitmapFont`], in its image's pixels.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BitmapGlyph {
    /// Its picture, which may be empty.
    pub region: Region,
    /// From the pen, which is at the top of the line, to the picture's top left.
    pub offset: Vec2,
    /// How far it moves the pen.
    pub advance: f32,
}

impl BitmapGlyph {
    /// One whose picture starts at the pen.
    pub fn new(region: Region, advance: f32) -> Self {
        Self { region, offset: Vec2::ZERO, advance }
    }
}

impl BitmapFont {
    /// A font with no glyphs yet. Its size counts as the height of a line.
    pub fn new(image: Handle<Image>, line_height: f32) -> Self {
        Self { image, size: line_height, line_height, glyphs: BTreeMap::new() }
    }

    /// A font of equal cells. Each line of `characters` names a row of them. If the space is not
    /// among them, it is a blank cell.
    pub fn from_grid(image: Handle<Image>, [width, height]: [u16; 2], characters: &str) -> Self {
        let mut font = Self::new(image, height.into());
        let blank = BitmapGlyph::new(Region::default(), width.into());
        font.insert(' ', blank);
        let characters = characters.trim_start_matches('\u{feff}');
        for (row, line) in (0..=u16::MAX).zip(characters.lines()) {
            for (column, character) in (0..=u16::MAX).zip(line.chars()) {
                let (x, y) = (column.saturating_mul(width), row.saturating_mul(height));
                let region = Region::new(x, y, width, height);
                font.insert(character, BitmapGlyph { region, ..blank });
            }
        }
        font
    }

    /// Draws some characters of a font, and the space, at `size` pixels an em. The image and the
    /// bitmap font are both added to the assets under `name`.
    ///
    /// # Errors
    /// If the font lacks a character, the size is not from 1 to 512, or the glyphs do not fit in
    /// 4,096 by 4,096 pixels.
    pub fn bake(
        assets: &mut Assets,
        name: &str,
        font: &Font,
        size: f32,
        characters: &str,
    ) -> Result<Handle<Self>, StageError> {
        if !(1.0..=LARGEST_SIZE).contains(&size) {
            return Err(StageError::CannotBake(format!("its size is {size}; give 1 to 512")));
        }
        let mut shaper = Cosmic::new(font.clone());
        let plain = shaper.plain().ok_or(StageError::BadFont)?;
        let line_height = (size * DEFAULT_LINE_HEIGHT).round();
        let (read, baseline) =
            (plain.reader(), (plain.baseline(line_height / size) * size).round());
        let too_many = || {
            StageError::CannotBake(
                "its glyphs fill 4,096 by 4,096 pixels; give fewer, or a smaller size".into(),
            )
        };

        let (mut drawn, mut area) = (Vec::new(), 0);
        let printed = characters.chars().filter(|character| !character.is_control());
        for character in BTreeSet::from_iter(printed.chain([' '])) {
            let (glyph, advance) = read(character);
            if glyph == 0 && character != ' ' {
                let cause =
                    format!("the font has no {character:?}; leave it out, or use another font");
                return Err(StageError::CannotBake(cause));
            }
            let raster = shaper.rasterize(None, glyph, size, 0.0, false).filter(|_| glyph != 0);
            area += raster.as_ref().map_or(0, |raster| raster.image.pixels().len());
            if area > LARGEST_SIDE.pow(2) as usize {
                return Err(too_many());
            }
            drawn.push((character, (advance * size).round(), raster));
        }
        let pictures =
            Vec::from_iter(drawn.iter().filter_map(|(.., raster)| Some(&raster.as_ref()?.image)));
        let (image, regions) = gather(&pictures).ok_or_else(too_many)?;

        let mut baked = Self { size, ..Self::new(assets.add(name, image), line_height) };
        let mut regions = regions.into_iter();
        for (character, advance, raster) in &drawn {
            let place =
                raster.as_ref().and_then(|raster| Some((regions.next()?, raster.offset.as_vec2())));
            let (region, offset) = place.unwrap_or_default();
            baked.insert(
                *character,
                BitmapGlyph { region, offset: offset + vec2(0.0, baseline), advance: *advance },
            );
        }
        Ok(assets.add(name, baked))
    }

    /// Registers a character, in place of any earlier glyph for it.
    pub fn insert(&mut self, character: char, glyph: BitmapGlyph) {
        self.glyphs.insert(character, glyph);
    }

    /// The glyph that a character is shown as.
    pub fn glyph(&self, character: char) -> Option<&BitmapGlyph> {
        self.glyphs.get(&character).or_else(|| self.glyphs.get(&'?'))
    }
}

/// Packs pictures into the smallest square that takes them.
fn gather(pictures: &[&Image]) -> Option<(Image, Vec<Region>)> {
    let pack = |side: u32| {
        let mut atlas = Atlas::new(side, side).with_padding(0).with_max_pages(1);
        let mut place =
            |[width, height]: [u32; 2]| Some(atlas.insert(width, height).ok()?.region());
        Some((
            side,
            pictures.iter().map(|picture| place(picture.size())).collect::<Option<Vec<_>>>()?,
        ))
    };
    let (side, regions) = (5..=LARGEST_SIDE.ilog2()).find_map(|power| pack(1 << power))?;
    let mut image = Image::from_fn(side, side, |_, _| [0; 4]).ok()?;
    for (picture, region) in pictures.iter().zip(&regions) {
        let rows = image.pixels_mut().chunks_mut(side as usize).skip(region.y.into());
        for (row, pixels) in rows.zip(picture.pixels().chunks(region.width.into())) {
            row[region.x.into()..][..pixels.len()].copy_from_slice(pixels);
        }
    }
    Some((image, regions))
}
