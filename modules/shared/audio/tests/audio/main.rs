//! The public API of `warpweft-audio`, on a backend that takes notes.

mod bank;
mod files;
mod footsteps;
mod music;
mod placing;
mod recipes;
mod rollback;
mod scores;
mod voices;

use std::cell::RefCell;
use std::collections::HashMap;
use std::f64::consts::TAU;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use glam::{Vec2, vec2};
use warpweft_assets::Assets;
use warpweft_audio::*;
use warpweft_backend_api::*;
use warpweft_ecs::prelude::*;
use warpweft_headless::{Headless, PlayedSound, Probe};
use warpweft_runtime::{Engine, EngineBuilder, Failures, Jobs, Setup, When};
use warpweft_transform::Transform2d;

const RATE: u32 = 44_100;
const RANGE: f32 = 1000.0;
const FRAME: f32 = 1.0 / 60.0;

/// What the headless backend does not keep.
#[derive(Default)]
struct Notes {
    loaded: HashMap<SoundId, (PcmFormat, Arc<[f32]>)>,
    stops: Vec<(VoiceId, Duration)>,
}

struct Spy(Box<dyn Audio>, Rc<RefCell<Notes>>);

impl Audio for Spy {
    fn capabilities(&self) -> AudioCapabilities {
        self.0.capabilities()
    }

    fn now(&self) -> Duration {
        self.0.now()
    }

    fn execute(&mut self, command: AudioCommand<'_>) -> Result<(), AudioError> {
        let mut notes = self.1.borrow_mut();
        match command {
            AudioCommand::Load { sound, format, samples, .. } => {
                notes.loaded.insert(sound, (format, samples.clone()));
            }
            AudioCommand::Unload { sound, .. } => _ = notes.loaded.remove(&sound),
            AudioCommand::Stop { voice, fade, .. } => notes.stops.push((voice, fade)),
            _ => {}
        }
        self.0.execute(command)
    }

    fn poll(&mut self, ended: &mut Vec<VoiceId>) {
        self.0.poll(ended);
    }
}

struct Game {
    engine: Engine,
    probe: Probe,
    notes: Rc<RefCell<Notes>>,
    storage: Arc<MemoryStorage>,
}

impl Game {
    /// With a listener at the origin.
    fn new() -> Self {
        Self::with(Headless::new(), Engine::builder("test").with(AudioModule::default()))
    }

    fn with(headless: Headless, builder: EngineBuilder) -> Self {
        let (probe, mut devices, notes) = (headless.probe(), headless.devices(), Rc::default());
        let storage = Arc::new(MemoryStorage::new());
        devices.storage = storage.clone();
        devices.audio = devices.audio.map(|audio| Box::new(Spy(audio, Rc::clone(&notes))) as _);
        let mut engine = builder.with_threads(Threads::single()).start(devices).unwrap();
        engine.world_mut().unwrap().spawn((Listener::new(RANGE), Transform2d::IDENTITY));
        Self { engine, probe, notes, storage }
    }

    fn world(&mut self) -> &mut World {
        self.engine.world_mut().unwrap()
    }

    fn sounds(&mut self) -> &mut Sounds {
        self.engine.services_mut().get_mut().unwrap()
    }

    fn assets(&mut self) -> &mut Assets {
        self.engine.services_mut().get_mut().unwrap()
    }

    fn add(&mut self, name: impl Into<Name>, sound: Sound) {
        self.sounds().add(name, sound).unwrap();
        self.settle();
    }

    /// Adds a file of a steady value, by which it can be told when it plays.
    fn file(&mut self, value: f32, seconds: f32) -> Sound {
        let samples = vec![value; (seconds * RATE as f32) as usize];
        self.assets().add(&value.to_string(), Pcm::new(RATE, 1, samples).unwrap());
        Sound::file(value.to_string())
    }

    /// Adds a sound of five seconds of a steady value.
    fn add_steady(&mut self, name: impl Into<Name>, value: f32) {
        let sound = self.file(value, 5.0);
        self.add(name, sound);
    }

    fn settle(&mut self) {
        while !self.sounds().is_ready() {
            self.engine.services().get::<Jobs>().unwrap().wait();
            self.run(1);
        }
    }

    fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.engine.frame(FRAME));
    }

    /// Sends a cue, and gives the voice that it starts within five frames.
    fn cue(&mut self, cue: Cue) -> Option<PlayedSound> {
        let before = self.probe.sounds().len();
        self.world().send(cue);
        self.run(5);
        self.probe.sounds().get(before).copied()
    }

    fn samples(&self, played: &PlayedSound) -> Arc<[f32]> {
        self.notes.borrow().loaded[&played.sound.unwrap()].1.clone()
    }

    /// The first sample of each.
    fn values(&self, played: Vec<PlayedSound>) -> Vec<f32> {
        played.iter().map(|played| self.samples(played)[0]).collect()
    }

    fn playing(&self) -> Vec<f32> {
        self.values(self.probe.playing())
    }

    /// The fade of each voice that has been stopped.
    fn stop_milliseconds(&self) -> Vec<f32> {
        let stops = &self.notes.borrow().stops;
        stops.iter().map(|(_, fade)| (fade.as_secs_f32() * 1000.0).round()).collect()
    }

    fn failures(&self) -> Vec<String> {
        self.engine.services().get::<Failures>().unwrap().iter().map(ToString::to_string).collect()
    }
}

fn beep() -> Sound {
    Sound::recipe(Tone::new(Wave::Sine, 440.0))
}

fn sine(hertz: f64, rate: u32, frames: usize) -> Vec<f32> {
    (0..frames).map(|at| (0.5 * (TAU * hertz * at as f64 / f64::from(rate)).sin()) as f32).collect()
}

/// The amplitude of one frequency, through a window.
fn strength(samples: &[f32], hertz: f64) -> f32 {
    let count = samples.len() as f64;
    let [real, imaginary] = [f64::cos, f64::sin].map(|wave| {
        let term = |(at, &sample): (usize, &f32)| {
            let window = 1.0 - (TAU * at as f64 / count).cos();
            f64::from(sample) * window * wave(TAU * hertz * at as f64 / f64::from(RATE))
        };
        samples.iter().enumerate().map(term).sum::<f64>()
    });
    (2.0 * real.hypot(imaginary) / count) as f32
}

fn rms(samples: &[f32]) -> f32 {
    Pcm::new(RATE, 1, samples).unwrap().rms()
}

/// The samples between two times.
fn part(samples: &[f32], from: f32, to: f32) -> &[f32] {
    &samples[(from * RATE as f32) as usize..(to * RATE as f32) as usize]
}

#[track_caller]
fn assert_close(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}

fn chunk(tag: &[u8; 4], bytes: &[u8]) -> Vec<u8> {
    [tag, &(bytes.len() as u32).to_le_bytes()[..], bytes, &[0][..bytes.len() % 2]].concat()
}

fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[&b"WAVE"[..], &chunks.concat()].concat())
}

/// The 16 bytes that every `fmt` chunk starts with.
fn format(kind: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let frame = channels * bits.div_ceil(8);
    let pair = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
    let words = [pair(kind, channels), rate, rate.wrapping_mul(frame.into()), pair(frame, bits)];
    words.map(u32::to_le_bytes).concat()
}

fn wav(rate: u32, channels: u16, samples: &[f32]) -> Vec<u8> {
    let data = Vec::from_iter(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    riff(&[chunk(b"fmt ", &format(3, channels, rate, 32)), chunk(b"data", &data)])
}
