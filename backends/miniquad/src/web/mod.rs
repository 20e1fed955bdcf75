//! A browser's page as the window.
//!
//! miniquad supplies GL and calls each frame. All else comes from the scripts in `web/`, which
//! `warpweft pack web` puts beside the wasm.

mod bridge;
mod network;
mod platform;
mod storage;
mod workers;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use miniquad::EventHandler;
use miniquad::conf::{self, Conf, WebGLVersion};
use warpweft_backend_api::{
    App, BackendError, Devices, Next, Platform, PlatformEvent, Severity, Start, WindowOptions,
};

use crate::gl::{Context, GlGpu};
use platform::{Page, PagePlatform};
use storage::WebStorage;

thread_local! {
    /// miniquad keeps its window in a static that can be set once.
    static STARTED: Cell<bool> = const { Cell::new(false) };
}

/// The page has made sure of WebGL2 before it loads the wasm.
pub(crate) struct Display;

impl Display {
    pub(crate) fn find() -> Result<Self, BackendError> {
        bridge::report_panics();
        if STARTED.get() { Err(crate::already_started()) } else { Ok(Self) }
    }
}

/// A program that asks is likely to panic at a wrong answer, so the page hears of panics from here on.
pub(crate) fn query() -> Vec<(String, String)> {
    if !STARTED.get() {
        bridge::report_panics();
    }
    bridge::call("query", ()).unwrap_or_default()
}

pub(crate) fn run(_: Display, options: &WindowOptions, start: Start) -> Result<(), BackendError> {
    if STARTED.replace(true) {
        return Err(crate::already_started());
    }
    let platform = conf::Platform { webgl_version: WebGLVersion::WebGL2, ..Default::default() };
    let options = options.clone();
    miniquad::start(Conf { high_dpi: true, platform, ..Conf::default() }, move || {
        // miniquad has just set a hook of its own, which leaves the message out.
        bridge::report_panics();
        Box::new(Handler(Game::open(&options, start).map_err(log_failure).ok()))
    });
    Ok(())
}

/// Nobody is there to return it to, and the page shows the last error of a game that quits.
fn log_failure(error: BackendError) {
    platform::log(Severity::Error, &error.to_string());
    bridge::tell("quit", ());
}

/// `None` once the game has quit.
struct Handler(Option<Game>);

impl EventHandler for Handler {
    fn update(&mut self) {}

    fn draw(&mut self) {
        match self.0.as_mut().map(Game::frame) {
            Some(Ok(true)) | None => {}
            Some(outcome) => {
                self.0 = None;
                outcome.map_or_else(log_failure, |_| bridge::tell("quit", ()));
            }
        }
    }
}

struct Game {
    app: App,
    not_before: Duration,
    page: Rc<RefCell<Page>>,
    gpu: GlGpu,
    storage: Arc<WebStorage>,
}

impl Game {
    fn open(options: &WindowOptions, start: Start) -> Result<Self, BackendError> {
        let storage = Arc::new(WebStorage::new(&options.id)?);
        let page = Rc::new(RefCell::new(Page::open(options)?));
        let (gpu, mut platform) = (GlGpu::new(WebGl)?, PagePlatform(page.clone()));
        if options.fullscreen {
            _ = platform.set_fullscreen(true);
        }
        let mut devices = Devices::new(platform, gpu.clone())
            .with_network(network::WebNetwork)
            .with_workers(workers::WebWorkers);
        devices.storage = storage.clone();
        Ok(Self { app: start(devices), not_before: Duration::ZERO, page, gpu, storage })
    }

    /// Returns whether the game goes on.
    fn frame(&mut self) -> Result<bool, BackendError> {
        let events: Vec<PlatformEvent> = bridge::call("events", ()).unwrap_or_default();
        if events.contains(&PlatformEvent::ContextLost) {
            self.gpu.start_afresh()?;
        }
        self.page.borrow_mut().take_in(&events);
        self.storage.deliver();
        // A page that is being hidden may get no later frame.
        if bridge::now() >= self.not_before || events.contains(&PlatformEvent::Hidden) {
            match (self.app)() {
                Next::Frame { not_before } => self.not_before = not_before,
                Next::Quit => return Ok(false),
            }
        }
        self.gpu.present(self.page.borrow().size);
        Ok(true)
    }
}

struct WebGl;

// SAFETY: the page has one context, which is always current. While it is lost, calls do nothing.
unsafe impl Context for WebGl {
    fn enter(&mut self) -> Result<(), String> {
        Ok(())
    }
}
