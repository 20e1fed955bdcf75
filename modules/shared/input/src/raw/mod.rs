//! The devices as they are, before any binding.

mod events;
mod filter;
mod touch;

use std::fmt;

use warpweft_backend_api::{PadAxis, PadId};
use warpweft_runtime::math::{Rect, Vec2};

pub use filter::{Block, Press};
pub use touch::Touch;

use crate::Button;
use filter::Filter;

/// How far a stick or a trigger goes before it counts here as a button that is down.
const HALF_WAY: f32 = 0.5;

/// More buttons than are usually down at once.
pub(crate) const USUAL_DOWN: usize = 32;
/// More than a mouse that reports 8,000 times a second sends in a frame.
const USUAL_EVENTS: usize = 512;

/// A kind of device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard or the mouse.
    #[default]
    Desk,
    /// A gamepad.
    Pad,
    /// The screen.
    Touch,
}

/// A button on one device.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Source {
    pub(crate) button: Button,
    pub(crate) pad: Option<PadId>,
}

/// A button has moved.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub(crate) source: Source,
    pub(crate) from: f32,
    pub(crate) to: f32,
    /// The game's actions are not to see it go further down.
    pub(crate) is_swallowed: bool,
}

/// The keyboard, the mouse, touches and gamepads as of this frame. Systems outside the fixed phases
/// take it as `Outside<RawInput>`.
///
/// It knows nothing of steps, so a fixed system that read it would miss or repeat presses.
#[derive(Default)]
pub struct RawInput {
    /// The latest change of each button that is down.
    pub(crate) down: Vec<Change>,
    /// This frame's, in order.
    pub(crate) changes: Vec<Change>,
    /// Each of this frame's moves of the locked mouse that the game may see.
    pub(crate) free_motions: Vec<Vec2>,
    /// The part of the wheel's turn that the game may see.
    pub(crate) free_wheel: Vec2,
    /// Where the left mouse button went down, if it did in this frame.
    pub(crate) click: Option<Vec2>,
    /// The window has lost the focus or been hidden in this frame.
    pub(crate) is_interrupted: bool,
    pointer: Option<Vec2>,
    motion: Vec2,
    wheel: Vec2,
    text: String,
    touches: Vec<Touch>,
    touch_buttons: Vec<(u8, Rect)>,
    pads: Vec<PadId>,
    filter: Filter,
    last_device: Device,
    touch_override: Option<bool>,
    is_unfocused: bool,
    window_width: f32,
    pub(crate) pixel_ratio: f32,
    /// The clock's real time.
    pub(crate) seconds: f64,
}

impl fmt::Debug for RawInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RawInput")
            .field("pointer", &self.pointer())
            .field("pads", &self.pads())
            .finish_non_exhaustive()
    }
}

impl RawInput {
    /// With room for a busy frame, so that a device's first use does not allocate.
    pub(crate) fn with_room() -> Self {
        Self {
            down: Vec::with_capacity(USUAL_DOWN),
            changes: Vec::with_capacity(USUAL_EVENTS),
            free_motions: Vec::with_capacity(USUAL_EVENTS),
            text: String::with_capacity(USUAL_EVENTS),
            touches: Vec::with_capacity(touch::MOST_TOUCHES),
            pads: Vec::with_capacity(events::MOST_PADS),
            ..Self::default()
        }
    }

    /// Whether a button is down, on any pad if it is a pad's. A stick must be half way.
    pub fn held(&self, button: impl Into<Button>) -> bool {
        let button = button.into();
        self.down.iter().any(|down| down.source.button == button && down.to >= HALF_WAY)
    }

    /// Whether it went down in this frame. Auto-repeat does not count.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        let button = button.into();
        self.presses().any(|(pressed, _)| pressed == button)
    }

    /// Whether it came up in this frame.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        let button = button.into();
        let mut own = self.changes.iter().filter(|change| change.source.button == button);
        own.any(|change| change.from >= HALF_WAY && change.to < HALF_WAY)
    }

    /// Each button that went down in this frame, in order, with its pad if it is a pad's. A screen
    /// that asks for a new binding, or for a player to join, takes the first.
    pub fn presses(&self) -> impl Iterator<Item = (Button, Option<PadId>)> {
        let presses = self.changes.iter().filter(|it| it.from < HALF_WAY && it.to >= HALF_WAY);
        presses.map(|Change { source, .. }| (source.button, source.pad))
    }

    /// Where the mouse or the first finger is, in physical pixels from the window's top left. It is
    /// `None` until one of them has given a position.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// How far the mouse has moved in this frame while the pointer is locked.
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    /// The notches that the wheel has turned in this frame, to the right and away from the player.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// What was typed in this frame.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The gamepads, up to 16, in the order in which they were connected.
    pub fn pads(&self) -> &[PadId] {
        &self.pads
    }

    /// How far a button of one pad is down, from 0 to 1.
    pub fn pad_value(&self, pad: PadId, button: impl Into<Button>) -> f32 {
        self.value(Source { button: button.into(), pad: Some(pad) })
    }

    /// A stick's or a trigger's position, with no dead zone.
    pub fn pad_axis(&self, pad: PadId, axis: PadAxis) -> f32 {
        self.pad_value(pad, Button::Positive(axis)) - self.pad_value(pad, Button::Negative(axis))
    }

    /// The kind of device that was pressed last, for choosing which prompts to show.
    pub fn last_device(&self) -> Device {
        self.last_device
    }

    /// Whether to show touch controls: the last press was a finger's, unless the game has
    /// [decided](Self::override_touch).
    pub fn is_touch(&self) -> bool {
        self.touch_override.unwrap_or(self.last_device == Device::Touch)
    }

    /// Fixes the answer of [`is_touch`](Self::is_touch), or with `None` leaves it to detection.
    pub fn override_touch(&mut self, is_touch: Option<bool>) {
        self.touch_override = is_touch;
    }

    fn value(&self, source: Source) -> f32 {
        self.down.iter().find(|down| down.source == source).map_or(0.0, |down| down.to)
    }
}
