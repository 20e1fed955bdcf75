//! The developer's pointer and keys, taken from the game.

use warpweft_backend_api::{Key, MouseButton, PlatformEvent, TouchPhase};
use warpweft_runtime::math::Vec2;
use warpweft_stage::Rect;

use crate::history::Request;

#[derive(Clone, Copy)]
pub(crate) struct Keys {
    pub(crate) open: Key,
    pub(crate) pause: Key,
    pub(crate) back: Key,
    pub(crate) step: Key,
}

/// Something typed into a field.
#[derive(Clone, Copy)]
pub(crate) enum Stroke {
    Character(char),
    Key(Key),
}

/// What presses: a mouse button, or a finger.
#[derive(Clone, Copy, PartialEq)]
enum Presser {
    Mouse(MouseButton),
    Finger(u64),
}

/// What the overlay lays claim to, as of its last frame.
#[derive(Default)]
pub(crate) struct Claims {
    pub(crate) areas: Vec<Rect>,
    /// The whole window, as while picking.
    pub(crate) everywhere: bool,
    /// Every key, as while a field has the focus.
    pub(crate) keys: bool,
}

/// This frame's input. Positions are in logical pixels.
#[derive(Default)]
pub(crate) struct Hands {
    pub(crate) is_open: bool,
    pub(crate) claims: Claims,
    pub(crate) pointer: Option<Vec2>,
    /// Where the left button or a finger went down in this frame, unless a widget has used that.
    pub(crate) click: Option<Vec2>,
    /// Whether anything went down in this frame, on the overlay or on the game.
    pub(crate) has_pressed: bool,
    /// In notches, away from the user.
    pub(crate) wheel: f32,
    pub(crate) strokes: Vec<Stroke>,
    pub(crate) request: Option<Request>,
    /// The press that is held, and where it started.
    held: Option<(Presser, Vec2)>,
    /// A press that started on the game stays the game's, wherever it is dragged.
    game_holds: bool,
    /// The last event was a key that was taken, so any character that follows is too.
    took_key: bool,
}

impl Hands {
    pub(crate) fn begin_frame(&mut self) {
        (self.click, self.has_pressed, self.wheel, self.request) = Default::default();
        self.strokes.clear();
    }

    /// Where the press that is held started, or one that came and went in this frame.
    pub(crate) fn drag(&self) -> Option<Vec2> {
        self.click.or(self.held.map(|(_, start)| start))
    }

    /// Returns whether an event is the overlay's. The release of what the game saw go down never is.
    pub(crate) fn take(&mut self, event: &PlatformEvent, keys: &Keys, pixel_ratio: f32) -> bool {
        let logical = |position| Vec2::from(position) / pixel_ratio;
        let took_key = std::mem::take(&mut self.took_key);
        match *event {
            PlatformEvent::Key { key, pressed: true, repeat } => {
                self.took_key = self.take_key(key, repeat, keys);
                self.took_key
            }
            PlatformEvent::Text(character) => {
                self.type_in(Stroke::Character(character)) || took_key
            }
            PlatformEvent::MouseMoved { position } => self.move_to(logical(position)),
            PlatformEvent::MouseButton { button, pressed, position } => match pressed {
                true => self.press(Presser::Mouse(button), logical(position)),
                false => self.release(Presser::Mouse(button)),
            },
            PlatformEvent::Touch { id, phase, position } => match phase {
                TouchPhase::Started => self.press(Presser::Finger(id), logical(position)),
                TouchPhase::Moved => {
                    self.is_holding(Presser::Finger(id)) && self.move_to(logical(position))
                }
                _ => self.release(Presser::Finger(id)),
            },
            PlatformEvent::Wheel { delta: [_, notches] } if self.is_over() => {
                self.wheel += notches;
                true
            }
            PlatformEvent::Focus(false) | PlatformEvent::Hidden => {
                (self.held, self.game_holds) = (None, false);
                false
            }
            _ => false,
        }
    }

    fn take_key(&mut self, key: Key, repeat: bool, keys: &Keys) -> bool {
        if key == keys.open {
            self.is_open ^= !repeat;
            return true;
        }
        if self.type_in(Stroke::Key(key)) {
            return true;
        }
        self.request = match key {
            _ if !self.is_open => return false,
            _ if key == keys.pause => (!repeat).then_some(Request::PauseOrResume),
            _ if key == keys.back => Some(Request::Back),
            _ if key == keys.step => Some(Request::Step),
            _ => return false,
        };
        true
    }

    fn type_in(&mut self, stroke: Stroke) -> bool {
        let is_typing = self.is_open && self.claims.keys;
        self.strokes.extend(is_typing.then_some(stroke));
        is_typing
    }

    fn is_over(&self) -> bool {
        let Claims { areas, everywhere, .. } = &self.claims;
        let is_claimed = |point| *everywhere || areas.iter().any(|area| area.contains(point));
        self.is_open && self.pointer.is_some_and(is_claimed)
    }

    fn is_holding(&self, presser: Presser) -> bool {
        self.held.is_some_and(|(holder, _)| holder == presser)
    }

    fn move_to(&mut self, point: Vec2) -> bool {
        self.pointer = Some(point);
        self.held.is_some() || self.is_over() && !self.game_holds
    }

    fn press(&mut self, presser: Presser, point: Vec2) -> bool {
        (self.pointer, self.has_pressed) = (Some(point), true);
        let is_taken = self.is_over();
        self.game_holds |= !is_taken;
        if is_taken && matches!(presser, Presser::Mouse(MouseButton::Left) | Presser::Finger(_)) {
            (self.click, self.held) = (Some(point), Some((presser, point)));
        }
        is_taken
    }

    fn release(&mut self, presser: Presser) -> bool {
        let is_taken = self.held.take_if(|(holder, _)| *holder == presser).is_some();
        self.game_holds &= is_taken;
        is_taken
    }
}
