//! Opens the window.

mod handler;
mod input;
mod keys;
mod platform;
mod state;

use std::cell::RefCell;
use std::panic;

use handler::Handler;
use warpweft_backend_api::{BackendError, Start, WindowOptions};
use winit::dpi::LogicalSize;
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::window::{Fullscreen, Icon, WindowAttributes};

use crate::gpu;

const MAX_SIDE: u32 = 16_384;

thread_local! {
    /// winit gives a process one try at an event loop, so the outcome is kept until a game runs.
    static EVENT_LOOP: RefCell<Result<EventLoop<()>, BackendError>> = RefCell::new(connect());
}

/// Somewhere to open a window, and something to draw in it with.
pub(crate) struct Display(wgpu::Instance);

impl Display {
    pub(crate) fn find() -> Result<Self, BackendError> {
        EVENT_LOOP.with_borrow(|found| found.as_ref().map(drop).map_err(Clone::clone))?;
        let instance = gpu::instance();
        gpu::adapter(&instance, None).map_err(BackendError::NoGpu)?;
        Ok(Self(instance))
    }

    pub(crate) fn run(self, options: &WindowOptions, start: Start) -> Result<(), BackendError> {
        let (attributes, storage) = (attributes(options)?, crate::storage(&options.id)?);
        let event_loop = EVENT_LOOP.replace(Err(already_started()))?;
        let plan =
            handler::Plan { attributes, vsync: options.vsync, instance: self.0, storage, start };
        let mut handler = Handler::Waiting(Box::new(plan));
        let ended = event_loop.run_app(&mut handler);
        match handler {
            Handler::Failed(error) => Err(error),
            _ => ended.map_err(no_display),
        }
    }
}

fn connect() -> Result<EventLoop<()>, BackendError> {
    let build = || {
        let mut builder = EventLoop::builder();
        #[cfg(target_os = "linux")]
        winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
        #[cfg(windows)]
        winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
        builder.build()
    };
    // winit panics at a missing library or X extension, and on macOS off the main thread.
    match panic::catch_unwind(build) {
        Ok(Err(EventLoopError::RecreationAttempt)) => Err(already_started()),
        Ok(built) => built.map_err(no_display),
        Err(panic) => {
            let cause = panic.downcast_ref().map(String::as_str).or(panic.downcast_ref().copied());
            Err(no_display(cause.unwrap_or("winit could not start")))
        }
    }
}

fn attributes(options: &WindowOptions) -> Result<WindowAttributes, BackendError> {
    crate::check_size("a window", options.size, MAX_SIDE)?;
    let icon = options.icon.as_ref().map(|icon| {
        let [width, height] = icon.size();
        Icon::from_rgba(icon.rgba().into(), width, height)
            .map_err(|error| BackendError::InvalidOption(format!("the icon: {error}")))
    });
    let attributes = WindowAttributes::default()
        // winit panics at a NUL.
        .with_title(options.title.replace('\0', " "))
        .with_inner_size(LogicalSize::<u32>::from(options.size))
        .with_resizable(options.resizable)
        .with_fullscreen(fullscreen(options.fullscreen))
        .with_window_icon(icon.transpose()?);
    // Desktops group windows by this.
    #[cfg(target_os = "linux")]
    let attributes = {
        let class = options.id.replace('\0', " ");
        winit::platform::x11::WindowAttributesExtX11::with_name(attributes, &class, &class)
    };
    Ok(attributes)
}

fn fullscreen(is_on: bool) -> Option<Fullscreen> {
    is_on.then_some(Fullscreen::Borderless(None))
}

fn already_started() -> BackendError {
    BackendError::AlreadyStarted("winit's event loop".into())
}

/// winit puts its own file and line before a system's error, and they mean nothing to a player.
fn no_display(error: impl ToString) -> BackendError {
    let message = error.to_string();
    let cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    BackendError::NoDisplay(
        cause.map_or(&*message, |(_, cause)| cause).trim_end_matches('.').into(),
    )
}
