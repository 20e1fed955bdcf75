//! Playing a recording.

use std::sync::Arc;

use warpweft_backend_api::PlatformEvent;
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Engine, Error, Module, SceneChanged, Scenes, Setup, Window};

use super::{Entry, Recording};

/// Gives an engine a [`Playback`]. Give it to the builder of the game that was recorded.
#[derive(Clone, Debug)]
pub struct PlaybackModule(Arc<Recording>);

impl PlaybackModule {
    /// A module that plays this.
    pub fn new(recording: Recording) -> Self {
        Self(recording.into())
    }
}

impl Module for PlaybackModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.services().provide(|services| {
            services.on(|change: &SceneChanged, services| {
                let playback = services.get_mut::<Playback>();
                playback.map(|playback| playback.scenes_due -= i64::from(super::settles(change)))
            });
            Playback::new(self.0.clone())
        });
        // Loading takes another time in every run, and a scene must enter in the same frame.
        setup.wait_until(|services| {
            services.get().map_or(true, |it: &Playback| it.scenes_due > 0 || it.is_over)
        });
        Ok(())
    }
}

/// The service that keeps a game's place in a recording.
#[derive(Debug)]
pub struct Playback {
    recording: Arc<Recording>,
    /// Where the next entry starts.
    offset: usize,
    /// The recorded window, until the first frame.
    window: Option<([u32; 2], f32)>,
    /// How many more scenes had settled by this point of the recording than have in this run.
    scenes_due: i64,
    frames_played: u64,
    is_over: bool,
    /// Kept for its memory.
    events: Vec<PlatformEvent>,
}

impl Playback {
    fn new(recording: Arc<Recording>) -> Self {
        let (offset, window, scenes_due, frames_played, is_over, events) = Default::default();
        let mut playback =
            Self { recording, offset, window, scenes_due, frames_played, is_over, events };
        playback.pass_notes();
        playback
    }

    /// Runs the engine's next frame as it was recorded, in place of `Engine::frame`. It returns
    /// false, and runs none, once they have all been played; `Engine::frame` can go on from there.
    /// It also returns false once the game has ended.
    ///
    /// While a scene is slower to load than it was, it runs frames of no time and no events.
    ///
    /// # Errors
    /// [`Error::MissingService`] if the engine has no [`PlaybackModule`].
    pub fn frame(engine: &mut Engine) -> Result<bool, Error> {
        let (is_running, services) = (engine.is_running(), engine.services_mut());
        let is_loading = services.get::<Scenes>()?.loading().is_some();
        let window = services.get().map(|window: &Window| (window.size(), window.pixel_ratio()))?;
        let playback = services.get_mut::<Self>()?;
        if !is_running {
            return Ok(false);
        }
        if is_loading && playback.scenes_due > 0 {
            engine.frame_with(0.0, &[]);
            return Ok(true);
        }

        let mut events = std::mem::take(&mut playback.events);
        let other = playback.window.take().filter(|&recorded| recorded != window);
        events
            .extend(other.map(|(size, pixel_ratio)| PlatformEvent::Resized { size, pixel_ratio }));
        let Some(seconds) = playback.next_frame(&mut events) else {
            playback.is_over = true;
            return Ok(false);
        };
        engine.frame_with(seconds, &events);
        events.clear();
        engine.services_mut().get_mut::<Self>()?.events = events;
        Ok(true)
    }

    /// How many of the recording's frames have been played.
    pub fn frames_played(&self) -> u64 {
        self.frames_played
    }

    fn next_frame(&mut self, events: &mut Vec<PlatformEvent>) -> Option<f32> {
        loop {
            match self.next_if(|_| true)? {
                // This run's GPU has lost nothing.
                Entry::Event(PlatformEvent::ContextLost) => {}
                Entry::Event(event) => events.push(event),
                Entry::Frame(seconds) => {
                    self.frames_played += 1;
                    self.pass_notes();
                    return Some(seconds);
                }
                Entry::Window(..) | Entry::SceneSettled => {}
            }
        }
    }

    /// Takes in the entries that come between frames.
    fn pass_notes(&mut self) {
        while let Some(note) =
            self.next_if(|it| matches!(it, Entry::Window(..) | Entry::SceneSettled))
        {
            match note {
                Entry::Window(size, pixel_ratio) => self.window = Some((size, pixel_ratio)),
                _ => self.scenes_due += 1,
            }
        }
    }

    fn next_if(&mut self, is_wanted: impl Fn(&Entry) -> bool) -> Option<Entry> {
        let mut rest = &self.recording.body[self.offset..];
        let entry = Entry::take(&mut rest).ok().filter(is_wanted)?;
        self.offset = self.recording.body.len() - rest.len();
        Some(entry)
    }
}
