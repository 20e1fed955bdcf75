use warpweft::backend::PlatformEvent;
use warpweft::runtime::{Engine, EngineBuilder, Error};

/// The length of a scripted frame.
pub const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// A game that the harness can play.
pub trait Game: Clone + 'static {
    /// What messages call it.
    const NAME: &'static str;

    /// Its modules and scenes. The harness adds the threads and the backend.
    fn build(&self) -> EngineBuilder;

    /// The same for a person at a window, where a run need not repeat.
    fn build_for_a_person(&self) -> EngineBuilder {
        self.build()
    }

    /// Whether the script must play no faster than real time, as it must against a real server.
    fn needs_real_time(&self) -> bool {
        false
    }

    /// What the demo script's player does before a frame, as a platform would report it.
    fn script(&self, frame: u32, engine: &Engine, events: &mut Vec<PlatformEvent>);

    /// The checksum of its simulation. A game whose world only shows one gives that of the real one.
    fn checksum(&self, engine: &Engine) -> Result<u64, Error> {
        Ok(engine.world()?.checksum())
    }

    /// What has happened so far, as further keys for the report. A game that rolls back gives
    /// `replayed_steps` here.
    fn counts(&self, engine: &Engine) -> Result<Vec<(&'static str, u64)>, Error>;
}
