//! Waiting for a scene, where a thread may block.

use std::thread;
use std::time::{Duration, Instant};

use crate::{Engine, Error, Jobs, Scenes};

impl Engine {
    /// Runs frames of no time until no scene is loading, for a test or a tool. The scene first plays
    /// and draws in the frame after. A browser cannot wait, and lacks this.
    ///
    /// # Errors
    /// [`Error::Scene`] if the game's one scene fails, or [`Error::StillLoading`] after `timeout`.
    /// A job that is running is waited for, however long it takes.
    pub fn finish_loading(&mut self, timeout: Duration) -> Result<(), Error> {
        let start = Instant::now();
        loop {
            let scenes = self.services.get::<Scenes>()?;
            let Some(scene) = scenes.loading().filter(|_| self.is_running()) else { return Ok(()) };
            if start.elapsed() > timeout {
                let awaited = scenes.awaited().unwrap_or(scene);
                return Err(Error::StillLoading { scene, awaited });
            }
            // Files are read on threads of the storage's, which cannot be waited for.
            thread::sleep(Duration::from_millis(1));
            self.services.get::<Jobs>()?.wait();
            self.play(0.0, &[])?;
        }
    }
}
