//! What miniquad's loop calls.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use miniquad::{EventHandler, KeyCode, KeyMods, window};
use warpweft_backend_api::{
    App, BackendError, Devices, MouseButton, Next, PlatformEvent, Start, Storage, TouchPhase,
    WindowOptions,
};

use super::inbox::Inbox;
use super::platform::WindowPlatform;
use super::{Display, keys};
use crate::gl::{Context, GlGpu};

/// The window goes on answering the system while the game waits for a later frame.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// Nothing else paces a window that is not shown.
const HIDDEN_FRAME: Duration = Duration::from_micros(16_667);

/// miniquad passes on each system's own unit and direction.
fn wheel_notch(display: &Display) -> [f32; 2] {
    match display {
        _ if cfg!(windows) => [120.0, 120.0],
        _ if cfg!(target_os = "macos") => [-10.0, 10.0],
        // Wayland scrolls in pixels, and compositors give a notch 10 to 15 of them.
        #[cfg(target_os = "linux")]
        Display { x11: None } => [10.0, 10.0],
        _ => [1.0, 1.0],
    }
}

pub(super) struct Handler {
    /// `None` once it has quit.
    app: Option<App>,
    not_before: Duration,
    inbox: Rc<RefCell<Inbox>>,
    gpu: GlGpu,
    /// Whether the platform reads X11's input itself.
    reads_own_input: bool,
    wheel_notch: [f32; 2],
}

impl Handler {
    pub(super) fn new(
        display: Display,
        options: &WindowOptions,
        storage: Arc<dyn Storage>,
        start: Start,
    ) -> Result<Self, BackendError> {
        let (width, height) = window::screen_size();
        let inbox =
            Rc::new(RefCell::new(Inbox::new([width as u32, height as u32], window::dpi_scale())));
        #[cfg(windows)]
        super::windows::refuse_drops();

        let gpu = GlGpu::new(WindowContext(inbox.clone()))?;
        let wheel_notch = wheel_notch(&display);
        let platform = WindowPlatform::new(display, options, inbox.clone());
        let reads_own_input = platform.reads_own_input();
        let mut devices = Devices::new(platform, gpu.clone());
        devices.storage = storage;
        let mut handler = Self {
            app: None,
            not_before: Duration::ZERO,
            inbox,
            gpu,
            reads_own_input,
            wheel_notch,
        };
        handler.app = Some(start(devices));
        Ok(handler)
    }

    fn now(&self) -> Duration {
        self.inbox.borrow().opened.elapsed()
    }

    fn push(&self, event: PlatformEvent) {
        self.inbox.borrow_mut().push(event);
    }

    /// On macOS miniquad reports a move of the window as a loss of focus, and never takes it back.
    fn note_press(&self) {
        if cfg!(target_os = "macos") {
            self.inbox.borrow_mut().focused(true);
        }
    }

    fn key(&self, code: KeyCode, pressed: bool, repeat: bool) {
        if let Some(key) = keys::translate(code) {
            self.push(PlatformEvent::Key { key, pressed, repeat });
        }
    }

    fn button(&self, button: miniquad::MouseButton, pressed: bool, position: [f32; 2]) {
        let button = match button {
            miniquad::MouseButton::Left => MouseButton::Left,
            miniquad::MouseButton::Right => MouseButton::Right,
            miniquad::MouseButton::Middle => MouseButton::Middle,
            miniquad::MouseButton::Unknown => return,
        };
        self.inbox.borrow_mut().button(button, pressed, position);
    }

    fn close(&mut self) {
        self.app = None;
        self.inbox.borrow_mut().is_open = false;
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        self.close();
    }
}

impl EventHandler for Handler {
    fn update(&mut self) {
        std::thread::sleep(self.not_before.saturating_sub(self.now()).min(LONGEST_SLEEP));
    }

    fn draw(&mut self) {
        let now = self.now();
        if now >= self.not_before {
            match self.app.as_mut().map(|app| app()) {
                Some(Next::Frame { not_before }) => {
                    let is_hidden = self.inbox.borrow().hidden_since.is_some();
                    self.not_before =
                        if is_hidden { not_before.max(now + HIDDEN_FRAME) } else { not_before };
                }
                Some(Next::Quit) | None => {
                    self.close();
                    window::order_quit();
                }
            }
        }
        // miniquad swaps buffers whether or not there was a frame.
        let size = self.inbox.borrow().size;
        self.gpu.present(size);
    }

    fn resize_event(&mut self, width: f32, height: f32) {
        self.inbox.borrow_mut().resized([width as u32, height as u32], window::dpi_scale());
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.inbox.borrow_mut().pointer_moved([x, y]);
    }

    fn raw_mouse_motion(&mut self, x: f32, y: f32) {
        if !self.reads_own_input {
            self.inbox.borrow_mut().mouse_moved([x, y]);
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        let [across, along] = self.wheel_notch;
        self.push(PlatformEvent::Wheel { delta: [x / across, y / along] });
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        if button == miniquad::MouseButton::Left {
            self.note_press();
        }
        self.button(button, true, [x, y]);
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.button(button, false, [x, y]);
    }

    fn char_event(&mut self, character: char, held: KeyMods, _: bool) {
        // Control with Alt is how Windows reports AltGr, which types.
        let is_shortcut = held.logo || (held.ctrl && !held.alt);
        // macOS spells its function keys with private-use characters.
        if !is_shortcut && !('\u{f700}'..='\u{f8fe}').contains(&character) {
            self.inbox.borrow_mut().typed(character);
        }
    }

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, repeat: bool) {
        self.note_press();
        self.key(code, true, repeat);
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.key(code, false, false);
    }

    fn touch_event(&mut self, phase: miniquad::TouchPhase, id: u64, x: f32, y: f32) {
        let phase = match phase {
            miniquad::TouchPhase::Started => TouchPhase::Started,
            miniquad::TouchPhase::Moved => TouchPhase::Moved,
            miniquad::TouchPhase::Ended => TouchPhase::Ended,
            miniquad::TouchPhase::Cancelled => TouchPhase::Cancelled,
        };
        self.push(PlatformEvent::Touch { id, phase, position: [x, y] });
    }

    /// Despite its name, miniquad calls this for any loss of focus.
    fn window_minimized_event(&mut self) {
        self.inbox.borrow_mut().focused(false);
    }

    fn window_restored_event(&mut self) {
        self.inbox.borrow_mut().focused(true);
    }

    fn quit_requested_event(&mut self) {
        if self.app.is_some() {
            window::cancel_quit();
            self.push(PlatformEvent::CloseRequested);
        }
    }
}

struct WindowContext(Rc<RefCell<Inbox>>);

// SAFETY: while the window is open, miniquad keeps its context current on the thread that calls the
// handler, and this type cannot leave that thread.
unsafe impl Context for WindowContext {
    fn enter(&mut self) -> Result<(), String> {
        if self.0.borrow().is_open { Ok(()) } else { Err("the window has closed".into()) }
    }
}
