//! Pasting into another program, on X11.

use std::ffi::CStr;
use std::ptr::{null, null_mut};
use std::time::Duration;
use std::{mem, slice, thread};

use warpweft_backend_api::{Backend, Devices, Next, WindowOptions};
use warpweft_miniquad::Miniquad;
use x11_dl::xlib::{self, Atom, XEvent, Xlib};

use crate::shared::desktop::on_server;

/// Asks for the clipboard in a format, and gives the text, or the names in a list of formats.
fn paste(format: &CStr) -> Option<String> {
    let x = Xlib::open().unwrap();
    // SAFETY: the display is open until the end, the names end in NUL, an event may be all zeros, and a
    // property holds `count` bytes or atoms.
    unsafe {
        let display = (x.XOpenDisplay)(null());
        let root = (x.XDefaultRootWindow)(display);
        let window = (x.XCreateSimpleWindow)(display, root, 0, 0, 1, 1, 0, 0, 0);
        let [clipboard, format] =
            [c"CLIPBOARD", format].map(|name| (x.XInternAtom)(display, name.as_ptr(), 0));
        // The first request comes from a window that has gone.
        let gone = (x.XCreateSimpleWindow)(display, root, 0, 0, 1, 1, 0, 0, 0);
        (x.XConvertSelection)(display, clipboard, format, format, gone, xlib::CurrentTime);
        (x.XDestroyWindow)(display, gone);
        (x.XConvertSelection)(display, clipboard, format, format, window, xlib::CurrentTime);
        let mut event: XEvent = mem::zeroed();
        while event.type_ != xlib::SelectionNotify || event.selection.requestor != window {
            (x.XNextEvent)(display, &mut event);
        }
        let pasted = (event.selection.property != 0).then(|| {
            let (mut kind, mut count, mut data) = (0, 0, null_mut());
            (x.XGetWindowProperty)(
                display, window, format, 0, 1000, 0, 0, &mut kind, &mut 0, &mut count, &mut 0,
                &mut data,
            );
            if kind != xlib::XA_ATOM {
                return String::from_utf8_lossy(slice::from_raw_parts(data, count as usize)).into();
            }
            let name =
                |&atom: &Atom| CStr::from_ptr((x.XGetAtomName)(display, atom)).to_string_lossy();
            Vec::from_iter(slice::from_raw_parts(data.cast(), count as usize).iter().map(name))
                .join(" ")
        });
        (x.XCloseDisplay)(display);
        pasted
    }
}

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn another_program_can_list_the_formats_and_paste() {
    on_server(&[], || {
        let start = Box::new(|mut devices: Devices| {
            devices.platform.set_clipboard("Wärp 織").unwrap();
            let mut other =
                Some(thread::spawn(|| [c"TARGETS", c"UTF8_STRING", c"image/png"].map(paste)));
            Box::new(move || {
                devices.platform.poll(&mut Vec::new());
                let Some(other) = other.take_if(|other| other.is_finished()) else {
                    return Next::Frame { not_before: Duration::ZERO };
                };
                let wanted = [Some("TARGETS UTF8_STRING".into()), Some("Wärp 織".into()), None];
                assert_eq!(other.join().unwrap(), wanted);
                Next::Quit
            }) as _
        });
        let options = WindowOptions::default().with_size([32, 32]);
        Box::new(Miniquad::window().unwrap()).run(&options, start).unwrap();
    });
}
