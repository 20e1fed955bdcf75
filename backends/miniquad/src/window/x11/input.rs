//! X11's events, as ours.

use std::ffi::{c_int, c_long, c_uint};
use std::mem;
use std::ptr::null_mut;

use warpweft_backend_api::{MouseButton, PlatformEvent};
use x11_dl::xinput2::{XI_RawMotion, XIAllMasterDevices, XIEventMask, XIRawEvent};
use x11_dl::xlib::{self, Window, XButtonEvent, XEvent, XGenericEventCookie, XKeyEvent};

use super::clipboard::Clipboard;
use super::{Connection, keys};
use crate::window::inbox::Inbox;

const POINTER_EVENTS: c_long =
    xlib::ButtonPressMask | xlib::ButtonReleaseMask | xlib::PointerMotionMask;
const KEY_EVENTS: c_long = xlib::KeyPressMask | xlib::KeyReleaseMask | xlib::FocusChangeMask;
/// What miniquad still needs, for the window's size and the clipboard.
const MINIQUAD_EVENTS: c_long = xlib::StructureNotifyMask | xlib::PropertyChangeMask;

/// Its methods may be called only while the window exists: Xlib ends the process at an unknown window.
pub(in crate::window) struct Input {
    x: Connection,
    window: Window,
    root: Window,
    /// By key code, to tell a repeat from a press.
    held: [bool; 256],
    has_grab: bool,
    clipboard: Clipboard,
}

impl Input {
    /// Moves the input of the window that miniquad has just opened to this connection.
    pub(in crate::window) fn take_over(x: Connection) -> Option<Self> {
        let Connection { display, xlib, glx, xinput, .. } = &x;
        // SAFETY: both displays are open and belong to this thread, and an event may be all zeros.
        let (window, root) = unsafe {
            let theirs = (glx.glXGetCurrentDisplay)();
            if theirs.is_null() {
                return None;
            }
            // miniquad does not give out its window, but the notice that it set the title is still waiting.
            let mut notice: XEvent = mem::zeroed();
            (xlib.XSync)(theirs, 0);
            if (xlib.XCheckTypedEvent)(theirs, xlib::PropertyNotify, &mut notice) == 0 {
                return None;
            }
            let window = notice.property.window;
            // Keys can go to both connections for a moment, so that no change of focus is missed. Buttons
            // can go to only one.
            (xlib.XSelectInput)(*display, window, KEY_EVENTS | xlib::StructureNotifyMask);
            (xlib.XSync)(*display, 0);
            (xlib.XSelectInput)(theirs, window, MINIQUAD_EVENTS);
            (xlib.XSync)(theirs, 0);
            (xlib.XSelectInput)(
                *display,
                window,
                KEY_EVENTS | POINTER_EVENTS | xlib::StructureNotifyMask,
            );
            (xlib.XkbSetDetectableAutoRepeat)(*display, 1, null_mut());

            let root = (xlib.XDefaultRootWindow)(*display);
            if (xinput.XIQueryVersion)(*display, &mut 2, &mut 2) == 0 {
                let mut bits = (1_u32 << XI_RawMotion).to_le_bytes();
                let mut mask = XIEventMask {
                    deviceid: XIAllMasterDevices,
                    mask_len: 4,
                    mask: bits.as_mut_ptr(),
                };
                (xinput.XISelectEvents)(*display, root, &mut mask, 1);
            }
            (xlib.XSync)(*display, 0);
            (window, root)
        };
        let clipboard = Clipboard::new(&x);
        Some(Self { x, window, root, held: [false; 256], has_grab: false, clipboard })
    }

    pub(in crate::window) fn poll(&mut self, inbox: &mut Inbox) {
        // SAFETY: the display is open, an event may be all zeros, and its type says which member is set.
        unsafe {
            for _ in 0..(self.x.xlib.XPending)(self.x.display) {
                let mut event: XEvent = mem::zeroed();
                (self.x.xlib.XNextEvent)(self.x.display, &mut event);
                match event.type_ {
                    xlib::KeyPress | xlib::KeyRelease => self.key(&mut event.key, inbox),
                    xlib::ButtonPress | xlib::ButtonRelease => button(&event.button, inbox),
                    xlib::MotionNotify => {
                        inbox.pointer_moved([event.motion.x as f32, event.motion.y as f32])
                    }
                    xlib::GenericEvent => self.raw_motion(&mut event.generic_event_cookie, inbox),
                    xlib::FocusIn => inbox.focused(true),
                    xlib::FocusOut => {
                        self.held.fill(false);
                        inbox.focused(false);
                    }
                    xlib::MapNotify => inbox.shown(true),
                    xlib::UnmapNotify => {
                        self.has_grab = false;
                        inbox.shown(false);
                    }
                    xlib::SelectionRequest => {
                        self.clipboard.answer(&self.x, &event.selection_request)
                    }
                    xlib::MappingNotify => {
                        _ = (self.x.xlib.XRefreshKeyboardMapping)(&mut event.mapping)
                    }
                    _ => {}
                }
            }
        }
        self.grab(inbox.is_pointer_locked && inbox.is_focused);
    }

    pub(in crate::window) fn copy(&mut self, text: &str) {
        self.clipboard.set(&self.x, self.window, text);
    }

    /// What was copied here, while the clipboard holds it. miniquad would wait for ever for this connection
    /// to hand it over.
    pub(in crate::window) fn copied(&self) -> Option<&str> {
        self.clipboard.own_text(&self.x, self.window)
    }

    /// Asks the window manager. miniquad's way hides the window for a moment, and cannot go back.
    pub(in crate::window) fn set_fullscreen(&self, fullscreen: bool) {
        let Connection { display, xlib, .. } = &self.x;
        // SAFETY: the display is open, the names end in NUL, and a message may be all zeros.
        unsafe {
            let [state, flag] = [c"_NET_WM_STATE", c"_NET_WM_STATE_FULLSCREEN"]
                .map(|name| (xlib.XInternAtom)(*display, name.as_ptr(), 0));
            let mut message = xlib::XClientMessageEvent {
                type_: xlib::ClientMessage,
                window: self.window,
                message_type: state,
                format: 32,
                ..mem::zeroed()
            };
            message.data.as_longs_mut()[..4].copy_from_slice(&[
                fullscreen.into(),
                flag as c_long,
                0,
                1,
            ]);
            let audience = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
            (xlib.XSendEvent)(*display, self.root, 0, audience, &mut message.into());
            (xlib.XFlush)(*display);
        }
    }

    /// A grab fails while another program has one, and is then tried again in the next frame.
    fn grab(&mut self, wanted: bool) {
        let (Connection { display, xlib, .. }, window) = (&self.x, self.window);
        let (events, mode) = (POINTER_EVENTS as c_uint, xlib::GrabModeAsync);
        // SAFETY: the display is open, and there are no other pointers.
        unsafe {
            if wanted && !self.has_grab {
                let status = (xlib.XGrabPointer)(
                    *display,
                    window,
                    0,
                    events,
                    mode,
                    mode,
                    window,
                    0,
                    xlib::CurrentTime,
                );
                self.has_grab = status == xlib::GrabSuccess;
            } else if !wanted && mem::take(&mut self.has_grab) {
                (xlib.XUngrabPointer)(*display, xlib::CurrentTime);
                (xlib.XFlush)(*display);
            }
        }
    }

    fn key(&mut self, event: &mut XKeyEvent, inbox: &mut Inbox) {
        let (code, pressed) = (event.keycode as u8, event.type_ == xlib::KeyPress);
        let repeat = mem::replace(&mut self.held[usize::from(code)], pressed) && pressed;
        if let Some(key) = keys::at(code) {
            inbox.push(PlatformEvent::Key { key, pressed, repeat });
        }
        let is_shortcut = event.state & (xlib::ControlMask | xlib::Mod1Mask | xlib::Mod4Mask) != 0;
        if pressed && !is_shortcut {
            let mut keysym = 0;
            // SAFETY: with a length of zero Xlib writes only the keysym. Any number can be converted.
            let character = unsafe {
                (self.x.xlib.XLookupString)(event, null_mut(), 0, &mut keysym, null_mut());
                (self.x.keysym_to_utf32)(keysym as u32)
            };
            inbox.typed(char::from_u32(character).unwrap_or('\0'));
        }
    }

    fn raw_motion(&self, cookie: &mut XGenericEventCookie, inbox: &mut Inbox) {
        let Connection { display, xlib, .. } = &self.x;
        // SAFETY: raw motion is the one generic event that this connection selects. Its data lasts until it
        // is freed, and holds a value, perhaps unaligned, for each bit that is set in the mask.
        unsafe {
            if cookie.evtype != XI_RawMotion || (xlib.XGetEventData)(*display, cookie) == 0 {
                return;
            }
            let raw = &*cookie.data.cast::<XIRawEvent>();
            let axes = if raw.valuators.mask_len > 0 { *raw.valuators.mask } else { 0 };
            let mut delta = [0.0; 2];
            for (index, axis) in (0..2).filter(|axis| axes & (1 << axis) != 0).enumerate() {
                delta[axis] = raw.raw_values.add(index).read_unaligned() as f32;
            }
            (xlib.XFreeEventData)(*display, cookie);
            inbox.mouse_moved(delta);
        }
    }
}

fn button(event: &XButtonEvent, inbox: &mut Inbox) {
    let (pressed, position) =
        (event.type_ == xlib::ButtonPress, [event.x, event.y].map(|at: c_int| at as f32));
    match event.button {
        1 => inbox.button(MouseButton::Left, pressed, position),
        2 => inbox.button(MouseButton::Middle, pressed, position),
        3 => inbox.button(MouseButton::Right, pressed, position),
        4 if pressed => inbox.push(PlatformEvent::Wheel { delta: [0.0, 1.0] }),
        5 if pressed => inbox.push(PlatformEvent::Wheel { delta: [0.0, -1.0] }),
        6 if pressed => inbox.push(PlatformEvent::Wheel { delta: [-1.0, 0.0] }),
        7 if pressed => inbox.push(PlatformEvent::Wheel { delta: [1.0, 0.0] }),
        8 => inbox.button(MouseButton::Back, pressed, position),
        9 => inbox.button(MouseButton::Forward, pressed, position),
        _ => {}
    }
}
