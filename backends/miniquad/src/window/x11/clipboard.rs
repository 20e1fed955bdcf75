//! Offering copied text to other programs.
//!
//! miniquad refuses to list the formats that it has, and many programs paste nothing without that list.

use std::ffi::c_int;

use x11_dl::xlib::{self, Atom, Display, Window, XErrorEvent, XSelectionRequestEvent};

use super::Connection;

pub(super) struct Clipboard {
    /// What this program copied last.
    text: String,
    selection: Atom,
    targets: Atom,
    utf8: Atom,
}

impl Clipboard {
    pub(super) fn new(Connection { display, xlib, .. }: &Connection) -> Self {
        // SAFETY: the display is open, and the names end in NUL.
        let [selection, targets, utf8] = [c"CLIPBOARD", c"TARGETS", c"UTF8_STRING"]
            .map(|name| unsafe { (xlib.XInternAtom)(*display, name.as_ptr(), 0) });
        Self { text: String::new(), selection, targets, utf8 }
    }

    pub(super) fn set(&mut self, x: &Connection, window: Window, text: &str) {
        text.clone_into(&mut self.text);
        // SAFETY: the display is open, and there are no other pointers.
        unsafe {
            (x.xlib.XSetSelectionOwner)(x.display, self.selection, window, xlib::CurrentTime);
            (x.xlib.XSync)(x.display, 0);
        }
    }

    /// The text, unless another program has copied something since.
    pub(super) fn own_text(&self, x: &Connection, window: Window) -> Option<&str> {
        // SAFETY: the display is open, and there are no other pointers.
        let owner = unsafe { (x.xlib.XGetSelectionOwner)(x.display, self.selection) };
        (owner == window).then_some(&self.text)
    }

    pub(super) fn answer(&self, x: &Connection, request: &XSelectionRequestEvent) {
        let &XSelectionRequestEvent { requestor, selection, target, property, time, .. } = request;
        let formats = [self.targets, self.utf8];
        let answer = match target {
            _ if target == self.targets => Some((xlib::XA_ATOM, 32, formats.as_ptr().cast(), 2)),
            _ if target == self.utf8 => {
                self.text.len().try_into().ok().map(|bytes| (target, 8, self.text.as_ptr(), bytes))
            }
            _ => None,
        };
        let notice = xlib::XSelectionEvent {
            type_: xlib::SelectionNotify,
            serial: 0,
            send_event: 1,
            display: x.display,
            requestor,
            selection,
            target,
            property: answer.map_or(0, |_| property),
            time,
        };
        let Connection { display, xlib, .. } = x;
        // SAFETY: the display is open, and `data` holds `count` items. Xlib takes 32 bits as a `long`.
        unsafe {
            // The other program may have gone, and Xlib's own handler would end this one for it.
            let usual = (xlib.XSetErrorHandler)(Some(ignore));
            if let Some((kind, bits, data, count)) = answer {
                let mode = xlib::PropModeReplace;
                (xlib.XChangeProperty)(
                    *display, requestor, property, kind, bits, mode, data, count,
                );
            }
            (xlib.XSendEvent)(*display, requestor, 0, 0, &mut notice.into());
            (xlib.XSync)(*display, 0);
            (xlib.XSetErrorHandler)(usual);
        }
    }
}

extern "C" fn ignore(_: *mut Display, _: *mut XErrorEvent) -> c_int {
    0
}
