//! From both kinds of text to instances.

use glam::{Affine2, Vec2, vec2};

use super::painter::Painter;
use super::{Instance, Look, Queue};
use crate::gpu::Resources;
use crate::text::{DEFAULT_LINE_HEIGHT, DEFAULT_SIZE, GlyphKey, Placed};
use crate::{BitmapFont, BitmapTextStyle, Color, Filter, TextStyle, View};

/// In pixels an em. Text that is shown larger is magnified from this size.
const LARGEST_RASTER: f32 = 160.0;
/// Past this size, baking all of ASCII for a text that swells would fill a page every few frames.
const LARGEST_BAKED: u16 = 64;

/// How a block of glyphs gets onto a layer.
struct Block {
    /// Maps the block, from its top left, to the layer.
    affine: Affine2,
    /// The size of its glyphs' pictures, as a [`GlyphKey`] has it.
    raster: u16,
    /// How many of their pixels a unit of the block takes.
    density: f32,
    /// Whether their pixels lie one to one on the view's.
    is_sharp: bool,
    slanted: bool,
    color: Color,
}

impl Block {
    fn new(mut affine: Affine2, size: f32, color: Color, view: &View) -> Self {
        let [x, y] = [affine.matrix2.x_axis, affine.matrix2.y_axis];
        let density = x.length().max(y.length()) * view.scale;
        let wanted = size * density;
        // Few sizes, so that a zoom does not fill the sheets. The error is too small to see.
        let step = if wanted < 24.0 {
            0.5
        } else if wanted < 64.0 {
            1.0
        } else {
            2.0
        };
        let raster = ((wanted / step).round() * step).clamp(2.0, LARGEST_RASTER);
        let is_upright = x.y == 0.0 && y.x == 0.0 && x.x == y.y && x.x > 0.0;
        let is_sharp = is_upright && (raster - wanted).abs() <= step / 2.0;
        if is_sharp {
            affine.translation = view.to_layer(view.to_pixels(affine.translation).round());
        }
        let density = if is_sharp { density } else { raster / size };
        Self { affine, raster: (raster * 2.0) as u16, density, is_sharp, slanted: false, color }
    }
}

/// The rectangle of a block about its pivot, if that is in sight, and the map from its top left.
fn frame(
    affine: &Affine2,
    size: Vec2,
    pivot: Vec2,
    slack: f32,
    queue: &Queue,
) -> Option<(Instance, Affine2)> {
    let affine = *affine * Affine2::from_translation(-pivot * size);
    let grown = |by: f32| {
        Instance::within(&affine, Vec2::splat(-by), size + 2.0 * by, Look::SOLID, Color::WHITE)
    };
    queue.sight.sees(&grown(slack)).then(|| (grown(0.0), affine))
}

impl Painter<'_> {
    /// Draws a text into the open run, and gives its rectangle.
    pub(super) fn text(
        &mut self,
        text: &str,
        style: &TextStyle,
        (affine, opacity): (&Affine2, f32),
        queue: &mut Queue,
    ) -> Option<Instance> {
        let layout = self.shaper.layout(text, style, self.assets)?;
        let (area, affine) = frame(affine, layout.size, style.anchor(), style.size, queue)?;
        let block = Block::new(affine, style.size, style.color.faded(opacity), &queue.view);
        let block = Block { slanted: style.slanted, ..block };
        let (glyphs, most) = (layout.glyphs.clone(), style.max_glyphs.unwrap_or(u32::MAX));
        glyphs.iter().take(most as usize).for_each(|&placed| self.glyph(placed, &block, queue));
        Some(area)
    }

    /// Draws a bitmap text into the open run, and gives its rectangle.
    pub(super) fn bitmap_text(
        &mut self,
        text: &str,
        style: &BitmapTextStyle,
        (affine, opacity): (&Affine2, f32),
        filter: Filter,
        queue: &mut Queue,
    ) -> Option<Instance> {
        style.size.is_none_or(|size| size.is_finite() && size > 0.0).then_some(())?;
        let color = style.color.faded(opacity);
        match &style.font {
            Some(font) => self.in_bitmap_font(
                text,
                self.assets.get(font)?,
                style,
                (affine, color),
                filter,
                queue,
            ),
            None => self.in_built_in_font(text, style, (affine, color), queue),
        }
    }

    fn in_bitmap_font(
        &mut self,
        text: &str,
        font: &BitmapFont,
        style: &BitmapTextStyle,
        (affine, color): (&Affine2, Color),
        filter: Filter,
        queue: &mut Queue,
    ) -> Option<Instance> {
        let spot = self.spot(&font.image)?;
        let scaled = *affine
            * Affine2::from_scale(Vec2::splat(style.size.map_or(1.0, |size| size / font.size)));
        let lines = Lines::new(text, font.line_height, |character| {
            font.glyph(character).map_or(0.0, |glyph| glyph.advance)
        });
        let (area, mut affine) =
            frame(&scaled, lines.size, style.anchor(), font.line_height, queue)?;
        affine.translation = queue.view.to_layer(queue.view.to_pixels(affine.translation).round());
        queue.use_sheet(spot.sheet);
        lines.set(style.align.share(false), f32::round, |character, pen| {
            let Some(glyph) = font.glyph(character) else { return };
            let Some(region) = spot.region.part(glyph.region) else { return };
            let look = Look::image(region, filter);
            queue.push(Instance::within(&affine, pen + glyph.offset, region.size(), look, color));
        });
        Some(area)
    }

    fn in_built_in_font(
        &mut self,
        text: &str,
        style: &BitmapTextStyle,
        (affine, color): (&Affine2, Color),
        queue: &mut Queue,
    ) -> Option<Instance> {
        let (font, size) = (
            self.shaper.summon(style.summons, self.assets).plain()?,
            style.size.unwrap_or(DEFAULT_SIZE),
        );
        let (read, baseline) = (font.reader(), font.baseline(DEFAULT_LINE_HEIGHT) * size);
        // Glyphs lie on whole pixels, so that each needs one picture.
        let Block { density, raster, .. } = Block::new(*affine, size, color, &queue.view);
        let whole = |length: f32| (length * density).round() / density;
        let advance = |character| whole(read(character).1 * size);
        let lines = Lines::new(text, whole(size * DEFAULT_LINE_HEIGHT), advance);
        let (area, affine) = frame(affine, lines.size, style.anchor(), size, queue)?;

        let Resources { glyphs, sheets, .. } = self.resources;
        if raster / 2 <= LARGEST_BAKED && !glyphs.baked.contains(&raster) {
            glyphs.baked.push(raster);
            for (glyph, _) in (' '..='~').map(&read) {
                glyphs.get(
                    GlyphKey { face: None, glyph, size: raster, shift: 0, slanted: false },
                    self.shaper,
                    sheets,
                    self.list,
                );
            }
        }
        let block = Block::new(affine, size, color, &queue.view);
        lines.set(style.align.share(false), whole, |character, pen| {
            let at = vec2(whole(pen.x), pen.y + baseline);
            self.glyph(Placed { face: None, glyph: read(character).0, at }, &block, queue);
        });
        Some(area)
    }

    fn glyph(&mut self, Placed { face, glyph, at }: Placed, block: &Block, queue: &mut Queue) {
        let (mut pixel, mut shift) = (at * block.density, 0);
        if block.is_sharp {
            let quarters = (pixel.x * 4.0).round();
            (pixel, shift) =
                (vec2((quarters / 4.0).floor(), pixel.y.round()), quarters.rem_euclid(4.0) as u8);
        }
        let Resources { glyphs, sheets, .. } = self.resources;
        let key = GlyphKey { face, glyph, size: block.raster, shift, slanted: block.slanted };
        let Some(glyph) = glyphs.get(key, self.shaper, sheets, self.list) else { return };
        let color =
            if glyph.is_colored { Color { a: block.color.a, ..Color::WHITE } } else { block.color };
        let [min, size] =
            [pixel + glyph.offset, glyph.spot.region.size()].map(|pixels| pixels / block.density);
        queue.use_sheet(glyph.spot.sheet);
        queue.push(Instance::within(
            &block.affine,
            min,
            size,
            Look::image(glyph.spot.region, Filter::Linear),
            color,
        ));
    }
}

/// Characters side by side, in lines.
struct Lines<'a, F> {
    text: &'a str,
    height: f32,
    advance: F,
    size: Vec2,
}

impl<'a, F: Fn(char) -> f32> Lines<'a, F> {
    fn new(text: &'a str, height: f32, advance: F) -> Self {
        let mut lines = Self { text, height, advance, size: Vec2::ZERO };
        let grow = |size: Vec2, line| vec2(size.x.max(lines.width(line)), size.y + height);
        lines.size = text.lines().fold(Vec2::ZERO, grow);
        lines
    }

    fn printed(line: &str) -> impl Iterator<Item = char> {
        let spaced = line.chars().map(|character| if character == '\t' { ' ' } else { character });
        spaced.filter(|&character| !character.is_control() && character != '\u{feff}')
    }

    fn width(&self, line: &str) -> f32 {
        Self::printed(line).map(&self.advance).sum()
    }

    /// Gives each character with its pen, which is at the top of its line. `whole` moves a line's
    /// indent to the pixels of its glyphs.
    fn set(&self, align: f32, whole: impl Fn(f32) -> f32, mut place: impl FnMut(char, Vec2)) {
        for (row, line) in self.text.lines().enumerate() {
            let indent = whole((self.size.x - self.width(line)) * align);
            let mut pen = vec2(indent, row as f32 * self.height);
            for character in Self::printed(line) {
                place(character, pen);
                pen.x += (self.advance)(character);
            }
        }
    }
}
