//! Rows of text, buttons and lists.

use std::fmt::Display;
use std::ops::Range;

use warpweft_runtime::math::Vec2;
use warpweft_stage::{Color, Rect};

use super::page::write_within;
use super::theme::*;
use super::{Space, Ui};

const ROWS_A_NOTCH: f32 = 3.0;
const SCROLL_BAR: f32 = 6.0;

impl Ui<'_> {
    /// A name at the left, and its value at the right.
    pub(crate) fn pair(&mut self, mut row: Space, name: &str, value: impl Display) {
        self.left(&mut row, PLAIN, name);
        self.right(&mut row, BRIGHT, value);
    }

    /// Starts a section, and returns what is left of its title's row.
    pub(crate) fn heading(&mut self, space: &mut Space, title: &str) -> Space {
        space.top(GAP);
        let rule = space.top(1.0);
        self.pen().rect(rule.0, EDGE);
        space.top(GAP - 1.0);
        let mut row = space.row();
        self.left(&mut row, DIM, title);
        row
    }

    /// Text that is broken at spaces, into up to so many rows.
    pub(crate) fn paragraph(
        &mut self,
        space: &mut Space,
        rows: usize,
        color: Color,
        text: impl Display,
    ) {
        let (mut whole, columns) = (std::mem::take(&mut self.page.scratch), self.columns(*space));
        whole.clear();
        write_within(&mut whole, rows * (columns + 1) + 1, &text);
        let mut rest = &*whole;
        for row in 1..=rows {
            let past = rest.char_indices().nth(columns).filter(|_| row < rows);
            let end = past.map_or(rest.len(), |(past, next)| {
                rest[..past + next.len_utf8()].rfind(' ').unwrap_or(past)
            });
            self.left(&mut space.row(), color, &rest[..end]);
            rest = rest[end..].trim_start();
            if rest.is_empty() {
                break;
            }
        }
        self.page.scratch = whole;
    }

    /// Takes a button from the left of a row, wide enough for `columns` characters and a key's name.
    /// Returns whether it is clicked.
    pub(crate) fn button(
        &mut self,
        row: &mut Space,
        (caption, columns): (&str, usize),
        key: Option<&str>,
        is_on: bool,
    ) -> bool {
        let columns = columns + key.map_or(0, |key| key.len() + 1);
        let area = row.left((self.width(columns) + 16.0).ceil());
        let color = match (is_on, self.is_hovered(area)) {
            (true, _) => CHOSEN,
            (false, true) => HOVERED,
            (false, false) => BUTTON,
        };
        self.fill(area, color);
        let mut face = area.inset(8.0, 0.0);
        self.left(&mut face, BRIGHT, caption);
        key.inspect(|key| self.right(&mut face, if is_on { PLAIN } else { DIM }, key));
        self.is_clicked(area)
    }

    /// A button that turns something on and off.
    pub(crate) fn toggle(&mut self, row: &mut Space, caption: &str, is_on: &mut bool) {
        *is_on ^= self.button(row, (caption, caption.len()), None, *is_on);
    }

    /// How far across and down a track the pointer is, from 0 to 1, while it drags from within it.
    pub(crate) fn dragged(&self, track: Rect) -> Option<Vec2> {
        self.hands.drag().filter(|&start| track.contains(start))?;
        Some(((self.hands.pointer? - track.min) / track.size()).saturate())
    }

    /// A well that scrolls through `len` rows, by the wheel and by its bar. `first` is the top one,
    /// with the fraction that a smooth wheel leaves. Returns the rows to show, and the room for them.
    pub(crate) fn list(
        &mut self,
        well: Space,
        len: usize,
        first: &mut f32,
    ) -> (Range<usize>, Space) {
        self.fill(well, WELL);
        let mut room = well.inset(3.0, 3.0);
        let (shown, track) = ((room.size().y / ROW) as usize, room.right(SCROLL_BAR));
        let last = len.saturating_sub(shown) as f32;
        if self.is_hovered(well) && self.hands.wheel.is_finite() {
            *first -= self.hands.wheel * ROWS_A_NOTCH;
        }
        if let Some(share) = self.dragged(track.inset(-3.0, 0.0).0) {
            *first = (share.y * last).round();
        }
        *first = first.clamp(0.0, last);
        if last > 0.0 {
            let mut thumb = track;
            let height = (track.size().y * shown as f32 / len as f32).max(ROW);
            thumb.top((track.size().y - height) * *first / last);
            self.fill(thumb.top(height), HOVERED);
        }
        (*first as usize..len.min(*first as usize + shown), room)
    }
}
