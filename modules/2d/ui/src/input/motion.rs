//! What goes on by itself: flings, trails, typing and the wait for a tip.

use warpweft_runtime::math;

use super::Turn;
use crate::widget::{Kind, Part};
use crate::{Conversation, Toggle};

/// A fling of fewer units a second than this is over.
const SLOWEST_FLING: f32 = 30.0;
/// The seconds that a toggle's knob takes to cross.
const KNOB_TIME: f32 = 0.1;

impl Turn<'_> {
    pub(super) fn advance(&mut self) {
        self.ui.grip.iter_mut().for_each(|grip| grip.advance(self.seconds));
        self.ui.fling = self.fling();
        self.ui.caret.age = (self.ui.caret.age + self.seconds).fract();
        (0..self.ui.tree.len()).for_each(|index| _ = self.animate(index));
        self.rest();
    }

    fn fling(&mut self) -> Option<(warpweft_ecs::Entity, f32)> {
        let (view, speed) = self.ui.fling.filter(|it| it.1.abs() > self.ruler.px(SLOWEST_FLING))?;
        let half_life = self.ruler.theme.feel.fling_half_life.max(1e-3);
        let left = speed * math::powf(0.5, self.seconds / half_life);
        // The exact distance, so that the frame rate does not change where it ends.
        let pixels = (speed - left) * half_life / std::f32::consts::LN_2;
        let index = self.ui.tree.find(view)?;
        (self.ui.tree[index].scroll_by(pixels, self.world) || pixels == 0.0).then_some((view, left))
    }

    fn animate(&mut self, index: usize) -> Option<()> {
        let (feel, seconds, tree) = (&self.ruler.theme.feel, self.seconds, &mut self.ui.tree);
        let shown = &mut tree[index];
        match shown.kind {
            Kind::Bar => {
                let (value, wait) = &mut shown.loss;
                shown.trail =
                    (shown.trail - feel.loss_speed * (seconds - *wait).max(0.0)).max(*value);
                *wait = (*wait - seconds).max(0.0);
            }
            Kind::Toggle => {
                let way =
                    if self.world.get::<Toggle>(shown.entity).ok()?.checked { 1.0 } else { -1.0 };
                shown.trail = (shown.trail + way * seconds / KNOB_TIME).clamp(0.0, 1.0);
            }
            Kind::Conversation => {
                let entity = shown.entity;
                let conversation =
                    *self.world.get(entity).ok().filter(|it| Conversation::is_typing(it))?;
                let mut pages = tree.children(index).map(|child| &tree[child]);
                // A page that was turned to in this frame is not measured yet.
                let page = pages.find(|page| page.part == Some(Part::Speech(conversation.page)));
                let letters =
                    page.map(|it| it.text.letters()).or((conversation.pages == 0).then_some(0))?;
                let typed = conversation.typed + feel.typing_speed * seconds;
                let typed = if typed < letters as f32 { typed } else { f32::INFINITY };
                self.world.get_mut::<Conversation>(entity).ok()?.typed = typed;
            }
            _ => {}
        }
        Some(())
    }

    /// Notes what the mouse is over, and how long it or else the focus has been there.
    fn rest(&mut self) {
        let (ui, seconds) = (&mut *self.ui, self.seconds);
        ui.hover = ui.mouse.and_then(|at| {
            let index = ui.tree.hit(at, |shown| shown.is_solid() || shown.has_tip)?;
            Some(ui.tree[index].spot_at(at))
        });
        let focused =
            || Some(ui.tree.get(ui.focus.widget.filter(|_| !ui.focus.is_quiet)?)?.marked());
        let is_idle = ui.grip.is_none() && ui.carried.is_none() && !self.raw.is_touch();
        let spot = if ui.mouse.is_some() { ui.hover } else { focused() }.filter(|_| is_idle);
        let before = ui.resting.filter(|&(before, _)| Some(before) == spot);
        ui.resting = spot.map(|spot| (spot, before.map_or(0.0, |(_, age)| age + seconds)));
    }
}
