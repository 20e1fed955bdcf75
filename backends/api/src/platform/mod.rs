//! The window, the clock and input devices.

mod event;
mod input;

use std::io::Write;
use std::time::Duration;

pub use event::PlatformEvent;
pub use input::{Key, MouseButton, PadAxis, PadButton, PadId, TouchPhase};

/// The platform cannot do what this names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this platform does not support {0}")]
pub struct Unsupported(pub &'static str);

/// A way to hold a phone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Taller than wide.
    Portrait,
    /// Wider than tall.
    Landscape,
}

/// Where a game is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HostKind {
    /// In a browser's tab.
    Browser,
    /// As a program of its own, or a web app that was installed.
    Installed,
}

/// How much a [logged](Platform::log) message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Nothing is wrong.
    Note,
    /// Something works less well than it could.
    Warning,
    /// Something has failed.
    Error,
}

/// A request to shake a gamepad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rumble {
    strong: f32,
    weak: f32,
    duration: Duration,
}

impl Rumble {
    /// Levels for the low and the high motor. They are clamped to `0..=1`, and NaN counts as 0.
    pub fn new(strong: f32, weak: f32, duration: Duration) -> Self {
        let level = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        Self { strong: level(strong), weak: level(weak), duration }
    }

    /// The level of the low-frequency motor.
    pub fn strong(&self) -> f32 {
        self.strong
    }

    /// The level of the high-frequency motor.
    pub fn weak(&self) -> f32 {
        self.weak
    }

    /// How long both run.
    pub fn duration(&self) -> Duration {
        self.duration
    }
}

/// A window, a clock and input devices. What a backend leaves out answers [`Unsupported`].
#[allow(unused_variables)]
pub trait Platform {
    /// Appends what happened since the last call. Call it once a frame.
    fn poll(&mut self, events: &mut Vec<PlatformEvent>);

    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// A real clock for timing systems, from a platform on which `std::time::Instant` does not work.
    fn stopwatch(&self) -> Option<fn() -> Duration> {
        None
    }

    /// The size of the area to draw in, in physical pixels. It may be 0 by 0.
    fn size(&self) -> [u32; 2];

    /// Physical pixels per logical pixel.
    fn pixel_ratio(&self) -> f32 {
        1.0
    }

    /// Shows a message to a developer who has set no logger: on standard error, or in a browser's console.
    fn log(&mut self, severity: Severity, message: &str) {
        // `eprintln!` panics on a closed pipe.
        let _ = writeln!(std::io::stderr(), "{message}");
    }

    /// The text on the clipboard, if it holds any.
    fn clipboard(&mut self) -> Result<Option<String>, Unsupported> {
        Err(Unsupported("the clipboard"))
    }

    /// Puts text on the clipboard.
    fn set_clipboard(&mut self, text: &str) -> Result<(), Unsupported> {
        Err(Unsupported("the clipboard"))
    }

    /// Fills the screen, or goes back to a window. [`PlatformEvent::Resized`] follows.
    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<(), Unsupported> {
        Err(Unsupported("fullscreen"))
    }

    /// Keeps the screen one way round, or with `None` lets it turn.
    fn lock_orientation(&mut self, orientation: Option<Orientation>) -> Result<(), Unsupported> {
        Err(Unsupported("orientation lock"))
    }

    /// Hides and holds the pointer, so that the mouse sends [`PlatformEvent::MouseMotion`].
    fn lock_pointer(&mut self, locked: bool) -> Result<(), Unsupported> {
        Err(Unsupported("pointer lock"))
    }

    /// Shakes the device itself, as a phone can.
    fn vibrate(&mut self, duration: Duration) -> Result<(), Unsupported> {
        Err(Unsupported("vibration"))
    }

    /// Shakes a pad, in place of any rumble that it has.
    fn rumble(&mut self, pad: PadId, rumble: Rumble) -> Result<(), Unsupported> {
        Err(Unsupported("rumble"))
    }

    /// Whether the user asked their system for less motion.
    fn prefers_reduced_motion(&self) -> Result<bool, Unsupported> {
        Err(Unsupported("the reduced-motion preference"))
    }

    /// Whether the game is in a browser or installed.
    fn host(&self) -> Result<HostKind, Unsupported> {
        Err(Unsupported("telling a browser from an installed app"))
    }
}
