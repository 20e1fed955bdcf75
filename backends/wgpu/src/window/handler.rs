//! What winit's loop calls.

use std::cell::RefCell;
use std::mem;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use warpweft_backend_api::{App, BackendError, Devices, FolderStorage, Next, Start};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{WindowAttributes, WindowId};

use super::input::Input;
use super::platform::WindowPlatform;
use super::state::WindowState;
use crate::gpu::{Output, SharedGpu};

/// Nothing else paces a window that is not shown.
const HIDDEN_FRAME: Duration = Duration::from_micros(16_667);

pub(super) enum Handler {
    /// A window can be made only from inside the loop.
    Waiting(Box<Plan>),
    Running(Game),
    Failed(BackendError),
    Ended,
}

pub(super) struct Plan {
    pub(super) attributes: WindowAttributes,
    pub(super) vsync: bool,
    pub(super) instance: wgpu::Instance,
    pub(super) storage: FolderStorage,
    pub(super) start: Start,
}

pub(super) struct Game {
    /// Declared first, so that it is dropped while its devices still work.
    app: App,
    stage: Stage,
    input: Input,
    not_before: Duration,
}

/// What the loop shares with the game's devices. Dropping it closes the window, even if they live on.
struct Stage {
    state: Rc<RefCell<WindowState>>,
    gpu: SharedGpu,
}

impl Plan {
    fn open(self, event_loop: &ActiveEventLoop) -> Result<Game, BackendError> {
        let window =
            Arc::new(event_loop.create_window(self.attributes).map_err(super::no_display)?);
        let output = Output::Window { window: window.clone(), vsync: self.vsync };
        let gpu = SharedGpu::open(self.instance, output)?;
        let stage = Stage { state: Rc::new(RefCell::new(WindowState::new(window))), gpu };
        let platform = WindowPlatform::new(stage.state.clone(), stage.gpu.clone());
        let app =
            (self.start)(Devices::new(platform, stage.gpu.clone()).with_storage(self.storage));
        Ok(Game { app, stage, input: Input::default(), not_before: Duration::ZERO })
    }
}

impl Game {
    /// Runs a frame if one is due, and returns how long to wait for the next. `None` if the game quit.
    fn turn(&mut self) -> Option<Duration> {
        let now = self.stage.now();
        if now >= self.not_before {
            self.stage.state.borrow_mut().notice_hiding();
            let Next::Frame { not_before } = (self.app)() else { return None };
            let pause = if self.stage.present() { Duration::ZERO } else { HIDDEN_FRAME };
            self.not_before = not_before.max(now + pause);
        }
        Some(self.not_before.saturating_sub(self.stage.now()))
    }
}

impl Stage {
    fn now(&self) -> Duration {
        self.state.borrow().now()
    }

    fn present(&self) -> bool {
        let state = self.state.borrow();
        !state.is_hidden() && self.gpu.present(state.size)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.gpu.close();
        self.state.borrow_mut().window = None;
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        *self = match mem::replace(self, Self::Ended) {
            Self::Waiting(plan) => plan.open(event_loop).map_or_else(Self::Failed, Self::Running),
            other => other,
        };
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Self::Running(game) = self else { return };
        match event {
            // The system may have spoilt the picture, and the game's next frame may be far off.
            WindowEvent::RedrawRequested => _ = game.stage.present(),
            _ => game.input.window_event(&mut game.stage.state.borrow_mut(), event),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Self::Running(game) = self {
            game.input.device_event(&mut game.stage.state.borrow_mut(), event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Self::Running(game) = self {
            match game.turn() {
                Some(wait) => event_loop.set_control_flow(ControlFlow::wait_duration(wait)),
                None => *self = Self::Ended,
            }
        }
        if matches!(self, Self::Failed(_) | Self::Ended) {
            event_loop.exit();
        }
    }

    /// On macOS the process may end straight after this.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if matches!(self, Self::Running(_)) {
            *self = Self::Ended;
        }
    }
}
