//! How each widget that has no items is drawn.

use glam::{Vec2, vec2};
use warpweft_ecs::{Entity, Error, World};
use warpweft_stage::{Color, Rect};

use super::{Brush, Mood};
use crate::input::{Caret, knob_track};
use crate::layout::{grown, placed, trimming};
use crate::state::Shown;
use crate::widget::{Kind, Part};
use crate::{
    Bar, Colors, Conversation, Label, PixelImage, Place, PushButton, Slider, Surface, TextField,
};

const DOWN: &str = "\u{25be}";
const LEFT_MIDDLE: Vec2 = vec2(0.0, 0.5);
const RIGHT_MIDDLE: Vec2 = vec2(1.0, 0.5);

impl Brush<'_, '_> {
    pub(super) fn widget(
        &mut self,
        shown: &mut Shown,
        parent: Option<Entity>,
        mood: Mood,
        caret: Option<Caret>,
        world: &World,
    ) -> Result<(), Error> {
        let (entity, inside, colors) = (shown.entity, shown.inside(), self.colors);
        let words = Rect { max: inside.max - vec2(trimming(shown, self.ruler), 0.0), ..inside };
        let shares = vec2(shown.style.justify.share(), 0.5);
        let primary = shown.kind == Kind::Button && world.get::<PushButton>(entity)?.primary;
        self.background(shown, mood, primary);
        match shown.kind {
            Kind::Label => {
                let label: &Label = world.get(entity)?;
                let color = if label.muted { colors.muted } else { colors.text };
                if let (Some(Part::Speech(_)), Some(parent)) = (shown.part, parent) {
                    self.typed = world.get::<Conversation>(parent)?.typed as usize;
                }
                self.text(&mut shown.text, words, shares.with_y(0.0), label.color.unwrap_or(color));
            }
            Kind::Button => {
                let color = match shown.part {
                    _ if primary => colors.on_accent,
                    _ if shown.is_chosen => colors.accent,
                    Some(Part::Tab(_)) if !mood.is_hovered => colors.muted,
                    _ => colors.text,
                };
                self.text(&mut shown.text, words, shares, color);
            }
            Kind::Select => {
                self.text(&mut shown.text, words, shares, colors.text);
                self.symbol(DOWN, inside, RIGHT_MIDDLE, colors.muted);
            }
            Kind::Toggle => {
                self.text(&mut shown.text, words, shares, colors.text);
                self.switch(inside, shown.trail, mood);
            }
            Kind::Slider => self.slider(shown, world.get::<Slider>(entity)?.share(), mood),
            Kind::Bar => self.bar(shown, world.get::<Bar>(entity)?.color.unwrap_or(colors.good)),
            Kind::Field => self.field(shown, &world.get::<TextField>(entity)?.text, caret),
            Kind::Image => self.image(&world.get::<PixelImage>(entity)?.sprite, inside),
            Kind::Conversation => {
                let conversation: &Conversation = world.get(entity)?;
                if !conversation.is_typing() && !conversation.is_asking() {
                    self.symbol(DOWN, grown(shown.rect, -self.px(8.0)), Vec2::ONE, colors.accent);
                }
            }
            _ => {}
        }
        if mood.is_focused && matches!(shown.kind, Kind::Button | Kind::Select | Kind::Scroll) {
            if primary {
                // A dark line sets the ring off from the accent.
                let inset = 2.0 * self.hairline();
                self.ring(grown(shown.rect, -inset), colors.on_accent, self.corner() - inset);
            }
            self.ring(shown.rect, colors.focus, self.corner());
        }
        Ok(())
    }

    fn background(&mut self, shown: &Shown, mood: Mood, primary: bool) {
        let is_screen = shown.parent.is_none() && shown.style.place == Some(Place::Fill);
        let wash = mood.wash().filter(|_| matches!(shown.kind, Kind::Button | Kind::Select));
        match primary.then_some(Surface::Primary).or(shown.surface()) {
            // The screen has no corners to round.
            Some(surface) if is_screen && self.ruler.theme.frame(surface).is_none() => {
                self.surface(surface, grown(shown.rect, self.corner()), wash);
            }
            Some(surface) => self.surface(surface, shown.rect, wash),
            None => wash.into_iter().for_each(|wash| self.fill(shown.rect, wash, self.corner())),
        }
        if shown.is_chosen && matches!(shown.part, Some(Part::Tab(_))) {
            let size = vec2(shown.rect.size().x, self.px(3.0));
            self.fill(placed(shown.rect, size, Vec2::Y), self.colors.accent, size.y);
        }
    }

    /// `share` is how far over its knob is.
    fn switch(&mut self, room: Rect, share: f32, mood: Mood) {
        let Colors { accent, on_accent, well, border, muted, focus, .. } = self.colors;
        let (height, rim) = (self.px(24.0), self.px(3.0));
        let track = placed(grown(room, -rim), vec2(self.px(44.0), height), RIGHT_MIDDLE);
        self.outlined(track, well.lerp(accent, share), border.lerp(accent, share), height);
        mood.wash().into_iter().for_each(|wash| self.fill(track, wash, height));
        let knob = placed(grown(track, -rim), Vec2::splat(height - 2.0 * rim), vec2(share, 0.5));
        self.fill(knob, muted.lerp(on_accent, share), height);
        if mood.is_focused {
            self.ring(grown(track, rim), focus, height);
        }
    }

    fn slider(&mut self, shown: &Shown, share: f32, mood: Mood) {
        let Colors { accent, well, border, text, focus, .. } = self.colors;
        let ([left, right], half) = (knob_track(shown, self.ruler), self.px(3.0));
        let (middle, radius) = (left.lerp(right, share).round(), self.px(9.0));
        let track = Rect { min: left - vec2(radius, half), max: right + vec2(radius, half) };
        self.outlined(track, well, border, half);
        self.fill(Rect { max: vec2(middle.x, track.max.y), ..track }, accent, half);
        let knob = Rect::around(middle, Vec2::splat(2.0 * radius));
        if mood.is_hovered || mood.is_pressed {
            self.fill(grown(knob, half), accent.faded(0.35), f32::MAX);
        }
        self.fill(knob, if mood.is_focused { accent } else { text }, radius);
        if mood.is_focused {
            self.ring(grown(knob, half), focus, f32::MAX);
        }
    }

    fn bar(&mut self, shown: &Shown, color: Color) {
        let Colors { well, border, bad, .. } = self.colors;
        self.outlined(shown.inside(), well, border, self.corner());
        let track = grown(shown.inside(), -self.px(2.0));
        let part =
            |share: f32| placed(track, (track.size() * vec2(share, 1.0)).round(), Vec2::ZERO);
        if shown.trail > shown.loss.0 {
            self.fill(part(shown.trail), bad.lerp(Color::WHITE, 0.35), self.corner());
        }
        self.fill(part(shown.loss.0), color, self.corner());
    }

    fn field(&mut self, shown: &mut Shown, text: &str, caret: Option<Caret>) {
        let (inside, colors, look) = (shown.inside(), self.colors, self.ruler.look(None));
        if caret.is_some() {
            self.ring(shown.rect, colors.accent, self.corner());
        }
        let height = self.ruler.measure(" ", look).y.round();
        let mut width = |end: usize| self.ruler.measure(&text[..end], look).x.round();
        let caret = caret.map(|caret| caret.within(shown.entity, text));
        let selection = caret.map_or(0..0, |caret| caret.selection());
        let ends = [caret.map_or(0, |it| it.at), selection.start, selection.end, text.len()];
        let [x, start, end, whole] = ends.map(&mut width);

        // It shifts as little as keeps the caret in sight.
        let room = inside.size().x;
        shown.trail = shown.trail.min(whole - room).max(x - room).min(x).max(0.0);
        let line = placed(inside, vec2(0.0, height), LEFT_MIDDLE).min - vec2(shown.trail, 0.0);
        let across = |from: f32, to: f32| Rect::new(line.x + from, line.y, to - from, height);
        if whole > room {
            self.cut_to(grown(inside, self.px(3.0)));
        }
        self.fill(across(start, end), colors.accent.faded(0.35), 0.0);
        match text {
            "" => _ = self.line(&mut shown.text, inside, LEFT_MIDDLE, colors.muted.faded(0.8)),
            _ => self.plain(text, line, colors.text),
        }
        if caret.is_some_and(|caret| caret.age < 0.55) {
            self.fill(across(x, x + 2.0 * self.hairline()), colors.accent, 0.0);
        }
    }
}
