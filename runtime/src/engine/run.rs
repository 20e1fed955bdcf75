//! Handing the loop to a backend.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use warpweft_backend_api::{App, Backend, Devices, Next};

use super::{Engine, EngineBuilder};
use crate::guard::QuietRepeats;
use crate::scene::Stack;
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
    /// It is printed only if this has already returned.
    pub fn run(self, backend: impl Backend) -> Result<(), Error> {
        let failure = Rc::new(Cell::new(None));
        let (window, caller) = (self.window().clone(), Rc::downgrade(&failure));
        let give_up = move |error: Error, engine: &mut Engine| {
            match caller.upgrade() {
                Some(failure) => failure.set(Some(error)),
                None => Stack::print(&error, &mut engine.services),
            }
            Next::Quit
        };
        let start = move |devices: Devices| -> App {
            let (mut engine, mut last, quiet) =
                (self.assemble(devices), None, QuietRepeats::start());
            if let Err(error) = engine.stack.change(&mut engine.services) {
                give_up(error, &mut engine);
            }
            Box::new(move || {
                let _as_long_as_the_game = &quiet;
                engine.paced_frame(&mut last).unwrap_or_else(|error| give_up(error, &mut engine))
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
        self.poll_and_play(now.saturating_sub(last.replace(now).unwrap_or(now)).as_secs_f32())?;
        if !self.is_running() {
            return Ok(Next::Quit);
        }
        let is_slow = self.services.get::<Settings>()?.battery_saver
            || !self.services.get::<Window>()?.is_visible();
        Ok(Next::Frame { not_before: if is_slow { now + SLOW_FRAME } else { now } })
    }
}
