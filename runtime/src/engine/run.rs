//! Handing the loop to a backend.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use warpweft_backend_api::{App, Backend, Devices, Next};

use super::{Engine, EngineBuilder};
use crate::guard::QuietRepeats;
use crate::{Error, Settings, Window};

/// The least time between frames that save the battery, or that nobody sees. It is just over a
/// thirtieth of a second.
const SLOW_FRAME: Duration = Duration::from_nanos(33_333_334);

impl EngineBuilder {
    /// Runs the game on a backend until it ends. In a browser it returns at once, and the page keeps
    /// the game going.
    ///
    /// While it runs, the process's panic hook hears each distinct panic once.
    ///
    /// # Errors
    /// [`Error::Backend`], or [`Error::Scene`] if the game ends because a scene could not start.
    pub fn run(self, backend: impl Backend) -> Result<(), Error> {
        let failure = Rc::new(Cell::new(None));
        let (window, slot) = (self.window.clone(), failure.clone());
        let start = move |devices: Devices| -> App {
            let mut engine = self.start(devices).map_err(|error| slot.set(Some(error))).ok();
            let (mut last, quiet) = (None, QuietRepeats::start());
            Box::new(move || {
                let _as_long_as_the_game = &quiet;
                let Some(engine) = &mut engine else { return Next::Quit };
                engine.paced_frame(&mut last).unwrap_or_else(|error| {
                    slot.set(Some(error));
                    Next::Quit
                })
            })
        };
        Box::new(backend).run(&window, Box::new(start))?;
        failure.take().map_or(Ok(()), Err)
    }
}

impl Engine {
    /// Runs a frame by the platform's clock. `last` is when the one before it started.
    fn paced_frame(&mut self, last: &mut Option<Duration>) -> Result<Next, Error> {
        let now = self.services.get::<Devices>()?.platform.now();
        self.frame(now.saturating_sub(last.replace(now).unwrap_or(now)).as_secs_f32());
        if !self.is_running() {
            return self.outcome().map(|()| Next::Quit);
        }
        let is_slow = self.services.get::<Settings>()?.battery_saver
            || !self.services.get::<Window>()?.is_visible();
        Ok(Next::Frame { not_before: if is_slow { now + SLOW_FRAME } else { now } })
    }
}
