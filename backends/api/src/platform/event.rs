//! What a platform tells a game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Key, MouseButton, PadAxis, PadButton, PadId, TouchPhase};

/// Something that happened to the window or an input device.
///
/// Positions are in physical pixels from the window's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum PlatformEvent {
    /// A key went down or up. A held key sends further presses with `repeat` set.
    Key { key: Key, pressed: bool, repeat: bool },
    /// A character was typed, in the user's layout. Never a control character.
    Text(char),
    /// The pointer moved. Not sent while it is locked.
    MouseMoved { position: [f32; 2] },
    /// The mouse moved by `delta`, with y down, while the pointer was locked.
    MouseMotion { delta: [f32; 2] },
    /// A mouse button went down or up.
    MouseButton { button: MouseButton, pressed: bool, position: [f32; 2] },
    /// The wheel turned, in notches. Positive is to the right, and away from the user.
    Wheel { delta: [f32; 2] },
    /// A finger, known by `id` until it ends, did something.
    Touch { id: u64, phase: TouchPhase, position: [f32; 2] },
    /// A pad was plugged in, or was there from the start.
    PadConnected(PadId),
    /// A pad is gone. Its buttons count as released and its axes as zero, with no further event.
    PadDisconnected(PadId),
    /// A pad's button went down or up.
    PadButton { pad: PadId, button: PadButton, pressed: bool },
    /// A pad's stick or trigger moved.
    PadAxis { pad: PadId, axis: PadAxis, value: f32 },
    /// The window has a new size, which may be 0 by 0, or a new pixel ratio.
    Resized { size: [u32; 2], pixel_ratio: f32 },
    /// The window gained or lost the keyboard. Keys held when it is lost may never send a release.
    Focus(bool),
    /// The window was minimised, or its tab was left.
    Hidden,
    /// The window is back, after being hidden for `away`.
    Resumed { away: Duration },
    /// The user asked to close the window. It stays until the game answers [`Next::Quit`](crate::Next).
    CloseRequested,
    /// Everything on the GPU is gone: call [`DrawList::lose_context`](crate::DrawList::lose_context).
    ContextLost,
}

impl PlatformEvent {
    /// A key going down.
    pub const fn key_down(key: Key) -> Self {
        Self::Key { key, pressed: true, repeat: false }
    }

    /// A key coming up.
    pub const fn key_up(key: Key) -> Self {
        Self::Key { key, pressed: false, repeat: false }
    }

    /// The event for a typed character, or `None` for a control character.
    pub fn typed(character: char) -> Option<Self> {
        (!character.is_control()).then_some(Self::Text(character))
    }
}
