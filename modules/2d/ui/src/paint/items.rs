//! How lists and grids are drawn.

use glam::{Vec2, vec2};
use warpweft_stage::Rect;

use super::brush::DIMMED;
use super::{Brush, Mood};
use crate::layout::grown;
use crate::state::Shown;
use crate::widget::{Kind, Part, Slot};
use crate::{Colors, Surface};

impl Brush<'_, '_> {
    pub(super) fn items(&mut self, shown: &mut Shown, mood: Mood) {
        let Colors { accent, focus, .. } = self.colors;
        if let Some(surface) = shown.surface() {
            self.surface(surface, shown.rect, None);
        }
        if mood.is_focused && shown.cells.count == 0 {
            self.ring(shown.rect, focus, self.corner());
        }
        let (clip, opacity, slots) = (self.clip, self.opacity, shown.slots.len());
        if shown.reach > 0.0 {
            self.cut_to(grown(shown.rect, -self.hairline()));
        }
        for index in shown.fetched() {
            let (rect, is_hovered) = (shown.item_rect(index), mood.hovered_item == Some(index));
            let (is_selected, is_key) = (index == shown.selected, shown.part == Some(Part::Keys));
            if !self.sees(rect) {
                continue;
            }
            if shown.kind == Kind::Grid {
                let surface = if is_key { Surface::Button } else { Surface::Well };
                self.surface(surface, rect, is_hovered.then_some(Mood::HOVER));
            } else if is_hovered {
                self.fill(rect, Mood::HOVER, self.corner());
            }
            if is_selected && !is_key {
                self.outlined(rect, accent.faded(0.14), accent.faded(0.6), self.corner());
            }
            if is_selected && mood.is_focused {
                self.ring(rect, focus, self.corner());
            }
            let slot = &mut shown.slots[index % slots];
            if slot.item.disabled || mood.lifted_item == Some(index) {
                self.opacity = DIMMED;
            }
            match shown.kind {
                Kind::Grid => self.cell(slot, rect),
                _ => self.row(slot, rect),
            }
            self.opacity = opacity;
        }
        self.clip = clip;
    }

    fn row(&mut self, slot: &mut Slot, rect: Rect) {
        let (Colors { text, accent, .. }, gap) = (self.colors, self.px(10.0));
        let mut room = Rect { min: rect.min + vec2(gap, 0.0), max: rect.max - vec2(gap, 0.0) };
        if let Some(image) = &slot.item.image {
            let square = Rect { max: rect.min + rect.size().y, ..rect };
            self.image(image, grown(square, -self.px(4.0)));
            room.min.x = square.max.x + gap / 2.0;
        }
        if !slot.item.detail.is_empty() {
            self.line(&mut slot.detail, room, vec2(1.0, 0.5), accent);
            room.max.x -= slot.detail.natural.x + gap;
        }
        slot.cut = self.line(&mut slot.words, room, vec2(0.0, 0.5), text);
    }

    pub(super) fn cell(&mut self, slot: &mut Slot, rect: Rect) {
        let (Colors { text, well, .. }, room) = (self.colors, grown(rect, -self.px(4.0)));
        slot.cut = match &slot.item.image {
            Some(image) => {
                self.image(image, room);
                true
            }
            None => self.line(&mut slot.words, grown(rect, -self.px(1.0)), Vec2::splat(0.5), text),
        };
        if !slot.item.detail.is_empty() {
            // A plate keeps the count clear of the picture.
            let corner = grown(rect, -self.px(2.0));
            let size = (slot.detail.natural + vec2(self.px(6.0), 0.0)).min(corner.size());
            let plate = Rect { min: corner.max - size, ..corner };
            self.fill(plate, well.faded(0.85), self.corner() * 0.75);
            self.line(&mut slot.detail, plate, Vec2::splat(0.5), text);
        }
    }
}
