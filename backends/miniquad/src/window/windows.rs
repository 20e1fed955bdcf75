//! What miniquad's window needs mended on Windows.

use std::ffi::c_void;

use miniquad::window;
use warpweft_backend_api::WindowOptions;

use super::conf::physical;

#[link(name = "opengl32")]
unsafe extern "system" {
    fn wglGetCurrentDC() -> *mut c_void;
}

#[link(name = "user32")]
unsafe extern "system" {
    fn WindowFromDC(context: *mut c_void) -> *mut c_void;
}

#[link(name = "shell32")]
unsafe extern "system" {
    fn DragAcceptFiles(window: *mut c_void, accepts: i32);
}

/// miniquad reads whatever is dropped on the window, and ends the process if it cannot, as with a folder.
pub(super) fn refuse_drops() {
    // SAFETY: these take only handles, which Windows checks.
    unsafe { DragAcceptFiles(WindowFromDC(wglGetCurrentDC()), 0) };
}

/// The size to have when not filling the screen. miniquad leaves a window as large as the screen.
pub(super) struct Windowed {
    size: [u32; 2],
    is_fullscreen: bool,
}

impl Windowed {
    /// Windows tells the ratio only once there is a window, so this is when it gets its size.
    pub(super) fn new(options: &WindowOptions, pixel_ratio: f32) -> Self {
        let size = physical(options.size, pixel_ratio);
        if !options.fullscreen && size != options.size {
            window::set_window_size(size[0], size[1]);
        }
        Self { size, is_fullscreen: options.fullscreen }
    }

    pub(super) fn set_fullscreen(&mut self, fullscreen: bool, present_size: [u32; 2]) {
        if std::mem::replace(&mut self.is_fullscreen, fullscreen) == fullscreen {
            return;
        }
        window::set_fullscreen(fullscreen);
        if fullscreen {
            self.size = present_size;
        } else {
            window::set_window_size(self.size[0], self.size[1]);
        }
    }
}
