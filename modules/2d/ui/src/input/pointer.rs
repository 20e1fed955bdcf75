//! The mouse and fingers.

use glam::{Vec2, vec2};
use warpweft_stage::Rect;

use super::Turn;
use crate::layout::thumb;
use crate::state::{Shown, Spot};
use crate::text::Ruler;
use crate::widget::{Kind, Manner};
use crate::{Dialog, GridCell};

/// How near to its edge the mouse takes hold of a view's bar, in units.
const BAR_REACH: f32 = 12.0;

/// A press on a widget that has not ended.
#[derive(Clone, Copy)]
pub(crate) struct Grip {
    /// With none, it is the mouse.
    finger: Option<u64>,
    pub(crate) spot: Spot,
    pub(crate) hold: Hold,
    start: Vec2,
    pub(crate) at: Vec2,
    /// How far down it has moved in this frame, and its recent speed.
    moved: f32,
    speed: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hold {
    /// It is within the slop.
    Tap,
    /// It is a tap if it ends where it began.
    Strayed,
    /// It stopped a fling, so it is no tap.
    Brake,
    Slide,
    Highlight,
    Carry,
    /// Its spot has become the view.
    Scroll,
    /// A scroll bar's thumb, this far below its top.
    Thumb(f32),
}

impl Grip {
    /// Folds this frame's move into its speed.
    pub(super) fn advance(&mut self, seconds: f32) {
        if seconds > 0.0 {
            let recent = std::mem::take(&mut self.moved) / seconds;
            self.speed += (recent - self.speed) * (seconds / 0.03).min(1.0);
        }
    }
}

/// The line along which the middle of a slider's knob moves.
pub(crate) fn knob_track(shown: &Shown, ruler: &Ruler<'_>) -> [Vec2; 2] {
    let (inside, radius) = (shown.inside(), ruler.px(12.0));
    [inside.min.x + radius, inside.max.x - radius].map(|x| vec2(x, inside.center().y.round()))
}

/// A view's scroll bar, and its thumb.
pub(crate) fn scroll_track(shown: &Shown, ruler: &Ruler<'_>) -> [Rect; 2] {
    let (Rect { min, max }, [width, side, end]) =
        (shown.rect, [4.0, 2.0, 6.0].map(|it| ruler.px(it)));
    let track = Rect { min: vec2(max.x - side - width, min.y + end), max: max - vec2(side, end) };
    [track, thumb(track, shown.offset, shown.reach, ruler.px(24.0))]
}

impl Turn<'_> {
    pub(super) fn press(&mut self, finger: Option<u64>, at: Vec2) {
        // A platform may lose the end of a press.
        self.lift(finger, None);
        if self.ui.grip.is_some() {
            return;
        }
        (self.ui.focus.is_quiet, self.ui.carried, self.ui.resting) = (true, None, None);
        let Some(index) = self.ui.tree.hit(at, Shown::is_solid) else {
            return self.press_outside();
        };
        let (tree, fling) = (&self.ui.tree, self.ui.fling.take());
        let (shown, is_mouse) = (&tree[index], finger.is_none());
        let brakes = |(view, _)| tree.scrollers(index).any(|index| tree[index].entity == view);
        let hold = match shown.kind {
            _ if fling.is_some_and(brakes) => Hold::Brake,
            _ if is_mouse
                && shown.reach > 0.0
                && at.x > shown.rect.max.x - self.ruler.px(BAR_REACH) =>
            {
                let [_, thumb] = scroll_track(shown, &self.ruler);
                let checked = (thumb.min.y..thumb.max.y).contains(&at.y);
                Hold::Thumb(if checked { at.y - thumb.min.y } else { thumb.size().y / 2.0 })
            }
            Kind::Slider if is_mouse && shown.is_enabled => Hold::Slide,
            Kind::Field if is_mouse && shown.is_enabled => Hold::Highlight,
            _ => Hold::Tap,
        };
        let spot = shown.spot_at(at);
        self.ui.grip = Some(Grip { finger, spot, hold, start: at, at, moved: 0.0, speed: 0.0 });

        // A click on a button over a game must not take the keys from it.
        let wants_keys = self.ui.has_keys() || shown.kind == Kind::Field;
        if wants_keys && tree.scope().contains(&index) && tree.can_focus(index, self.world) {
            self.focus(index, false);
        }
        self.put_caret(index, at, false);
        self.drag(finger, at);
    }

    fn press_outside(&mut self) {
        let Some(modal) = self.ui.tree.modal else { return self.ui.focus.widget = None };
        let shown = &self.ui.tree[modal];
        let is_prompt =
            matches!(self.world.get(shown.entity), Ok(Dialog { manner: Manner::Prompt }));
        if shown.is_popup() || is_prompt {
            self.cancel(None);
        } else {
            self.activate(modal, None, false);
        }
    }

    pub(super) fn drag(&mut self, finger: Option<u64>, at: Vec2) {
        let Some(mut grip) = self.ui.grip.filter(|grip| grip.finger == finger) else { return };
        let Some(mut index) = self.ui.tree.find(grip.spot.widget) else { return };
        let is_past_slop = at.distance(grip.start) > self.ruler.px(self.ruler.theme.feel.slop);
        if is_past_slop && matches!(grip.hold, Hold::Tap | Hold::Brake) {
            ((grip.hold, index), grip.at) = (self.hold_for(index, &grip, at), grip.start);
            if grip.hold == Hold::Scroll {
                grip.spot = Spot { widget: self.ui.tree[index].entity, item: None };
            }
        }
        let (shown, down) = (&self.ui.tree[index], at.y - grip.at.y);
        match grip.hold {
            Hold::Slide => self.slide_to(index, at),
            Hold::Highlight => _ = self.put_caret(index, at, true),
            Hold::Carry => {
                self.ui.carried =
                    grip.spot.item.map(|index| GridCell { grid: shown.entity, index });
            }
            Hold::Scroll => _ = self.ui.tree[index].scroll_by(-down, self.world),
            Hold::Thumb(below_top) => {
                let [track, thumb] = scroll_track(shown, &self.ruler);
                let share = (at.y - below_top - track.min.y) / (track.size().y - thumb.size().y);
                let offset = f64::from(share) * shown.reach;
                self.ui.tree[index].scroll_to(offset, self.world);
            }
            Hold::Tap | Hold::Strayed | Hold::Brake => {}
        }
        self.ui.grip = Some(Grip { at, moved: grip.moved + down, ..grip });
    }

    /// What a press turns into once it has moved, and the widget that it then holds.
    fn hold_for(&self, index: usize, grip: &Grip, at: Vec2) -> (Hold, usize) {
        let (tree, way) = (&self.ui.tree, (at - grip.start).abs());
        let shown = &tree[index];
        let view = tree.scroller_for(index, grip.start.y - at.y).or(tree.scrollers(index).next());
        let is_free = grip.hold == Hold::Tap && shown.is_enabled;
        match view {
            _ if is_free && shown.can_lift(grip.spot.item, self.world) => (Hold::Carry, index),
            _ if is_free && shown.kind == Kind::Slider && (view.is_none() || way.x >= way.y) => {
                (Hold::Slide, index)
            }
            Some(view) => (Hold::Scroll, view),
            None => (Hold::Strayed, index),
        }
    }

    /// Ends a press at a point, or with none cancels it.
    pub(super) fn lift(&mut self, finger: Option<u64>, at: Option<Vec2>) {
        at.into_iter().for_each(|at| self.drag(finger, at));
        let Some(mut grip) = self.ui.grip.take_if(|grip| grip.finger == finger) else { return };
        let (carried, tree) = (self.ui.carried.take(), &self.ui.tree);
        let Some((at, index)) = at.zip(tree.find(grip.spot.widget)) else { return };
        let under = tree.hit(at, Shown::is_solid).map(|index| (index, tree[index].spot_at(at)));
        match grip.hold {
            Hold::Tap if tree[index].kind == Kind::Slider && tree[index].is_enabled => {
                self.slide_to(index, at);
            }
            Hold::Tap | Hold::Strayed => {
                let is_back = under.is_some_and(|(_, spot)| spot == grip.spot);
                if is_back || grip.hold == Hold::Tap {
                    self.activate(index, grip.spot.item, finger.is_some());
                }
            }
            Hold::Carry => {
                if let (Some(from), Some((index, Spot { item: Some(item), .. }))) = (carried, under)
                {
                    self.drop_on(from, index, item);
                }
            }
            Hold::Scroll => {
                if grip.moved != 0.0 {
                    grip.advance(self.seconds);
                }
                self.ui.fling = Some((grip.spot.widget, -grip.speed));
            }
            _ => {}
        }
    }

    fn slide_to(&mut self, index: usize, at: Vec2) {
        let [left, right] = knob_track(&self.ui.tree[index], &self.ruler);
        self.slide(index, (at.x - left.x) / (right.x - left.x).max(1.0));
    }

    pub(super) fn wheel(&mut self, notches: f32) {
        let pixels = -notches * self.ruler.px(self.ruler.theme.feel.wheel_step);
        let (tree, at) = (&self.ui.tree, self.ui.mouse.or(self.raw.pointer()));

        let under = at.and_then(|at| tree.hit(at, Shown::is_solid));
        if let Some(view) = under.and_then(|index| tree.scroller_for(index, pixels)) {
            self.ui.fling = None;
            self.ui.tree[view].scroll_by(pixels, self.world);
        }
    }
}
