//! An engine with the audio module, played against the recording.

use std::time::{Duration, Instant};
use std::{fs, thread};

use warpweft_assets::Assets;
use warpweft_audio::{AudioModule, Cue, Listener, Pcm, Sound, Sounds, Tone, Wave};
use warpweft_backend_api::{Audio, BackendError};
use warpweft_ecs::{Threads, World};
use warpweft_headless::{Headless, Probe};
use warpweft_runtime::{Engine, Failures, Jobs};
use warpweft_transform::Transform2d;

use crate::studio;

pub(crate) const RANGE: f32 = 1000.0;
pub(crate) const FRAME: Duration = Duration::from_millis(16);
/// Both backends write two floats.
const FRAME_BYTES: usize = 8;

pub(crate) struct Game {
    pub(crate) engine: Engine,
    pub(crate) rate: u32,
    /// While recording, in real time.
    pub(crate) longest_frame: Duration,
    probe: Probe,
    /// The bytes of the recording that have been given out.
    heard: usize,
}

impl Game {
    pub(crate) fn new(audio: Result<impl Audio + 'static, BackendError>) -> Self {
        let rate = audio.as_ref().ok().and_then(|audio| audio.capabilities().rate).unwrap_or(0);
        let builder = Engine::builder("capture").with_threads(Threads::single());
        let (builder, headless) = (builder.with_audio_or_silence(audio), Headless::new());
        let probe = headless.probe();
        let mut engine = builder.with(AudioModule::default()).start(headless.devices()).unwrap();
        engine.world_mut().unwrap().spawn((Listener::new(RANGE), Transform2d::IDENTITY));
        Self { engine, rate, longest_frame: Duration::ZERO, probe, heard: 0 }
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.engine.world_mut().unwrap()
    }

    pub(crate) fn sounds(&mut self) -> &mut Sounds {
        self.engine.services_mut().get_mut().unwrap()
    }

    /// Registers samples as a file, and waits until they are ready.
    pub(crate) fn add(&mut self, name: &str, rate: u32, channels: u32, samples: Vec<f32>) {
        let assets = self.engine.services_mut().get_mut::<Assets>().unwrap();
        assets.add(name, Pcm::new(rate, channels, samples).unwrap());
        self.sounds().add(name.to_owned(), Sound::file(name)).unwrap();
        while !self.sounds().is_ready() {
            self.engine.services().get::<Jobs>().unwrap().wait();
            self.frame();
        }
    }

    pub(crate) fn frame(&mut self) {
        self.engine.frame(FRAME.as_secs_f32());
        assert_eq!(self.engine.services().get::<Failures>().unwrap().iter().next(), None);
    }

    /// Plays until the recording is `seconds` longer, and gives each channel of what is new.
    pub(crate) fn record(&mut self, seconds: f32) -> [Vec<f32>; 2] {
        let wanted = self.heard + (seconds * self.rate as f32) as usize * FRAME_BYTES;
        let tape = studio::file("tape");
        let is_long_enough = |_| {
            let start = Instant::now();
            self.frame();
            thread::sleep(FRAME);
            self.longest_frame = self.longest_frame.max(start.elapsed());
            fs::metadata(&tape).is_ok_and(|file| file.len() >= wanted as u64)
        };
        assert!((0..3000).any(is_long_enough), "the device has stopped");
        let new = &fs::read(tape).unwrap()[std::mem::replace(&mut self.heard, wanted)..wanted];
        let samples = || new.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        [0, 1].map(|side| samples().skip(side).step_by(2).collect())
    }

    /// Plays until there is a sound, and gives each channel for `seconds` from its start.
    pub(crate) fn record_sound(&mut self, seconds: f32) -> [Vec<f32>; 2] {
        for _ in 0..100 {
            let [left, right] = self.record(0.1);
            if let Some(start) = left.iter().zip(&right).position(|(a, b)| a.abs() + b.abs() > 1e-6)
            {
                self.heard -= (left.len() - start) * FRAME_BYTES;
                return self.record(seconds);
            }
        }
        panic!("nothing was played");
    }
}

/// Plays sounds and music on a backend that did not open, and gives the one thing that the engine said.
///
/// # Panics
/// If it said more or less, or anything failed.
pub fn only_warning(audio: Result<impl Audio + 'static, BackendError>) -> String {
    let mut game = Game::new(audio);
    game.sounds().add("beep", Sound::recipe(Tone::new(Wave::Sine, 440.0))).unwrap();
    game.sounds().play_music("main", "beep", 1.0).unwrap();
    for _ in 0..20 {
        game.world().send(Cue::new("beep"));
        game.frame();
    }
    let [warning] = game.probe.problems().try_into().unwrap();
    warning
}
