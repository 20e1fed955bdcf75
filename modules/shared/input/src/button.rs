//! Whatever can be pressed.

use std::fmt;

use warpweft_backend_api::{Key, MouseButton, PadAxis, PadButton};

/// Whatever can be pressed, on any device. A [`Key`], a [`MouseButton`] and a [`PadButton`] each
/// convert into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A place on the keyboard.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A button of a gamepad.
    Pad(PadButton),
    /// A stick pushed left or up.
    Negative(PadAxis),
    /// A stick pushed right or down, or a trigger pulled.
    Positive(PadAxis),
    /// A [button on the screen](crate::RawInput::set_touch_button), by the game's number for it.
    Touch(u8),
    /// The left mouse button, or the first finger that is not on a touch button.
    Pointer,
}

impl Button {
    /// The button that displays as `name`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        fn find<T: Copy>(all: &[T], name_of: fn(T) -> &'static str, name: &str) -> Option<T> {
            all.iter().copied().find(|&value| name_of(value).eq_ignore_ascii_case(name))
        }
        let name = name.trim().to_ascii_lowercase();
        let axis = |name| find(PadAxis::ALL, PadAxis::name, name);
        match name.split_once('.') {
            None if name == "pointer" => Some(Self::Pointer),
            None => find(Key::ALL, Key::name, &name).map(Self::Key),
            Some(("mouse", name)) => {
                find(MouseButton::ALL, MouseButton::name, name).map(Self::Mouse)
            }
            Some(("pad", name)) => find(PadButton::ALL, PadButton::name, name).map(Self::Pad),
            Some(("negative", name)) => axis(name).map(Self::Negative),
            Some(("positive", name)) => axis(name).map(Self::Positive),
            Some(("touch", number)) => number.parse().ok().map(Self::Touch),
            Some(_) => None,
        }
    }

    pub(crate) fn is_analog(self) -> bool {
        matches!(self, Self::Negative(_) | Self::Positive(_))
    }

    /// A chord takes a modifier from either side of the keyboard.
    pub(crate) fn either_side(self) -> Self {
        match self {
            Self::Key(Key::ShiftRight) => Key::ShiftLeft.into(),
            Self::Key(Key::ControlRight) => Key::ControlLeft.into(),
            Self::Key(Key::AltRight) => Key::AltLeft.into(),
            Self::Key(Key::SuperRight) => Key::SuperLeft.into(),
            other => other,
        }
    }
}

/// The name that saved keymaps have: `Space`, `Mouse.Left`, `Pad.South`, `Negative.LeftX`, `Touch.0`.
impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key.name()),
            Self::Mouse(button) => write!(f, "Mouse.{}", button.name()),
            Self::Pad(button) => write!(f, "Pad.{}", button.name()),
            Self::Negative(axis) => write!(f, "Negative.{}", axis.name()),
            Self::Positive(axis) => write!(f, "Positive.{}", axis.name()),
            Self::Touch(number) => write!(f, "Touch.{number}"),
            Self::Pointer => f.write_str("Pointer"),
        }
    }
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Button {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}
