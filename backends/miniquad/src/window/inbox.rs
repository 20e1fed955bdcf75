//! The window's state, and the events that wait for the next poll.

use std::time::{Duration, Instant};

use warpweft_backend_api::{MouseButton, PlatformEvent};

use crate::MAX_WAITING_EVENTS;

pub(super) struct Inbox {
    pub(super) opened: Instant,
    events: Vec<PlatformEvent>,
    pub(super) size: [u32; 2],
    pub(super) pixel_ratio: f32,
    pub(super) is_focused: bool,
    pub(super) hidden_since: Option<Duration>,
    pub(super) is_pointer_locked: bool,
    /// Cleared before miniquad destroys the window, since a game may keep its devices for longer.
    pub(super) is_open: bool,
}

impl Inbox {
    pub(super) fn new(size: [u32; 2], pixel_ratio: f32) -> Self {
        Self {
            opened: Instant::now(),
            events: Vec::with_capacity(256),
            size,
            pixel_ratio: usable(pixel_ratio),
            is_focused: true,
            hidden_since: None,
            is_pointer_locked: false,
            is_open: true,
        }
    }

    pub(super) fn push(&mut self, event: PlatformEvent) {
        if self.events.len() < MAX_WAITING_EVENTS {
            self.events.push(event);
        }
    }

    pub(super) fn drain_into(&mut self, events: &mut Vec<PlatformEvent>) {
        events.append(&mut self.events);
    }

    pub(super) fn typed(&mut self, character: char) {
        if let Some(event) = PlatformEvent::typed(character) {
            self.push(event);
        }
    }

    pub(super) fn button(&mut self, button: MouseButton, pressed: bool, position: [f32; 2]) {
        self.push(PlatformEvent::MouseButton { button, pressed, position });
    }

    pub(super) fn pointer_moved(&mut self, position: [f32; 2]) {
        if !self.is_pointer_locked {
            self.push(PlatformEvent::MouseMoved { position });
        }
    }

    pub(super) fn mouse_moved(&mut self, delta: [f32; 2]) {
        if self.is_pointer_locked && self.is_focused && delta != [0.0; 2] {
            self.push(PlatformEvent::MouseMotion { delta });
        }
    }

    pub(super) fn resized(&mut self, size: [u32; 2], pixel_ratio: f32) {
        let pixel_ratio = usable(pixel_ratio);
        if (size, pixel_ratio) != (self.size, self.pixel_ratio) {
            (self.size, self.pixel_ratio) = (size, pixel_ratio);
            self.push(PlatformEvent::Resized { size, pixel_ratio });
        }
    }

    pub(super) fn focused(&mut self, is_focused: bool) {
        if is_focused != self.is_focused {
            self.is_focused = is_focused;
            self.push(PlatformEvent::Focus(is_focused));
        }
    }

    #[cfg(target_os = "linux")]
    pub(super) fn shown(&mut self, is_shown: bool) {
        let now = self.opened.elapsed();
        match (self.hidden_since, is_shown) {
            (None, false) => {
                self.hidden_since = Some(now);
                self.push(PlatformEvent::Hidden);
            }
            (Some(since), true) => {
                self.hidden_since = None;
                self.push(PlatformEvent::Resumed { away: now - since });
            }
            _ => {}
        }
    }
}

/// The ratio comes from the user's settings, which may hold anything.
pub(super) fn usable(pixel_ratio: f32) -> f32 {
    if (0.25..=16.0).contains(&pixel_ratio) { pixel_ratio } else { 1.0 }
}
