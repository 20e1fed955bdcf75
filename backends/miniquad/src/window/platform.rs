//! What a game can ask of the window.

use std::cell::RefCell;
use std::mem::replace;
use std::rc::Rc;
use std::time::Duration;

use miniquad::window;
use warpweft_backend_api::{
    HostKind, PadId, Platform, PlatformEvent, Rumble, Unsupported, WindowOptions,
};

use super::Display;
use super::inbox::Inbox;

pub(super) struct WindowPlatform {
    inbox: Rc<RefCell<Inbox>>,
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::Input>,
    #[cfg(windows)]
    windowed: super::windows::Windowed,
    /// Whether miniquad has been told to hold the pointer.
    has_grab: bool,
    #[cfg(feature = "gamepad")]
    pads: Option<warpweft_gilrs::Pads>,
}

impl WindowPlatform {
    #[expect(unused_variables, reason = "no system needs both the display and the options")]
    pub(super) fn new(
        display: Display,
        options: &WindowOptions,
        inbox: Rc<RefCell<Inbox>>,
    ) -> Self {
        #[cfg(windows)]
        let windowed = super::windows::Windowed::new(options, inbox.borrow().pixel_ratio);
        Self {
            #[cfg(windows)]
            windowed,
            has_grab: false,
            #[cfg(target_os = "linux")]
            x11: display.x11.and_then(super::x11::Input::take_over),
            #[cfg(feature = "gamepad")]
            pads: warpweft_gilrs::Pads::open(|event| inbox.borrow_mut().push(event)),
            inbox: Rc::clone(&inbox),
        }
    }

    pub(super) fn reads_own_input(&self) -> bool {
        #[cfg(target_os = "linux")]
        return self.x11.is_some();
        #[cfg(not(target_os = "linux"))]
        false
    }

    fn require_window(&self) -> Result<(), Unsupported> {
        if self.inbox.borrow().is_open {
            Ok(())
        } else {
            Err(Unsupported("requests to a window that has closed"))
        }
    }

    /// On macOS miniquad's clipboard is always empty, and drops what it is given.
    fn require_clipboard(&self) -> Result<(), Unsupported> {
        if cfg!(target_os = "macos") {
            return Err(Unsupported("the clipboard on macOS"));
        }
        self.require_window()
    }

    /// Holds the pointer while it is locked and the window has the focus. Windows lets it go when another
    /// window comes forward, and miniquad does not take it again.
    fn update_grab(&mut self) {
        let Inbox { is_open, is_pointer_locked, is_focused, .. } = *self.inbox.borrow();
        let wanted = is_pointer_locked && is_focused;
        if is_open && !self.reads_own_input() && replace(&mut self.has_grab, wanted) != wanted {
            window::set_cursor_grab(wanted);
        }
    }
}

impl Platform for WindowPlatform {
    fn poll(&mut self, events: &mut Vec<PlatformEvent>) {
        self.update_grab();
        let inbox = &mut *self.inbox.borrow_mut();
        #[cfg(target_os = "linux")]
        if let Some(x11) = self.x11.as_mut().filter(|_| inbox.is_open) {
            x11.poll(inbox);
        }
        #[cfg(feature = "gamepad")]
        if let Some(pads) = &mut self.pads {
            pads.poll(|event| inbox.push(event));
        }
        inbox.drain_into(events);
    }

    fn now(&self) -> Duration {
        self.inbox.borrow().opened.elapsed()
    }

    fn size(&self) -> [u32; 2] {
        self.inbox.borrow().size
    }

    fn pixel_ratio(&self) -> f32 {
        self.inbox.borrow().pixel_ratio
    }

    fn clipboard(&mut self) -> Result<Option<String>, Unsupported> {
        self.require_clipboard()?;
        #[cfg(target_os = "linux")]
        if let Some(text) = self.x11.as_ref().and_then(|x11| x11.copied()) {
            return Ok(Some(text.into()));
        }
        Ok(window::clipboard_get())
    }

    fn set_clipboard(&mut self, text: &str) -> Result<(), Unsupported> {
        self.require_clipboard()?;
        #[cfg(target_os = "linux")]
        if let Some(x11) = &mut self.x11 {
            x11.copy(text);
            return Ok(());
        }
        window::clipboard_set(text);
        Ok(())
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<(), Unsupported> {
        self.require_window()?;
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11 {
            x11.set_fullscreen(fullscreen);
            return Ok(());
        }
        #[cfg(windows)]
        self.windowed.set_fullscreen(fullscreen, self.inbox.borrow().size);
        #[cfg(not(windows))]
        window::set_fullscreen(fullscreen);
        Ok(())
    }

    fn lock_pointer(&mut self, locked: bool) -> Result<(), Unsupported> {
        self.require_window()?;
        // Windows counts how often the pointer was hidden.
        if replace(&mut self.inbox.borrow_mut().is_pointer_locked, locked) != locked {
            window::show_mouse(!locked);
        }
        self.update_grab();
        Ok(())
    }

    #[cfg(feature = "gamepad")]
    fn rumble(&mut self, pad: PadId, rumble: Rumble) -> Result<(), Unsupported> {
        self.pads
            .as_mut()
            .and_then(|pads| pads.rumble(pad, rumble))
            .ok_or(Unsupported("rumble on this pad"))
    }

    #[cfg(not(feature = "gamepad"))]
    fn rumble(&mut self, _: PadId, _: Rumble) -> Result<(), Unsupported> {
        Err(Unsupported("rumble without the `gamepad` feature"))
    }

    fn host(&self) -> Result<HostKind, Unsupported> {
        Ok(HostKind::Installed)
    }
}
