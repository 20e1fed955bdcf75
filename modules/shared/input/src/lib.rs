//! Actions, keymaps, gestures and recordings.
//!
//! A game defines its [`actions!`] and binds them in an [`InputModule`]. A system in any phase
//! takes [`Actions`]. [`Input`] holds the keymaps, and [`RawInput`] the devices themselves.

#![forbid(unsafe_code)]

mod action;
mod actions;
mod aim;
mod button;
mod controls;
mod error;
mod haptics;
mod input;
mod keymap;
mod module;
mod player;
mod raw;
mod recording;
mod target;
mod tuning;

pub use action::Action;
pub use actions::Actions;
pub use aim::{Aim, AimEnd, AimGesture};
pub use button::Button;
pub use controls::Controls;
pub use error::InputError;
pub use glam;
pub use haptics::{Haptic, Haptics};
pub use input::Input;
pub use keymap::{Binding, Keymap, SavedKeymap};
pub use module::{InputModule, RawInputModule};
pub use raw::{Block, Device, Press, RawInput, Touch};
pub use recording::{Playback, PlaybackModule, RecorderModule, Recording};
pub use target::{TargetLock, add_codecs};
pub use tuning::Tuning;
pub use warpweft_backend_api::{Key, MouseButton, PadAxis, PadButton, PadId, TouchPhase};
pub use warpweft_runtime::math::Rect;
