//! The window's state, and the events that wait for the next poll.

use std::sync::Arc;
use std::time::{Duration, Instant};

use warpweft_backend_api::PlatformEvent;
use winit::window::{CursorGrabMode, Window};

/// A game that never polls must not fill the memory.
const MAX_WAITING: usize = 1 << 16;

pub(super) struct WindowState {
    /// `None` once it has closed.
    pub(super) window: Option<Arc<Window>>,
    pub(super) events: Vec<PlatformEvent>,
    pub(super) size: [u32; 2],
    pub(super) pixel_ratio: f32,
    pub(super) is_pointer_locked: bool,
    /// `None` until the window is first given the keyboard, which a game takes for granted.
    has_focus: Option<bool>,
    hidden_since: Option<Duration>,
    opened: Instant,
}

impl WindowState {
    pub(super) fn new(window: Arc<Window>) -> Self {
        Self {
            events: Vec::with_capacity(256),
            size: window.inner_size().into(),
            pixel_ratio: window.scale_factor() as f32,
            is_pointer_locked: false,
            has_focus: None,
            hidden_since: None,
            opened: Instant::now(),
            window: Some(window),
        }
    }

    pub(super) fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    pub(super) fn push(&mut self, event: PlatformEvent) {
        if self.events.len() < MAX_WAITING {
            self.events.push(event);
        }
    }

    pub(super) fn resized(&mut self, size: [u32; 2], pixel_ratio: f32) {
        if (size, pixel_ratio) != (self.size, self.pixel_ratio) {
            (self.size, self.pixel_ratio) = (size, pixel_ratio);
            self.push(PlatformEvent::Resized { size, pixel_ratio });
        }
    }

    pub(super) fn is_focused(&self) -> bool {
        self.has_focus != Some(false)
    }

    pub(super) fn focused(&mut self, has_focus: bool) {
        if self.has_focus.is_none() && !has_focus {
            return;
        }
        if has_focus != self.is_focused() {
            self.push(PlatformEvent::Focus(has_focus));
        }
        self.has_focus = Some(has_focus);
        self.hold_pointer();
    }

    pub(super) fn lock_pointer(&mut self, locked: bool) {
        self.is_pointer_locked = locked;
        self.hold_pointer();
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.hidden_since.is_some()
    }

    /// winit has no event for minimising. Asking costs a trip to the X server, which a window with the
    /// keyboard is spared.
    pub(super) fn notice_hiding(&mut self) {
        let is_minimized = self.has_focus != Some(true)
            && self.window.as_ref().and_then(|window| window.is_minimized()) == Some(true);
        match (self.hidden_since, is_minimized) {
            (None, true) => {
                self.hidden_since = Some(self.now());
                self.push(PlatformEvent::Hidden);
            }
            (Some(since), false) => {
                self.hidden_since = None;
                self.push(PlatformEvent::Resumed { away: self.now() - since });
            }
            _ => {}
        }
    }

    /// A locked pointer is let go while another window has the keyboard.
    fn hold_pointer(&self) {
        let Some(window) = &self.window else { return };
        let is_held = self.is_pointer_locked && self.is_focused();
        // X11 cannot pin the pointer, and macOS cannot fence it in.
        let held = if cfg!(target_os = "macos") {
            CursorGrabMode::Locked
        } else {
            CursorGrabMode::Confined
        };
        // This fails for a window that is not yet shown, and is done again when it gets the keyboard.
        _ = window.set_cursor_grab(if is_held { held } else { CursorGrabMode::None });
        window.set_cursor_visible(!is_held);
    }
}
