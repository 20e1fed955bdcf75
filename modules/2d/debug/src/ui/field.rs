//! A line of text that is being typed.

use warpweft_backend_api::Key;

use super::theme::*;
use super::{Space, Ui};
use crate::hands::Stroke;

pub(crate) struct Field {
    pub(crate) text: String,
    /// In bytes.
    caret: usize,
    /// All of it is selected, as at the start, so that typing replaces it.
    is_selected: bool,
}

/// How typing ends.
pub(crate) enum Ending {
    Entered,
    /// By Escape, or by a press somewhere else.
    Left,
}

impl Field {
    pub(crate) fn new(text: String) -> Self {
        Self { caret: text.len(), text, is_selected: true }
    }

    /// Takes this frame's keys.
    pub(crate) fn listen(&mut self, ui: &mut Ui<'_>) -> Option<Ending> {
        ui.hands.strokes.drain(..).find_map(|stroke| self.strike(stroke))
    }

    fn strike(&mut self, stroke: Stroke) -> Option<Ending> {
        let before = self.text.floor_char_boundary(self.caret.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.caret + 1);
        let (replaced, typed) = match stroke {
            Stroke::Key(Key::Enter | Key::NumpadEnter) => return Some(Ending::Entered),
            Stroke::Key(Key::Escape) => return Some(Ending::Left),
            Stroke::Key(Key::Left) => return self.move_to(before),
            Stroke::Key(Key::Right) => return self.move_to(after),
            Stroke::Key(Key::Home) => return self.move_to(0),
            Stroke::Key(Key::End) => return self.move_to(self.text.len()),
            Stroke::Key(Key::Backspace) => (before..self.caret, None),
            Stroke::Key(Key::Delete) => (self.caret..after, None),
            Stroke::Key(_) => return None,
            Stroke::Character(character) => (self.caret..self.caret, Some(character)),
        };
        let replaced = if self.is_selected { 0..self.text.len() } else { replaced };
        let typed = String::from_iter(typed);
        self.text.replace_range(replaced.clone(), &typed);
        self.move_to(replaced.start + typed.len())
    }

    fn move_to(&mut self, caret: usize) -> Option<Ending> {
        (self.caret, self.is_selected) = (caret, false);
        None
    }

    /// Draws it with its caret in sight. Returns [`Ending::Left`] for a press outside it.
    pub(crate) fn show(&mut self, ui: &mut Ui<'_>, area: Space) -> Option<Ending> {
        ui.fill(area, ACCENT);
        ui.fill(area.inset(1.0, 1.0), WELL);
        let line = area.inset(GAP, (area.size().y - ROW) / 2.0 + 2.0);
        let caret = self.text[..self.caret].chars().count();
        let hidden = caret.saturating_sub(ui.columns(line).saturating_sub(1));
        let start = self.text.char_indices().nth(hidden).map_or(self.text.len(), |(at, _)| at);

        let mut mark = line;
        if self.is_selected && caret > hidden {
            ui.fill(mark.left(ui.width(caret - hidden)), CHOSEN);
        } else {
            mark.0.min.x += ui.width(caret - hidden);
            ui.fill(mark.left(1.0), BRIGHT);
        }
        ui.left(&mut { line }, BRIGHT, &self.text[start..]);

        let is_inside = ui.is_clicked(area);
        self.is_selected &= !is_inside;
        (ui.hands.has_pressed && !is_inside).then_some(Ending::Left)
    }
}
