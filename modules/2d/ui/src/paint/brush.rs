//! The marks that widgets are made of.

use std::ops::Range;

use glam::{Vec2, vec2};
use warpweft_ecs::Entity;
use warpweft_runtime::math::clamp;
use warpweft_stage::{Color, Filter, Rect, Sprite};

use super::{Ink, Mark, Picture};
use crate::layout::{grown, has_area, moved, placed, whole_fit};
use crate::state::Shown;
use crate::text::{Block, Look, Piece, Ruler};
use crate::{Colors, Icon, Surface};

/// The opacity of what is disabled.
pub(super) const DIMMED: f32 = 0.45;
const ELLIPSIS: &str = "\u{2026}";

/// Draws the parts of one widget.
pub(super) struct Brush<'a, 'r> {
    picture: &'a mut Picture,
    pub(super) ruler: &'a mut Ruler<'r>,
    pub(super) colors: Colors,
    widget: Entity,
    pub(super) clip: Option<Rect>,
    pub(super) opacity: f32,
    /// How many characters of a text show.
    pub(super) typed: usize,
}

impl<'a, 'r> Brush<'a, 'r> {
    pub(super) fn new(picture: &'a mut Picture, ruler: &'a mut Ruler<'r>, shown: &Shown) -> Self {
        let (colors, opacity) = (ruler.theme.colors, if shown.is_enabled { 1.0 } else { DIMMED });
        let (widget, clip) = (shown.entity, shown.clip);
        Self { picture, ruler, colors, widget, clip, opacity, typed: usize::MAX }
    }

    pub(super) fn unclipped(self) -> Self {
        Self { clip: None, opacity: 1.0, ..self }
    }

    pub(super) fn cut_to(&mut self, rect: Rect) {
        self.clip = Some(self.clip.map_or(rect, |clip| clip.intersection(rect)));
    }

    pub(super) fn px(&self, units: f32) -> f32 {
        self.ruler.px(units)
    }

    pub(super) fn hairline(&self) -> f32 {
        self.px(1.0).max(1.0)
    }

    pub(super) fn corner(&self) -> f32 {
        self.px(self.ruler.theme.corner)
    }

    pub(super) fn sees(&self, rect: Rect) -> bool {
        has_area(&self.clip.map_or(rect, |clip| clip.intersection(rect)))
    }

    fn mark(&mut self, rect: Rect, ink: Ink) {
        if self.sees(rect) {
            self.picture.marks.push(Mark { widget: self.widget, rect, clip: self.clip, ink });
        }
    }

    fn boxed(&mut self, rect: Rect, fill: Color, (border, width): (Color, f32), corner: f32) {
        let (fill, border) = (fill.faded(self.opacity), (border.faded(self.opacity), width));
        self.mark(
            rect,
            Ink::Box { fill, border, corner: clamp(corner, 0.0, rect.size().min_element() / 2.0) },
        );
    }

    pub(super) fn fill(&mut self, rect: Rect, color: Color, corner: f32) {
        self.boxed(rect, color, (Color::TRANSPARENT, 0.0), corner);
    }

    pub(super) fn outlined(&mut self, rect: Rect, fill: Color, border: Color, corner: f32) {
        self.boxed(rect, fill, (border, self.hairline()), corner);
    }

    pub(super) fn ring(&mut self, rect: Rect, color: Color, corner: f32) {
        self.boxed(rect, Color::TRANSPARENT, (color, 2.0 * self.hairline()), corner);
    }

    /// Draws a surface, with a translucent colour over it.
    pub(super) fn surface(&mut self, surface: Surface, rect: Rect, wash: Option<Color>) {
        let Colors { panel, button, accent, well, border, shade, .. } = self.colors;
        let bright = |color: Color| color.lerp(Color::WHITE, 0.14);
        let (color, edge, shadow) = match surface {
            Surface::Panel => (panel, border, 4),
            Surface::Popup => (panel.lerp(button, 0.35), border, 3),
            Surface::Button => (button, bright(button), 0),
            Surface::Primary => (accent, bright(accent), 0),
            Surface::Well => (well, border.lerp(well, 0.45), 0),
        };
        let corner = self.corner() * if surface == Surface::Panel { 1.5 } else { 1.0 };
        let mut rim = self.hairline();
        if let Some((sprite, slice)) = self.ruler.theme.frame(surface) {
            rim = self.ruler.frame_pixel(slice);
            self.mark(rect, Ink::Image(self.crisp(sprite), Some(slice.with_scale(rim))));
        } else {
            for step in 1..=shadow {
                let (spread, drop) = (self.px(2.0 * step as f32), self.px(1.5 * step as f32));
                let rect = moved(grown(rect, spread), Vec2::Y * drop);
                self.fill(rect, shade.faded(0.12), corner + spread);
            }
            self.outlined(rect, color, edge, corner);
        }
        if let Some(wash) = wash {
            self.fill(grown(rect, -rim), wash, corner - rim);
        }
    }

    /// With hard pixels, unless it asks otherwise.
    fn crisp(&self, sprite: &Sprite) -> Sprite {
        let filter = sprite.filter.unwrap_or(Filter::Nearest);
        sprite.clone().with_color(sprite.color.faded(self.opacity)).with_filter(filter)
    }

    /// Draws a sprite in the middle of some room, at the largest whole scale that fits.
    pub(super) fn image(&mut self, sprite: &Sprite, room: Rect) {
        let size = whole_fit(self.ruler.picture(sprite), room.size());
        let ink = Ink::Image(self.crisp(sprite), None);
        self.mark(placed(room, size, Vec2::splat(0.5)), ink);
    }

    /// Draws a character that is a part of a widget, and no text of its own.
    pub(super) fn symbol(&mut self, symbol: &str, room: Rect, shares: Vec2, color: Color) {
        let look = self.ruler.look(None);
        let rect = placed(room, self.ruler.measure(symbol, look).round(), shares);
        let letters = self.keep(symbol);
        self.word(letters, rect, look, color, None);
    }

    /// Draws a text as one piece, with its top left corner at a point.
    pub(super) fn plain(&mut self, text: &str, at: Vec2, color: Color) {
        let (look, letters) = (self.ruler.look(None), self.keep(text));
        let rect = Rect { min: at, max: at + self.ruler.measure(text, look) };
        self.picture.texts.push((self.widget, letters.clone(), rect, false));
        self.word(letters, rect, look, color, None);
    }

    /// Draws a block wrapped to some room, with these shares of the spare room before it.
    pub(super) fn text(&mut self, block: &mut Block, room: Rect, shares: Vec2, color: Color) {
        let size = block.wrap(room.size().x, shares.x);
        let rect = placed(room, size, vec2(block.oriented(shares.x), shares.y));
        // A pixel is allowed for rounding.
        self.pieces(block, &block.pieces, rect, color, size.cmpgt(room.size() + 1.0).any());
    }

    /// Draws as much of a block as fits on one line of some room, and says whether that was less
    /// than all.
    pub(super) fn line(
        &mut self,
        block: &mut Block,
        room: Rect,
        shares: Vec2,
        color: Color,
    ) -> bool {
        let size = block.wrap(f32::MAX, 0.0);
        if size.x <= room.size().x && block.pieces.last().is_none_or(|last| last.line == 0) {
            self.pieces(block, &block.pieces, placed(room, size, shares), color, false);
            return false;
        }
        let ellipsis = self.ruler.measure(ELLIPSIS, self.ruler.look(None)).x;
        block.wrap(room.size().x - ellipsis, 0.0);
        let first = &block.pieces[..block.pieces.partition_point(|piece| piece.line == 0)];
        let printed = first.iter().filter(|piece| !piece.is_blank);
        let size = printed.fold(Vec2::ZERO, |size, piece| size.max(piece.at + piece.size));
        let (rect, clip) = (placed(room, size, vec2(0.0, shares.y)), self.clip);
        let end = rect.max.x.min(room.max.x - ellipsis);
        if end < rect.max.x {
            self.cut_to(Rect { max: vec2(end, room.max.y), ..room });
        }
        self.pieces(block, first, rect, color, true);
        self.clip = clip;
        self.symbol(ELLIPSIS, Rect { min: vec2(end, rect.min.y), ..rect }, vec2(0.0, 0.5), color);
        true
    }

    fn pieces(&mut self, block: &Block, pieces: &[Piece], rect: Rect, color: Color, cut: bool) {
        if !self.sees(rect) {
            return;
        }
        let (Range { start, end }, mut left) = (self.keep(&block.text), self.typed);
        self.picture.texts.push((self.widget, start..end, rect, cut));
        for Piece { range, look, icon, size, at, is_blank, .. } in pieces {
            let rect = moved(Rect { min: *at, max: *at + *size }, rect.min);
            let count = block.text[range.clone()].chars().count();
            match icon.map(|index| &self.ruler.theme.icons[index].1) {
                _ if *is_blank || left == 0 => {}
                Some(Icon::Image(sprite)) => self.image(sprite, rect),
                _ => {
                    let most = (left < count).then_some(left as u32);
                    self.word(start + range.start..start + range.end, rect, *look, color, most);
                }
            }
            left = left.saturating_sub(count);
        }
    }

    fn word(
        &mut self,
        letters: Range<usize>,
        rect: Rect,
        look: Look,
        color: Color,
        most: Option<u32>,
    ) {
        let mut style = self.ruler.style(look);
        (style.color, style.max_glyphs) = (look.color.unwrap_or(color).faded(self.opacity), most);
        let ink = Ink::Text { letters, style };
        let thickening = vec2(self.ruler.thickening(look), 0.0);
        if thickening.x > 0.0 {
            self.mark(moved(rect, thickening), ink.clone());
        }
        self.mark(rect, ink);
    }

    fn keep(&mut self, text: &str) -> Range<usize> {
        let start = self.picture.letters.len();
        self.picture.letters.push_str(text);
        start..self.picture.letters.len()
    }
}
