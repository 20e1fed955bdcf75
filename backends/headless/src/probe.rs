//! The outside of the headless devices.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use warpweft_backend_api::{BusId, Command, DrawStats, Orientation, PadId, PlatformEvent, Rumble};

use crate::PlayedSound;
use crate::audio::Mixer;
use crate::gpu::Ledger;
use crate::platform::Window;

/// Plays the user and the hardware for one [`Headless`](crate::Headless), and sees what the game did.
///
/// Clones share the devices. Each list of past things holds the latest 1,024.
#[derive(Clone)]
pub struct Probe(Arc<Mutex<State>>);

pub(crate) struct State {
    pub(crate) window: Window,
    pub(crate) gpu: Ledger,
    pub(crate) audio: Mixer,
}

impl Probe {
    pub(crate) fn new() -> Self {
        Self(Arc::new(Mutex::new(State {
            window: Window::new(),
            gpu: Ledger::default(),
            audio: Mixer::default(),
        })))
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends an event in the next frame. `Resized` and `ContextLost` take effect as they arrive.
    pub fn send(&self, event: PlatformEvent) {
        self.send_at(self.frame(), event);
    }

    /// Sends an event in this frame, counted from zero, or in the next if it has passed.
    pub fn send_at(&self, frame: u64, event: PlatformEvent) {
        let script = &mut self.state().window.script;
        script.insert(script.partition_point(|&(other, _)| other <= frame), (frame, event));
    }

    /// Resizes the window in the next frame. A minimised window may be 0 by 0.
    pub fn resize(&self, size: [u32; 2]) {
        let pixel_ratio = self.state().window.pixel_ratio;
        self.send(PlatformEvent::Resized { size, pixel_ratio });
    }

    /// Loses everything on the GPU in the next frame.
    pub fn lose_context(&self) {
        self.send(PlatformEvent::ContextLost);
    }

    /// Makes shaders with this label fail to compile from now on.
    pub fn break_shader(&self, label: impl Into<String>) {
        let label = label.into();
        self.state().gpu.broken_shaders.push(label);
    }

    /// Moves the clock on, as a stall would.
    pub fn advance(&self, time: Duration) {
        let window = &mut self.state().window;
        window.now = window.now.saturating_add(time);
    }

    /// The simulated clock.
    pub fn now(&self) -> Duration {
        self.state().window.now
    }

    /// How many frames have polled the platform.
    pub fn frame(&self) -> u64 {
        self.state().window.polls
    }

    /// What the GPU did in the last submit.
    pub fn stats(&self) -> DrawStats {
        self.state().gpu.last_frame
    }

    /// The most draw calls in any submit.
    pub fn max_draws(&self) -> usize {
        self.state().gpu.max_draws
    }

    /// How many submits the GPU has received.
    pub fn submits(&self) -> u64 {
        self.state().gpu.submits
    }

    /// Shows `watch` every command that the GPU receives from now on.
    pub fn watch(&self, watch: impl FnMut(&Command<'_>) + Send + 'static) {
        self.state().gpu.watchers.push(Box::new(watch));
    }

    /// The voices that were started, oldest first, as they were then.
    pub fn sounds(&self) -> Vec<PlayedSound> {
        self.state().audio.played.to_vec()
    }

    /// The voices that have neither ended nor been stopped, as they are now.
    pub fn playing(&self) -> Vec<PlayedSound> {
        self.state().audio.voices.iter().map(|voice| voice.notes).collect()
    }

    /// The gain of a bus, if the device has it.
    pub fn bus_gain(&self, bus: BusId) -> Option<f32> {
        self.state().audio.bus_gains.get(&bus).copied()
    }

    /// The rumbles asked for, oldest first.
    pub fn rumbles(&self) -> Vec<(PadId, Rumble)> {
        self.state().window.rumbles.to_vec()
    }

    /// The vibrations asked for, oldest first.
    pub fn vibrations(&self) -> Vec<Duration> {
        self.state().window.vibrations.to_vec()
    }

    /// The warnings and errors given to `Platform::log`, oldest first. They also go to standard error.
    pub fn problems(&self) -> Vec<String> {
        self.state().window.problems.to_vec()
    }

    /// The text on the clipboard.
    pub fn clipboard(&self) -> Option<String> {
        self.state().window.clipboard.clone()
    }

    /// Puts text on the clipboard, as another program would.
    pub fn set_clipboard(&self, text: &str) {
        self.state().window.clipboard = Some(text.into());
    }

    /// Whether the game has asked to fill the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.state().window.fullscreen
    }

    /// Whether the game has locked the pointer.
    pub fn is_pointer_locked(&self) -> bool {
        self.state().window.pointer_locked
    }

    /// The orientation that the game has locked.
    pub fn orientation(&self) -> Option<Orientation> {
        self.state().window.orientation
    }
}

impl fmt::Debug for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Probe")
            .field("frame", &self.frame())
            .field("now", &self.now())
            .finish_non_exhaustive()
    }
}
