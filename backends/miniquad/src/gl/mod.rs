//! Draws with GL, through the functions that miniquad loads.
//!
//! miniquad's own renderer is passed over: it ties the depth test to depth writes, resolves only one
//! target, has no offsets into buffers, and overruns slices.
//!
//! Everything in the modules below takes a [`Current`], the proof that GL may be called. Their `unsafe`
//! blocks rely on that, and their comments account for the pointers.

mod buffer;
mod context;
mod framebuffer;
mod pipeline;
mod program;
mod renderer;
mod table;
mod texture;
mod turn;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use context::Context;
use context::Current;
use renderer::Renderer;
pub(crate) use turn::take_turn;
use warpweft_backend_api::{BackendError, Capabilities, Command, Gpu, GpuError, Target};

/// A renderer and its context. A window keeps a clone, to show the screen.
#[derive(Clone)]
pub(crate) struct GlGpu(Rc<RefCell<(Box<dyn Context>, Renderer)>>);

impl GlGpu {
    pub(crate) fn new(mut context: impl Context + 'static) -> Result<Self, BackendError> {
        let turn = take_turn();
        let renderer = Current::enter(&mut context).and_then(Renderer::new);
        context.leave();
        // Dropping a context takes a turn of its own.
        drop(turn);
        Ok(Self(Rc::new(RefCell::new((Box::new(context), renderer.map_err(BackendError::NoGpu)?)))))
    }

    /// Forgets all that was made in a context which has been lost and restored.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn start_afresh(&self) -> Result<(), BackendError> {
        let (context, renderer) = &mut *self.0.borrow_mut();
        let fresh = Current::enter(&mut **context).and_then(Renderer::new);
        fresh.map(|fresh| *renderer = fresh).map_err(BackendError::NoGpu)
    }

    /// Copies the screen to the window. If the game has dropped its `Gpu`, it draws there by itself.
    pub(crate) fn present(&self, window_size: [u32; 2]) {
        let (_turn, (context, renderer)) = (take_turn(), &mut *self.0.borrow_mut());
        if Rc::strong_count(&self.0) > 1
            && let Ok(gl) = Current::enter(&mut **context)
        {
            renderer.present(gl, window_size);
        }
    }

    fn run(
        &self,
        is_last: bool,
        work: impl FnOnce(Current<'_>, &mut Renderer) -> Result<(), GpuError>,
    ) -> Result<(), GpuError> {
        let (_turn, (context, renderer)) = (take_turn(), &mut *self.0.borrow_mut());
        let outcome = work(Current::enter(&mut **context).map_err(GpuError::Device)?, renderer);
        if is_last {
            context.leave();
        }
        outcome
    }
}

impl Gpu for GlGpu {
    fn capabilities(&self) -> Capabilities {
        self.0.borrow().1.capabilities
    }

    fn execute(&mut self, command: Command<'_>) -> Result<(), GpuError> {
        self.run(matches!(command, Command::EndFrame { .. }), |gl, renderer| {
            renderer.execute(gl, command)
        })
    }

    fn read_pixels(
        &mut self,
        source: Target,
        size: [u32; 2],
        pixels: &mut [u8],
    ) -> Result<(), GpuError> {
        self.run(true, |gl, renderer| renderer.read_pixels(gl, source, size, pixels))
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use warpweft_backend_api::{Dialect, conformance};

    use super::GlGpu;
    use crate::offscreen::EglContext;

    #[test]
    #[ignore = "needs EGL and Mesa, which also compiles GLSL ES"]
    fn shaders_in_the_webgl_dialect_pass_the_suite() {
        let mut gpu = GlGpu::new(EglContext::new().unwrap()).unwrap();
        gpu.0.borrow_mut().1.dialect = Dialect::WebGl2;
        conformance::check_gpu(&mut gpu).assert_passed();
    }
}
