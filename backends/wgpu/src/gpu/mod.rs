//! Draws with wgpu, whose conventions are ours: nothing is flipped or converted.

mod blit;
mod buffer;
mod device;
mod encoder;
mod pipeline;
mod renderer;
mod shader;
mod surface;
mod table;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod texture;
mod uniforms;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use device::{adapter, instance};
use renderer::Renderer;
use surface::Surface;
use warpweft_backend_api::{
    BackendError, Capabilities, Command, Gpu, GpuError, PlatformEvent, Target,
};
use winit::window::Window;

/// Where the screen is shown.
pub(crate) enum Output {
    Offscreen,
    Window { window: Arc<Window>, vsync: bool },
    Closed,
}

/// The game's `Gpu`. The platform keeps a clone to mend it, and a window one to show the screen.
#[derive(Clone)]
pub(crate) struct SharedGpu(Rc<RefCell<State>>);

struct State {
    /// Or why there is none.
    session: Result<Session, String>,
    /// Those of the first device, since the game has been told them.
    capabilities: Capabilities,
    /// A failure to show the screen, which the next frame reports.
    unreported: Option<GpuError>,
    output: Output,
    instance: wgpu::Instance,
}

/// All that is lost with a device.
struct Session {
    surface: Option<Surface>,
    renderer: Renderer,
}

impl SharedGpu {
    pub(crate) fn open(instance: wgpu::Instance, output: Output) -> Result<Self, BackendError> {
        let session = Session::open(&instance, &output).map_err(BackendError::NoGpu)?;
        let capabilities = session.renderer.device.capabilities();
        let state =
            State { session: Ok(session), capabilities, unreported: None, output, instance };
        Ok(Self(Rc::new(RefCell::new(state))))
    }

    /// Replaces a lost device, and returns the event that tells the game.
    pub(crate) fn recover(&self) -> Option<PlatformEvent> {
        let state = &mut *self.0.borrow_mut();
        if matches!(state.output, Output::Closed) || state.session().is_ok() {
            return None;
        }
        state.session = Session::open(&state.instance, &state.output);
        state.session.is_ok().then_some(PlatformEvent::ContextLost)
    }

    /// Copies the screen to a window of this size, and says whether the system took it.
    pub(crate) fn present(&self, size: [u32; 2]) -> bool {
        let state = &mut *self.0.borrow_mut();
        let Ok(Session { surface: Some(surface), renderer }) = state.session() else {
            return false;
        };
        surface.present(renderer, size).unwrap_or_else(|error| {
            state.unreported = Some(error);
            false
        })
    }

    /// Lets go of the window, since a game may keep its devices for longer.
    pub(crate) fn close(&self) {
        let state = &mut *self.0.borrow_mut();
        (state.session, state.output) = (Err("the window has closed".into()), Output::Closed);
    }
}

impl State {
    /// Ends the session if its device has been lost, which also frees the window for a new surface.
    fn session(&mut self) -> Result<&mut Session, GpuError> {
        if let Some(cause) = self.session.as_ref().ok().and_then(|it| it.renderer.device.loss()) {
            self.session = Err(format!(
                "the device was lost ({cause}); poll for `PlatformEvent::ContextLost`, and rebuild"
            ));
        }
        self.session.as_mut().map_err(|cause| GpuError::Device(cause.clone()))
    }
}

impl Session {
    fn open(instance: &wgpu::Instance, output: &Output) -> Result<Self, String> {
        let Output::Window { window, vsync } = output else {
            return Ok(Self {
                surface: None,
                renderer: Renderer::open(&adapter(instance, None)?)?,
            });
        };
        let surface = instance.create_surface(window.clone()).map_err(|error| error.to_string())?;
        let adapter = adapter(instance, Some(&surface))?;
        let surface = Surface::new(surface, &adapter, *vsync)?;
        Ok(Self { surface: Some(surface), renderer: Renderer::open(&adapter)? })
    }
}

impl Gpu for SharedGpu {
    fn capabilities(&self) -> Capabilities {
        self.0.borrow().capabilities
    }

    fn execute(&mut self, command: Command<'_>) -> Result<(), GpuError> {
        let state = &mut *self.0.borrow_mut();
        let is_last = matches!(command, Command::EndFrame { .. });
        match state.session() {
            Ok(session) => session.renderer.execute(command)?,
            // Once a frame is enough to say that there is no device.
            Err(error) => return if is_last { Err(error) } else { Ok(()) },
        }
        state.unreported.take_if(|_| is_last).map_or(Ok(()), Err)
    }

    fn read_pixels(
        &mut self,
        source: Target,
        size: [u32; 2],
        pixels: &mut [u8],
    ) -> Result<(), GpuError> {
        self.0.borrow_mut().session()?.renderer.read_pixels(source, size, pixels)
    }
}
