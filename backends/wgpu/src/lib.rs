//! A Warpweft backend on wgpu and winit: a window, or drawing with no display. In a browser this
//! crate is empty.
//!
//! ```no_run
//! use warpweft_backend_api::{DrawList, PassDesc, Target};
//! use warpweft_wgpu::Wgpu;
//!
//! let mut devices = Wgpu::offscreen([64, 64])?;
//! let mut list = DrawList::new(devices.gpu.capabilities());
//! list.begin_frame(devices.platform.size());
//! list.begin_pass(PassDesc::new(Target::Screen).with_clear([0.0, 0.0, 1.0, 1.0]))?;
//! list.submit(&mut *devices.gpu)?;
//!
//! let picture = list.read_pixels(&mut *devices.gpu, Target::Screen)?;
//! assert_eq!(picture.get(0, 0), Some([0, 0, 255, 255]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `gamepad` feature adds gamepads and rumble. On Linux it needs `libudev-dev`.

#![cfg(not(target_arch = "wasm32"))]
#![forbid(unsafe_code)]

mod gpu;
mod offscreen;
mod window;

use std::fmt;

use warpweft_backend_api::{Backend, BackendError, Devices, FolderStorage, Start, WindowOptions};

/// The backend. It draws with Vulkan, Metal or DirectX 12, and has no sound.
pub struct Wgpu(window::Display);

impl Wgpu {
    /// Finds a display and a graphics adapter. The window opens when a game is run on the result, which
    /// can happen once in a process, and on this thread. On macOS that must be the main one.
    pub fn window() -> Result<Self, BackendError> {
        window::Display::find().map(Self)
    }

    /// Devices that draw with no display, for a host that owns the loop.
    ///
    /// The screen has this size and can be read back. There is no input. The storage is that of a game with
    /// the default id. A process can have any number of these.
    pub fn offscreen(size: [u32; 2]) -> Result<Devices, BackendError> {
        offscreen::open(size)
    }
}

impl Backend for Wgpu {
    fn run(self: Box<Self>, window: &WindowOptions, start: Start) -> Result<(), BackendError> {
        self.0.run(window, start)
    }
}

impl fmt::Debug for Wgpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Wgpu").finish_non_exhaustive()
    }
}

fn storage(id: &str) -> Result<FolderStorage, BackendError> {
    FolderStorage::for_game(id)
        .map_err(|error| BackendError::InvalidOption(format!("the game's id {error}")))
}

fn check_size(thing: &str, size: [u32; 2], most: u32) -> Result<(), BackendError> {
    if size.iter().all(|side| (1..=most).contains(side)) {
        return Ok(());
    }
    Err(BackendError::InvalidOption(format!(
        "{thing} of the size {size:?}; give each side 1 to {most} pixels"
    )))
}
