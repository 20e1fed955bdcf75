//! What a game can ask of the page.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::{
    BackendError, HostKind, Icon, Key, Orientation, PadId, Platform, PlatformEvent, Rumble,
    Severity, Unsupported, WindowOptions,
};

use super::bridge;
use crate::MAX_WAITING_EVENTS;

/// The canvas, and the events that wait for the next poll.
#[derive(Deserialize)]
pub(super) struct Page {
    pub(super) size: [u32; 2],
    pixel_ratio: f32,
    #[serde(skip)]
    events: Vec<PlatformEvent>,
}

impl Page {
    pub(super) fn open(
        WindowOptions { title, icon, .. }: &WindowOptions,
    ) -> Result<Self, BackendError> {
        let arguments = (title, Key::ALL, icon.as_ref().map(|icon| icon.size()[0]));
        bridge::exchange("open", arguments, icon.as_ref().map_or(&[], Icon::rgba), &mut Vec::new())
            .map_err(BackendError::NoDisplay)
    }

    pub(super) fn take_in(&mut self, events: &[PlatformEvent]) {
        for event in events {
            if let PlatformEvent::Resized { size, pixel_ratio } = *event {
                (self.size, self.pixel_ratio) = (size, pixel_ratio);
            }
        }
        self.events.extend_from_slice(events);
        self.events.truncate(MAX_WAITING_EVENTS);
    }
}

pub(super) struct PagePlatform(pub(super) Rc<RefCell<Page>>);

impl Platform for PagePlatform {
    fn poll(&mut self, events: &mut Vec<PlatformEvent>) {
        events.append(&mut self.0.borrow_mut().events);
    }

    fn now(&self) -> Duration {
        bridge::now()
    }

    fn stopwatch(&self) -> Option<fn() -> Duration> {
        Some(bridge::now)
    }

    fn size(&self) -> [u32; 2] {
        self.0.borrow().size
    }

    fn pixel_ratio(&self) -> f32 {
        self.0.borrow().pixel_ratio
    }

    fn log(&mut self, severity: Severity, message: &str) {
        log(severity, message);
    }

    fn clipboard(&mut self) -> Result<Option<String>, Unsupported> {
        bridge::call("clipboard", ()).or(Err(Unsupported("the clipboard")))
    }

    fn set_clipboard(&mut self, text: &str) -> Result<(), Unsupported> {
        bridge::call("setClipboard", (text,)).or(Err(Unsupported("the clipboard")))
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<(), Unsupported> {
        request("setFullscreen", (fullscreen,), "fullscreen")
    }

    fn lock_orientation(&mut self, orientation: Option<Orientation>) -> Result<(), Unsupported> {
        let name = orientation.map(|orientation| match orientation {
            Orientation::Portrait => "portrait",
            Orientation::Landscape => "landscape",
        });
        request("lockOrientation", (name,), "orientation lock")
    }

    fn lock_pointer(&mut self, locked: bool) -> Result<(), Unsupported> {
        request("lockPointer", (locked,), "pointer lock")
    }

    fn vibrate(&mut self, duration: Duration) -> Result<(), Unsupported> {
        request("vibrate", (milliseconds(duration),), "vibration")
    }

    fn rumble(&mut self, pad: PadId, rumble: Rumble) -> Result<(), Unsupported> {
        let arguments = (pad, rumble.strong(), rumble.weak(), milliseconds(rumble.duration()));
        request("rumble", arguments, "rumble on this pad")
    }

    fn prefers_reduced_motion(&self) -> Result<bool, Unsupported> {
        Ok(matches_media("(prefers-reduced-motion: reduce)"))
    }

    fn host(&self) -> Result<HostKind, Unsupported> {
        let is_installed = matches_media("(display-mode: standalone), (display-mode: minimal-ui)");
        Ok(if is_installed { HostKind::Installed } else { HostKind::Browser })
    }
}

pub(super) fn log(severity: Severity, message: &str) {
    let level = match severity {
        Severity::Warning => "warn",
        Severity::Error => "error",
        _ => "info",
    };
    bridge::tell("log", (level, message));
}

/// Calls a function that answers whether this browser can do `what`.
fn request(name: &str, arguments: impl Serialize, what: &'static str) -> Result<(), Unsupported> {
    if bridge::call(name, arguments) == Ok(true) { Ok(()) } else { Err(Unsupported(what)) }
}

fn matches_media(query: &str) -> bool {
    bridge::call("matches", (query,)) == Ok(true)
}

fn milliseconds(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}
