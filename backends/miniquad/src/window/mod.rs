//! Opens a desktop's window.

mod conf;
mod handler;
mod inbox;
mod keys;
mod platform;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use handler::Handler;
use warpweft_backend_api::{BackendError, FolderStorage, Start, Storage, WindowOptions};

use crate::already_started;
use crate::gl::take_turn;

/// miniquad keeps its window in a static that can be set once.
static STARTED: AtomicBool = AtomicBool::new(false);

/// Somewhere to open a window.
pub(crate) struct Display {
    /// `None` under Wayland.
    #[cfg(target_os = "linux")]
    x11: Option<x11::Connection>,
}

impl Display {
    pub(crate) fn find() -> Result<Self, BackendError> {
        if STARTED.load(Ordering::Relaxed) {
            return Err(already_started());
        }
        Ok(Self {
            // X11 comes first, even through XWayland, because there keys can be known by their place.
            #[cfg(target_os = "linux")]
            x11: match x11::Connection::open() {
                Ok(connection) => Some(connection),
                Err(_) if has_wayland() => None,
                Err(error) => return Err(error),
            },
        })
    }
}

pub(crate) fn run(
    display: Display,
    options: &WindowOptions,
    start: Start,
) -> Result<(), BackendError> {
    let (conf, storage) = (conf::from_options(options, &display)?, storage(&options.id)?);
    if STARTED.swap(true, Ordering::Relaxed) {
        return Err(already_started());
    }

    // `None` until miniquad has a window and a context.
    let opened = Rc::new(Cell::new(None));
    let (report, options) = (opened.clone(), options.clone());
    // miniquad loads GL's functions before it calls back.
    let turn = take_turn();
    let open = move || -> Box<dyn miniquad::EventHandler> {
        drop(turn);
        report.set(Some(Ok(())));
        match Handler::new(display, &options, storage, start) {
            Ok(handler) => Box::new(handler),
            Err(error) => {
                report.set(Some(Err(error)));
                miniquad::window::order_quit();
                Box::new(Failed)
            }
        }
    };
    let ended = panic::catch_unwind(AssertUnwindSafe(|| miniquad::start(conf, open)));
    match (ended, opened.take()) {
        (Ok(()), opened) => opened.unwrap_or(Ok(())),
        (Err(game_panic), Some(_)) => panic::resume_unwind(game_panic),
        // miniquad panics at whatever `Display::find` could not foresee.
        (Err(panic), None) => {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            Err(BackendError::NoGpu(cause.unwrap_or("miniquad could not open a window").into()))
        }
    }
}

/// Stands in for the game until miniquad sees that it should quit.
struct Failed;

impl miniquad::EventHandler for Failed {
    fn update(&mut self) {}

    fn draw(&mut self) {}
}

pub(crate) fn storage(id: &str) -> Result<Arc<dyn Storage>, BackendError> {
    Ok(Arc::new(FolderStorage::for_game(id).map_err(crate::invalid_id)?))
}

#[cfg(target_os = "linux")]
fn has_wayland() -> bool {
    use std::env::var_os;

    let name = var_os("WAYLAND_DISPLAY").unwrap_or_else(|| "wayland-0".into());
    let socket = std::path::Path::new(&var_os("XDG_RUNTIME_DIR").unwrap_or_default()).join(name);
    socket.is_absolute() && std::os::unix::net::UnixStream::connect(socket).is_ok()
}
