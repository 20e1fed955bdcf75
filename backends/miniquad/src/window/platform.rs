//! What a game can ask of the window.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use miniquad::window;
use warpweft_backend_api::{Host, PadId, Platform, PlatformEvent, Rumble, Unsupported};

use super::Display;
use super::inbox::Inbox;

pub(super) struct WindowPlatform {
    inbox: Rc<RefCell<Inbox>>,
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::Input>,
    #[cfg(feature = "gamepad")]
    pads: Option<warpweft_gilrs::Pads>,
}

impl WindowPlatform {
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub(super) fn new(display: Display, inbox: Rc<RefCell<Inbox>>) -> Self {
        Self {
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
}

impl Platform for WindowPlatform {
    fn poll(&mut self, events: &mut Vec<PlatformEvent>) {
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
        self.require_window().map(|()| window::clipboard_get())
    }

    fn set_clipboard(&mut self, text: &str) -> Result<(), Unsupported> {
        self.require_window().map(|()| window::clipboard_set(text))
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<(), Unsupported> {
        self.require_window()?;
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11 {
            x11.set_fullscreen(fullscreen);
            return Ok(());
        }
        window::set_fullscreen(fullscreen);
        Ok(())
    }

    fn lock_pointer(&mut self, locked: bool) -> Result<(), Unsupported> {
        self.require_window()?;
        // Windows counts how often the pointer was hidden.
        if std::mem::replace(&mut self.inbox.borrow_mut().is_pointer_locked, locked) != locked {
            window::show_mouse(!locked);
            if !self.reads_own_input() {
                window::set_cursor_grab(locked);
            }
        }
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

    fn host(&self) -> Result<Host, Unsupported> {
        Ok(Host::Installed)
    }
}
