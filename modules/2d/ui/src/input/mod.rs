//! What the player does to widgets. It works on the layout that they last saw.

mod acts;
mod claims;
mod field;
mod intent;
mod keys;
mod motion;
mod pointer;

use glam::Vec2;
use warpweft_backend_api::{Devices, MouseButton, PlatformEvent, TouchPhase};
use warpweft_ecs::{Component, Mutable, World};
use warpweft_input::RawInput;

pub use claims::Claims;
pub(crate) use claims::hand_over;
pub(crate) use field::Caret;
pub use intent::UiIntent;
pub(crate) use pointer::{Grip, Hold, knob_track, scroll_track};

use crate::event::emit;
use crate::text::Ruler;
use crate::{Deed, Ui};

/// One frame's input to one UI.
pub(crate) struct Turn<'a> {
    pub(crate) ui: &'a mut Ui,
    pub(crate) world: &'a mut World,
    pub(crate) ruler: Ruler<'a>,
    pub(crate) raw: &'a RawInput,
    /// Those of this frame, and how many of them have been played.
    pub(crate) events: &'a [PlatformEvent],
    pub(crate) played: usize,
    pub(crate) devices: Option<&'a mut Devices>,
    pub(crate) seconds: f32,
}

impl Turn<'_> {
    pub(crate) fn play(mut self, claims: &mut Claims) {
        let (had_keys, mut was_pressed) = (self.ui.has_keys(), false);
        if let Some(widget) = self.ui.capturing {
            self.ui.let_go();
            if let Some((button, _)) = self.raw.presses().next() {
                self.ui.capturing = None;
                emit(self.world, widget, Deed::Captured(button));
            }
        } else {
            // A UI in front of this one may have taken either.
            if claims.is_pointer_taken && self.ui.grip.is_none() {
                self.ui.mouse = None;
            }
            for event in self.events {
                self.played += 1;
                if !claims.is_pointer_taken || self.ui.grip.is_some() {
                    self.point(event);
                    was_pressed |= self.ui.grip.is_some();
                }
                if !claims.are_keys_taken {
                    self.key(event);
                }
            }
            if !claims.are_keys_taken {
                self.pads();
            }
        }
        self.advance();
        claims.is_pointer_taken |= was_pressed || self.ui.has_pointer();
        claims.are_keys_taken |= had_keys || self.ui.has_keys();
    }

    fn point(&mut self, event: &PlatformEvent) {
        let checked =
            |position: [f32; 2]| Some(Vec2::from(position)).filter(|it| it.length() < 1e9);
        match *event {
            PlatformEvent::MouseMoved { position } => {
                self.ui.mouse = checked(position);
                self.ui.mouse.into_iter().for_each(|at| self.drag(None, at));
            }
            PlatformEvent::MouseButton { button: MouseButton::Left, pressed, position } => {
                self.ui.mouse = checked(position);
                match self.ui.mouse {
                    Some(at) if pressed => self.press(None, at),
                    at => self.lift(None, at),
                }
            }
            PlatformEvent::Wheel { delta } => {
                checked(delta).into_iter().for_each(|it| self.wheel(it.y))
            }
            PlatformEvent::Touch { id, phase, position } => {
                self.ui.mouse = None;
                match (phase, checked(position)) {
                    (TouchPhase::Started, Some(at)) => self.press(Some(id), at),
                    (TouchPhase::Moved, Some(at)) => self.drag(Some(id), at),
                    (TouchPhase::Ended, at) => self.lift(Some(id), at),
                    _ => self.lift(Some(id), None),
                }
            }
            PlatformEvent::Focus(false) | PlatformEvent::Hidden => self.ui.let_go(),
            _ => {}
        }
    }

    /// The component of a widget of the tree, which the game may have despawned since.
    fn widget<C: Component<Mutability = Mutable>>(&mut self, index: usize) -> Option<&mut C> {
        self.world.get_mut(self.ui.tree[index].entity).ok()
    }

    fn emit(&mut self, index: usize, deed: Deed) {
        emit(self.world, self.ui.tree[index].entity, deed);
    }
}
