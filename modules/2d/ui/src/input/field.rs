//! Editing a text field.

use std::ops::Range;

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;
use warpweft_ecs::Entity;
use warpweft_input::Key;

use super::Turn;
use crate::widget::Kind;
use crate::{Deed, TextField, Ui};

/// Where typing goes, in bytes of a field's text.
#[derive(Clone, Copy, Default)]
pub(crate) struct Caret {
    field: Option<Entity>,
    pub(crate) at: usize,
    /// The other end of the selection.
    anchor: usize,
    /// The seconds since it moved, for its blink.
    pub(crate) age: f32,
}

impl Caret {
    /// As it lies in a field, whose text the game may have changed. In another, it is at the end.
    pub(crate) fn within(self, field: Entity, text: &str) -> Self {
        let ends = if self.field == Some(field) { [self.at, self.anchor] } else { [text.len(); 2] };
        let [at, anchor] = ends.map(|end| text.floor_char_boundary(end));
        Self { field: Some(field), at, anchor, ..self }
    }

    pub(crate) fn selection(&self) -> Range<usize> {
        self.at.min(self.anchor)..self.at.max(self.anchor)
    }

    fn moved(self, at: usize, extends: bool) -> Self {
        Self { at, anchor: if extends { self.anchor } else { at }, age: 0.0, ..self }
    }
}

impl Ui {
    /// The field that typing goes to.
    pub(crate) fn editing(&self) -> Option<usize> {
        let index = self.tree.find(self.open.or(self.focus.widget)?)?;
        (self.tree[index].kind == Kind::Field && self.tree[index].is_enabled).then_some(index)
    }
}

impl Turn<'_> {
    fn field(&self) -> Option<(usize, &TextField, Caret)> {
        let index = self.ui.editing()?;
        let entity = self.ui.tree[index].entity;
        let field: &TextField = self.world.get(entity).ok()?;
        Some((index, field, self.ui.caret.within(entity, &field.text)))
    }

    /// Control, or Command. With Alt it is how some layouts type.
    fn is_commanding(&self) -> bool {
        let control = self.holds([Key::ControlLeft, Key::ControlRight]);
        (control && !self.holds([Key::AltLeft, Key::AltRight]))
            || self.holds([Key::SuperLeft, Key::SuperRight])
    }

    pub(super) fn type_in(&mut self, character: char) {
        if !self.is_commanding() {
            self.replace(None, character.encode_utf8(&mut [0; 4]));
        }
    }

    /// If the field takes a key, says whether that repeats.
    pub(super) fn edit(&mut self, key: Key) -> Option<bool> {
        let (index, TextField { text, .. }, caret) = self.field()?;
        let (selection, extends) =
            (caret.selection(), self.holds([Key::ShiftLeft, Key::ShiftRight]));
        let before = caret.at - text[..caret.at].graphemes(true).next_back().map_or(0, str::len);
        let after = caret.at + text[caret.at..].graphemes(true).next().map_or(0, str::len);
        let (is_bare, is_commanding) = (selection.is_empty(), self.is_commanding());
        let to = match key {
            Key::Tab | Key::Escape | Key::Up | Key::Down => return None,
            // The keyboard on the screen has these.
            Key::Left | Key::Right | Key::Enter if self.ui.open.is_some() => return None,
            Key::Left => {
                if is_bare || extends {
                    before
                } else {
                    selection.start
                }
            }
            Key::Right => {
                if is_bare || extends {
                    after
                } else {
                    selection.end
                }
            }
            Key::Home => 0,
            Key::End => text.len(),
            Key::Backspace | Key::Delete => {
                let letter = if key == Key::Delete { caret.at..after } else { before..caret.at };
                self.replace(is_bare.then_some(letter), "");
                return Some(true);
            }
            Key::Enter | Key::NumpadEnter => {
                self.emit(index, Deed::Submitted(text.clone()));
                return Some(false);
            }
            Key::A if is_commanding => {
                self.ui.caret = caret.moved(0, false).moved(text.len(), true);
                return Some(false);
            }
            _ => {
                is_commanding.then(|| self.use_clipboard(key));
                return Some(false);
            }
        };
        self.ui.caret = caret.moved(to, extends);
        Some(true)
    }

    fn use_clipboard(&mut self, key: Key) -> Option<()> {
        let (_, field, caret) = self.field()?;
        let selected = field.text[caret.selection()].to_owned();
        let platform = &mut self.devices.as_mut()?.platform;
        match key {
            Key::C | Key::X if !selected.is_empty() => {
                platform.set_clipboard(&selected).ok()?;
                (key == Key::X).then(|| self.replace(None, ""))?
            }
            Key::V => {
                let pasted = platform.clipboard().ok()??;
                let pasted = pasted.trim_matches(|letter| !prints(letter));
                (!pasted.is_empty()).then(|| self.replace(None, pasted))?
            }
            _ => None,
        }
    }

    /// Types a key of the keyboard on the screen.
    pub(super) fn press_key(&mut self, key: char) -> Option<()> {
        match key {
            '\u{8}' => self.edit(Key::Backspace).map(drop),
            '\n' => {
                self.edit(Key::NumpadEnter);
                self.ui.open.take().map(drop)
            }
            _ => self.replace(None, key.encode_utf8(&mut [0; 4])),
        }
    }

    /// Puts as much of a text as there is room for in place of a range, or else of the selection.
    fn replace(&mut self, range: Option<Range<usize>>, text: &str) -> Option<()> {
        let (index, field, caret) = self.field()?;
        let range = range.unwrap_or(caret.selection());
        let kept = field.text.chars().count() - field.text[range.clone()].chars().count();
        let text = one_line(text, field.limit.saturating_sub(kept));
        let is_change = field.text[range.clone()] != text;
        self.ui.caret = caret.moved(range.start + text.len(), false);
        let field = self.widget::<TextField>(index).filter(|_| is_change)?;
        field.text.replace_range(range, &text);
        let deed = Deed::Edited(field.text.clone());
        self.emit(index, deed);
        Some(())
    }

    /// Moves the caret to the pointer, if this is the field that has it.
    pub(super) fn put_caret(&mut self, index: usize, at: Vec2, extends: bool) -> Option<()> {
        let (_, _, caret) = self.field().filter(|(field, ..)| *field == index)?;
        let (shown, look) = (&self.ui.tree[index], self.ruler.look(None));
        let text = &self.world.get::<TextField>(shown.entity).ok()?.text;
        let x = at.x - shown.inside().min.x + shown.trail;
        let ends = text.grapheme_indices(true).map(|(start, _)| start).chain([text.len()]);
        let ends = Vec::from_iter(ends);
        let mut width = |end: usize| self.ruler.measure(&text[..end], look).x;
        let past = ends.partition_point(|&end| width(end) < x).min(ends.len() - 1);
        let [before, after] = [ends[past.saturating_sub(1)], ends[past]];
        let nearest = if x - width(before) < width(after) - x { before } else { after };
        self.ui.caret = caret.moved(nearest, extends);
        Some(())
    }
}

fn prints(letter: char) -> bool {
    !letter.is_control() && !matches!(letter, '\u{2028}' | '\u{2029}')
}

/// The graphemes of a text that fit in a number of characters, with its lines joined by spaces.
fn one_line(text: &str, room: usize) -> String {
    let spaced = text.chars().map(|it| if it == '\n' || it == '\t' { ' ' } else { it });
    let mut line = String::from_iter(spaced.filter(|&it| prints(it)).take(room.saturating_add(1)));
    if line.chars().count() > room {
        line.truncate(line.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
    }
    line
}
