//! A connection of our own to the X server, which reads the input of miniquad's window.
//!
//! On X11 miniquad names keys by the layout and drops those that are not Latin, reports a move of a locked
//! mouse three times, takes a loss of focus for minimising, knows three buttons, and throws waiting input
//! away when it reads the clipboard.

mod clipboard;
mod input;
mod keys;

use std::ffi::CStr;
use std::ptr::null;

pub(super) use input::Input;
use libloading::Library;
use warpweft_backend_api::BackendError;
use x11_dl::glx::Glx;
use x11_dl::xinput2::XInput2;
use x11_dl::xlib::{Display, Xlib};

pub(super) struct Connection {
    display: *mut Display,
    xlib: Xlib,
    xinput: XInput2,
    glx: Glx,
    keysym_to_utf32: unsafe extern "C" fn(u32) -> u32,
    _xkbcommon: Library,
}

impl Connection {
    /// Also finds out, with no panic, whether miniquad will be able to open a window.
    pub(super) fn open() -> Result<Self, BackendError> {
        let name = std::env::var_os("DISPLAY").filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| {
            BackendError::NoDisplay("DISPLAY is not set, and Wayland is not running".into())
        })?;
        let missing = |error: &dyn std::error::Error| {
            BackendError::NoDisplay(format!("X11 did not load: {error}"))
        };
        let xlib = Xlib::open().map_err(|error| missing(&error))?;
        let xinput = XInput2::open().map_err(|error| missing(&error))?;
        let glx = Glx::open().map_err(|error| BackendError::NoGpu(error.to_string()))?;

        // SAFETY: the symbol has the field's signature, and its library is kept. A null name means DISPLAY.
        let connection = unsafe {
            let xkbcommon = Library::new("libxkbcommon.so.0").map_err(|error| missing(&error))?;
            let keysym_to_utf32 =
                *xkbcommon.get(b"xkb_keysym_to_utf32\0").map_err(|error| missing(&error))?;
            // miniquad calls this too, but it must come before any other call.
            (xlib.XInitThreads)();
            let display = (xlib.XOpenDisplay)(null());
            if display.is_null() {
                return Err(BackendError::NoDisplay(format!(
                    "the X server {name:?} did not answer"
                )));
            }
            Self { display, xlib, xinput, glx, keysym_to_utf32, _xkbcommon: xkbcommon }
        };
        if !connection.has_gl() {
            return Err(BackendError::NoGpu(format!("the X server {name:?} offers no OpenGL")));
        }
        Ok(connection)
    }

    /// The ratio that desktops publish as `Xft.dpi`.
    pub(super) fn pixel_ratio(&self) -> f32 {
        // SAFETY: the display is open, and Xlib returns null or a string that it keeps.
        let dpi = unsafe {
            let text = (self.xlib.XGetDefault)(self.display, c"Xft".as_ptr(), c"dpi".as_ptr());
            (!text.is_null()).then(|| CStr::from_ptr(text))
        };
        let dpi = dpi.and_then(|text| text.to_str().ok()?.trim().parse::<f32>().ok());
        super::inbox::usable(dpi.unwrap_or(96.0) / 96.0)
    }

    fn has_gl(&self) -> bool {
        let mut count = 0;
        // SAFETY: the display is open, and the list is ours to free.
        unsafe {
            let configs = (self.glx.glXGetFBConfigs)(
                self.display,
                (self.xlib.XDefaultScreen)(self.display),
                &mut count,
            );
            if !configs.is_null() {
                (self.xlib.XFree)(configs.cast());
            }
        }
        count > 0
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the display is open and is not used again, and the libraries are still loaded.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
