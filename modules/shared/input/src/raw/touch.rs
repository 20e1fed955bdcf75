//! Fingers, and the buttons on the screen that they press.

use warpweft_backend_api::TouchPhase;
use warpweft_runtime::math::{Rect, Vec2};

use super::{Device, Press, RawInput};
use crate::Button;

pub(super) const MOST_TOUCHES: usize = 32;

/// A finger on the screen. Positions are in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The platform's number for it.
    pub id: u64,
    /// Where it came down.
    pub start: Vec2,
    /// Where it is.
    pub position: Vec2,
    /// How far it has moved in this frame.
    pub delta: Vec2,
    /// Whether it came down in this frame.
    pub fresh: bool,
    /// The latest thing that it did.
    pub phase: TouchPhase,
    /// What it is holding down.
    button: Option<Button>,
    is_swallowed: bool,
}

impl Touch {
    /// Whether it is still on the screen.
    pub fn is_down(&self) -> bool {
        matches!(self.phase, TouchPhase::Started | TouchPhase::Moved)
    }

    /// Whether it is left for moving and looking.
    fn is_free(&self) -> bool {
        !self.is_swallowed && !matches!(self.button, Some(Button::Touch(_)))
    }
}

impl RawInput {
    /// The fingers that are down or were lifted in this frame, up to 32, oldest first.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// Puts [`Button::Touch`] of this number on the screen, or with `None` takes it off. A finger
    /// that starts there holds it until it lifts, and does nothing else. The game draws it.
    pub fn set_touch_button(&mut self, number: u8, area: Option<Rect>) {
        self.touch_buttons.retain(|&(other, _)| other != number);
        self.touch_buttons.extend(area.map(|area| (number, area)));
    }

    /// The finger that is working the touch stick, for drawing it: the oldest one that came down on
    /// the left half of the screen, and not on a button or the UI.
    pub fn touch_stick(&self) -> Option<&Touch> {
        self.touches.iter().find(|touch| touch.is_down() && touch.is_free() && self.is_left(touch))
    }

    /// The same for the right half, where a game with two sticks aims.
    pub fn right_touch_stick(&self) -> Option<&Touch> {
        self.touches.iter().find(|touch| touch.is_down() && touch.is_free() && !self.is_left(touch))
    }

    /// How far the fingers that came down on the right half have moved in this frame.
    pub(crate) fn look_drag(&self) -> Vec2 {
        let fingers = self.touches.iter().filter(|touch| touch.is_free() && !self.is_left(touch));
        fingers.map(|touch| touch.delta).sum()
    }

    fn is_left(&self, touch: &Touch) -> bool {
        touch.start.x < self.window_width / 2.0
    }

    pub(super) fn age_touches(&mut self) {
        self.touches.retain(Touch::is_down);
        self.touches.iter_mut().for_each(|touch| (touch.delta, touch.fresh) = (Vec2::ZERO, false));
    }

    pub(super) fn cancel_touches(&mut self) {
        let down = self.touches.iter_mut().filter(|touch| touch.is_down());
        down.for_each(|touch| touch.phase = TouchPhase::Cancelled);
    }

    pub(super) fn touch(&mut self, id: u64, phase: TouchPhase, position: Option<Vec2>) {
        if phase == TouchPhase::Started {
            // A platform may lose the end of a touch, and then use its number again.
            self.touch(id, TouchPhase::Cancelled, None);
            if let Some(position) = position.filter(|_| self.touches.len() < MOST_TOUCHES) {
                self.start_touch(id, position);
            }
            return;
        }
        let Some(touch) = self.touches.iter_mut().find(|touch| touch.id == id && touch.is_down())
        else {
            return;
        };
        let position = position.unwrap_or(touch.position);
        touch.delta += position - touch.position;
        (touch.position, touch.phase) = (position, phase);
        let Some(button) = touch.button else { return };
        if button == Button::Pointer {
            self.pointer = Some(position);
        }
        if !self.is_touching(button) {
            self.set(button, false, false);
        }
    }

    fn start_touch(&mut self, id: u64, position: Vec2) {
        let is_swallowed = self.filter.swallows(&Press { position, button: None });
        let under = self.touch_buttons.iter().find(|(_, area)| area.contains(position));
        let button = match under.filter(|_| !is_swallowed) {
            Some(&(number, _)) => Some(Button::Touch(number)),
            None => (!self.is_touching(Button::Pointer)).then_some(Button::Pointer),
        };
        let (start, delta, phase) = (position, Vec2::ZERO, TouchPhase::Started);
        self.touches.push(Touch {
            id,
            start,
            position,
            delta,
            fresh: true,
            phase,
            button,
            is_swallowed,
        });
        self.last_device = Device::Touch;
        if button == Some(Button::Pointer) {
            self.pointer = Some(position);
        }
        if let Some(button) = button {
            self.set(button, true, is_swallowed);
        }
    }

    fn is_touching(&self, button: Button) -> bool {
        self.touches.iter().any(|touch| touch.is_down() && touch.button == Some(button))
    }
}
