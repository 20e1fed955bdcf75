//! Playing into memory.

use std::convert::Infallible;
use std::fmt;

use kira::AudioManagerSettings;
use kira::backend::{Backend, Renderer};

/// A kira backend that hands its renderer on.
pub(crate) struct Offline(Option<Renderer>);

impl Offline {
    pub(crate) fn settings(rate: u32) -> AudioManagerSettings<Self> {
        AudioManagerSettings { backend_settings: rate, ..Default::default() }
    }
}

impl Backend for Offline {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// What stands for the device of an [offline](crate::Kira::offline) backend.
pub struct Recorder(Renderer);

impl Recorder {
    pub(crate) fn new(backend: &mut Offline) -> Self {
        Self(backend.0.take().expect("a manager starts its backend"))
    }

    /// Takes in what has been submitted, and plays this many frames. The backend's clock moves by them.
    pub fn render(&mut self, frames: usize) -> Vec<[f32; 2]> {
        let mut played = vec![[0.0; 2]; frames];
        self.0.on_start_processing();
        self.0.process(played.as_flattened_mut(), 2);
        played
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}
