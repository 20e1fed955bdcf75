//! A window that exists only as numbers.

use std::collections::VecDeque;
use std::io::Write;
use std::time::Duration;

use warpweft_backend_api::{
    HostKind, Orientation, PadId, Platform, PlatformEvent, Rumble, Severity, Unsupported,
};

use crate::Probe;
use crate::history::History;

#[derive(Default)]
pub(crate) struct Window {
    pub(crate) size: [u32; 2],
    pub(crate) pixel_ratio: f32,
    pub(crate) now: Duration,
    pub(crate) frame_time: Duration,
    /// With no loop of ours to move the clock, polls do.
    pub(crate) ticks_on_poll: bool,
    pub(crate) polls: u64,
    /// Sorted by frame, and within a frame in the order sent.
    pub(crate) script: VecDeque<(u64, PlatformEvent)>,
    pub(crate) reduced_motion: bool,
    pub(crate) fullscreen: bool,
    pub(crate) pointer_locked: bool,
    pub(crate) orientation: Option<Orientation>,
    pub(crate) clipboard: Option<String>,
    pub(crate) rumbles: History<(PadId, Rumble)>,
    pub(crate) vibrations: History<Duration>,
    pub(crate) problems: History<String>,
}

impl Window {
    pub(crate) fn new() -> Self {
        Self {
            pixel_ratio: 1.0,
            // Rounded up, so that every frame holds a whole step of a sixtieth.
            frame_time: Duration::from_nanos(16_666_667),
            ticks_on_poll: true,
            ..Self::default()
        }
    }

    pub(crate) fn tick(&mut self, earliest: Duration) {
        self.now = self.now.saturating_add(self.frame_time).max(earliest);
    }

    pub(crate) fn set_pixel_ratio(&mut self, ratio: f32) {
        self.pixel_ratio = if ratio.is_finite() && ratio > 0.0 { ratio } else { 1.0 };
    }
}

pub(crate) struct HeadlessPlatform(pub(crate) Probe);

impl Platform for HeadlessPlatform {
    fn poll(&mut self, events: &mut Vec<PlatformEvent>) {
        let state = &mut *self.0.state();
        let window = &mut state.window;
        while let Some((_, mut event)) =
            window.script.pop_front_if(|(frame, _)| *frame <= window.polls)
        {
            match &mut event {
                PlatformEvent::Text(character) if character.is_control() => continue,
                PlatformEvent::Resized { size, pixel_ratio } => {
                    window.size = *size;
                    window.set_pixel_ratio(*pixel_ratio);
                    *pixel_ratio = window.pixel_ratio;
                }
                PlatformEvent::ContextLost => state.gpu.lose_everything(),
                _ => {}
            }
            events.push(event);
        }
        window.polls += 1;
        if window.ticks_on_poll {
            window.tick(Duration::ZERO);
        }
    }

    fn now(&self) -> Duration {
        self.0.now()
    }

    fn size(&self) -> [u32; 2] {
        self.0.state().window.size
    }

    fn pixel_ratio(&self) -> f32 {
        self.0.state().window.pixel_ratio
    }

    fn log(&mut self, severity: Severity, message: &str) {
        if severity > Severity::Note {
            self.0.state().window.problems.push(message.into());
        }
        let _ = writeln!(std::io::stderr(), "{message}");
    }

    fn clipboard(&mut self) -> Result<Option<String>, Unsupported> {
        Ok(self.0.clipboard())
    }

    fn set_clipboard(&mut self, text: &str) -> Result<(), Unsupported> {
        self.0.set_clipboard(text);
        Ok(())
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<(), Unsupported> {
        self.0.state().window.fullscreen = fullscreen;
        Ok(())
    }

    fn lock_orientation(&mut self, orientation: Option<Orientation>) -> Result<(), Unsupported> {
        self.0.state().window.orientation = orientation;
        Ok(())
    }

    fn lock_pointer(&mut self, locked: bool) -> Result<(), Unsupported> {
        self.0.state().window.pointer_locked = locked;
        Ok(())
    }

    fn vibrate(&mut self, duration: Duration) -> Result<(), Unsupported> {
        self.0.state().window.vibrations.push(duration);
        Ok(())
    }

    fn rumble(&mut self, pad: PadId, rumble: Rumble) -> Result<(), Unsupported> {
        self.0.state().window.rumbles.push((pad, rumble));
        Ok(())
    }

    fn prefers_reduced_motion(&self) -> Result<bool, Unsupported> {
        Ok(self.0.state().window.reduced_motion)
    }

    fn host(&self) -> Result<HostKind, Unsupported> {
        Ok(HostKind::Installed)
    }
}
