//! Just enough widgets for the overlay. Each is drawn and answers the pointer in one call.

mod field;
mod page;
pub(crate) mod theme;
mod widgets;

use std::fmt::Display;

use warpweft_runtime::math::{Affine2, Vec2, vec2};
use warpweft_stage::{Canvas, Color, Layer, Pen, Rect, Shape, TextStyle, View};

pub(crate) use field::{Ending, Field};
pub(crate) use page::Page;
use page::{ELLIPSIS, write_within};
use theme::{EDGE, GAP, MARGIN, PANEL, ROW, TEXT};

use crate::hands::Hands;

/// More pieces of text than the corner shows.
const RESERVED: usize = 64;

pub(crate) struct Ui<'a> {
    canvas: &'a mut Canvas,
    page: &'a mut Page,
    pub(crate) hands: &'a mut Hands,
}

/// Room that is handed out from its edges.
#[derive(Clone, Copy)]
pub(crate) struct Space(pub(crate) Rect);

impl Space {
    pub(crate) fn top(&mut self, height: f32) -> Self {
        let Rect { min, max } = self.0;
        self.0.min.y += height;
        Self(Rect { min, max: max.with_y(min.y + height) })
    }

    pub(crate) fn row(&mut self) -> Self {
        self.top(ROW)
    }

    /// With a gap after it.
    pub(crate) fn left(&mut self, width: f32) -> Self {
        let Rect { min, max } = self.0;
        self.0.min.x += width + GAP;
        Self(Rect { min, max: max.with_x(min.x + width) })
    }

    /// With a gap before it.
    pub(crate) fn right(&mut self, width: f32) -> Self {
        let Rect { min, max } = self.0;
        self.0.max.x -= width + GAP;
        Self(Rect { min: min.with_x(max.x - width), max })
    }

    pub(crate) fn inset(self, x: f32, y: f32) -> Self {
        Self(Rect { min: self.0.min + vec2(x, y), max: self.0.max - vec2(x, y) })
    }

    pub(crate) fn size(self) -> Vec2 {
        self.0.size()
    }
}

impl<'a> Ui<'a> {
    pub(crate) fn new(canvas: &'a mut Canvas, page: &'a mut Page, hands: &'a mut Hands) -> Self {
        if page.is_fresh {
            // Unseen text makes the stage take its memory now, and not when some figure grows a digit.
            let unseen = page.style.clone().with_color(Color::TRANSPARENT);
            let mut pen = canvas.pen(Layer::Screen);
            (0..RESERVED).for_each(|_| pen.bitmap_text(Vec2::ZERO, &unseen, "################"));
        }
        Self { canvas, page, hands }
    }

    pub(crate) fn size(&self) -> Vec2 {
        self.page.view().visible().size()
    }

    /// A view of the window, changed to give the overlay's logical pixels.
    pub(crate) fn onto(&self, mut view: View) -> View {
        let ratio = self.page.view().scale;
        view.viewport = Rect { min: view.viewport.min / ratio, max: view.viewport.max / ratio };
        view.scale /= ratio;
        view
    }

    /// The physical pixel at a point of the overlay.
    pub(crate) fn physical(&self, point: Vec2) -> Vec2 {
        self.page.view().to_pixels(point)
    }

    pub(crate) fn pen(&mut self) -> Pen<'_> {
        self.canvas.pen(Layer::Screen)
    }

    pub(crate) fn under_panels(&mut self) -> Pen<'_> {
        self.pen().with_depth(-2.0)
    }

    /// Draws a panel from the top of `room`, as tall as what `fill` takes.
    pub(crate) fn panel(&mut self, room: Rect, fill: impl FnOnce(&mut Self, &mut Space)) {
        let mut space = Space(room).inset(MARGIN, MARGIN);
        fill(self, &mut space);
        let area = Rect { min: room.min, max: room.max.with_y(space.0.min.y + MARGIN) };
        let Vec2 { x, y } = area.size() - 1.0;
        let shape = Shape::rounded(x, y, 6.0).with_fill(PANEL).with_outline(EDGE, 1.0);
        self.pen().with_depth(-1.0).shape(&shape, Affine2::from_translation(area.center()));
        self.hands.claims.areas.push(area);
    }

    /// Fills a space, with round corners.
    pub(crate) fn fill(&mut self, space: Space, color: Color) {
        let Vec2 { x, y } = space.size();
        let shape = Shape::rounded(x, y, 3.0_f32.min(x.min(y) / 2.0)).with_fill(color);
        self.pen().shape(&shape, Affine2::from_translation(space.0.center()));
    }

    /// The width of so many characters.
    pub(crate) fn width(&self, characters: usize) -> f32 {
        characters as f32 * self.page.advance
    }

    /// How many characters fit across a space.
    pub(crate) fn columns(&self, space: Space) -> usize {
        (space.size().x / self.page.advance + 0.01) as usize
    }

    /// Writes from the left of a space, and takes what that needs.
    pub(crate) fn left(&mut self, space: &mut Space, color: Color, text: impl Display) {
        let width = self.write(*space, 0.0, color, &text);
        space.left(width);
    }

    /// Writes up to the right of a space, and takes what that needs.
    pub(crate) fn right(&mut self, space: &mut Space, color: Color, text: impl Display) {
        let width = self.write(*space, 1.0, color, &text);
        space.right(width);
    }

    /// Returns the width.
    fn write(&mut self, space: Space, align: f32, color: Color, text: &dyn Display) -> f32 {
        let (start, room) = (self.page.text.len(), self.columns(space));
        let count = write_within(&mut self.page.text, room, text);
        let size = vec2(self.width(count), (TEXT * 1.25).round());
        let min = space.0.min + (space.size() - size) * vec2(align, 0.5);
        let Page { text, places, style, .. } = &mut *self.page;
        places.push((start..text.len(), Rect { min, max: min + size }));

        let (words, mut pen) = (&text[start..], self.canvas.pen(Layer::Screen));
        if words.chars().all(|it| it.is_ascii() || it == ELLIPSIS) {
            pen.bitmap_text(min, &style.clone().with_color(color), words);
        } else {
            let shaped = TextStyle::default().with_size(TEXT).with_color(color);
            pen.with_clip(space.0).text(min, &shaped, words);
        }
        size.x
    }

    pub(crate) fn is_hovered(&self, space: Space) -> bool {
        self.hands.pointer.is_some_and(|point| space.0.contains(point))
    }

    /// Uses up this frame's click, if it is in a space.
    pub(crate) fn is_clicked(&mut self, space: Space) -> bool {
        self.hands.click.take_if(|point| space.0.contains(*point)).is_some()
    }
}
