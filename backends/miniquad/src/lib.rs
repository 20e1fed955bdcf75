//! A Warpweft backend on miniquad: a window, a browser's page, or drawing with no display.
//!
//! ```no_run
//! use std::time::Duration;
//! use warpweft_backend_api::{Backend, DrawList, Next, PassDesc, PlatformEvent, Target, WindowOptions};
//! use warpweft_miniquad::Miniquad;
//!
//! let window = WindowOptions::default().with_title("Blue");
//! Box::new(Miniquad::window()?).run(&window, Box::new(|mut devices| {
//!     let (mut list, mut events) = (DrawList::new(devices.gpu.capabilities()), Vec::new());
//!     Box::new(move || {
//!         events.clear();
//!         devices.platform.poll(&mut events);
//!         list.begin_frame(devices.platform.size());
//!         list.begin_pass(PassDesc::new(Target::Screen).with_clear([0.1, 0.2, 0.6, 1.0])).unwrap();
//!         list.submit(&mut *devices.gpu).unwrap();
//!         match events.contains(&PlatformEvent::CloseRequested) {
//!             true => Next::Quit,
//!             false => Next::Frame { not_before: Duration::ZERO },
//!         }
//!     })
//! }))?;
//! # Ok::<(), warpweft_backend_api::BackendError>(())
//! ```
//!
//! The `gamepad` feature adds gamepads and rumble on desktops. On Linux it needs `libudev-dev`.

mod gl;
#[cfg(target_os = "linux")]
mod offscreen;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;

use std::fmt;

use warpweft_backend_api::{Backend, BackendError, Devices, Start, StorageError, WindowOptions};
#[cfg(target_arch = "wasm32")]
use web as window;

/// A game that never polls must not fill the memory.
const MAX_WAITING_EVENTS: usize = 1 << 16;

/// The backend. It draws with OpenGL 3.3, OpenGL ES 3 or WebGL2, and has no sound.
pub struct Miniquad(window::Display);

impl Miniquad {
    /// Finds a display. The window opens when a game is run on the result, which can happen once in a
    /// process.
    pub fn window() -> Result<Self, BackendError> {
        window::Display::find().map(Self)
    }

    /// Devices that draw with no display, on Linux, for a host that owns the loop.
    ///
    /// The screen has this size and can be read back. There is no input. The storage is that of a game with
    /// the default id. A process can have any number of these, except on a thread that runs a window.
    pub fn offscreen(size: [u32; 2]) -> Result<Devices, BackendError> {
        #[cfg(target_os = "linux")]
        return offscreen::open(size);
        #[cfg(not(target_os = "linux"))]
        Err(BackendError::NoGpu(format!(
            "drawing {size:?} pixels with no window needs EGL, on Linux"
        )))
    }

    /// The keys and values after the `?` of the page's address, which is how a link gives a game its
    /// options. Outside a browser there are none.
    pub fn query() -> Vec<(String, String)> {
        #[cfg(target_arch = "wasm32")]
        return web::query();
        #[cfg(not(target_arch = "wasm32"))]
        Vec::new()
    }
}

impl Backend for Miniquad {
    fn run(self: Box<Self>, window: &WindowOptions, start: Start) -> Result<(), BackendError> {
        window::run(self.0, window, start)
    }
}

impl fmt::Debug for Miniquad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Miniquad").finish_non_exhaustive()
    }
}

fn already_started() -> BackendError {
    BackendError::AlreadyStarted("miniquad's window".into())
}

fn invalid_id(error: StorageError) -> BackendError {
    BackendError::InvalidOption(format!("the game's id {error}"))
}
