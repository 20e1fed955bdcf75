//! What a game can ask of the window.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use arboard::Clipboard;
use warpweft_backend_api::{HostKind, PadId, Platform, PlatformEvent, Rumble, Unsupported};
use winit::window::Window;

use super::state::WindowState;
use crate::gpu::SharedGpu;

pub(super) struct WindowPlatform {
    state: Rc<RefCell<WindowState>>,
    gpu: SharedGpu,
    /// Opened at its first use, since on X11 it is a connection and a thread.
    clipboard: Option<Clipboard>,
    #[cfg(feature = "gamepad")]
    pads: Option<warpweft_gilrs::Pads>,
}

impl WindowPlatform {
    pub(super) fn new(state: Rc<RefCell<WindowState>>, gpu: SharedGpu) -> Self {
        Self {
            #[cfg(feature = "gamepad")]
            pads: warpweft_gilrs::Pads::open(|event| state.borrow_mut().push(event)),
            state,
            gpu,
            clipboard: None,
        }
    }

    fn window(&self) -> Result<Arc<Window>, Unsupported> {
        self.state
            .borrow()
            .window
            .clone()
            .ok_or(Unsupported("requests to a window that has closed"))
    }

    fn open_clipboard(&mut self) -> Result<&mut Clipboard, Unsupported> {
        self.window()?;
        self.clipboard = self.clipboard.take().or_else(|| Clipboard::new().ok());
        self.clipboard.as_mut().ok_or(Unsupported("the clipboard"))
    }
}

impl Platform for WindowPlatform {
    fn poll(&mut self, events: &mut Vec<PlatformEvent>) {
        events.append(&mut self.state.borrow_mut().events);
        #[cfg(feature = "gamepad")]
        if let Some(pads) = &mut self.pads {
            pads.poll(|event| events.push(event));
        }
        events.extend(self.gpu.recover());
    }

    fn now(&self) -> Duration {
        self.state.borrow().now()
    }

    fn size(&self) -> [u32; 2] {
        self.state.borrow().size
    }

    fn pixel_ratio(&self) -> f32 {
        self.state.borrow().pixel_ratio
    }

    fn clipboard(&mut self) -> Result<Option<String>, Unsupported> {
        Ok(self.open_clipboard()?.get_text().ok())
    }

    fn set_clipboard(&mut self, text: &str) -> Result<(), Unsupported> {
        self.open_clipboard()?.set_text(text).map_err(|_| Unsupported("the clipboard just now"))
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<(), Unsupported> {
        self.window().map(|window| window.set_fullscreen(super::fullscreen(fullscreen)))
    }

    fn lock_pointer(&mut self, locked: bool) -> Result<(), Unsupported> {
        self.window().map(|_| self.state.borrow_mut().lock_pointer(locked))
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
