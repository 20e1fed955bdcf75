//! The names of keys, buttons and axes.

use serde::{Deserialize, Serialize};

/// Compact formats store a variant's position, so new variants go at the end.
macro_rules! named {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum $name { $($(#[$doc])* $variant),* }

        impl $name {
            /// Every value, in order: `ALL[value as usize] == value`.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The variant's name, which is also what serde writes in text formats.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($variant)),* }
            }

            /// The value with this [`name`](Self::name).
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == name)
            }
        }
    };
}

named! {
    /// A place on the keyboard, named for what a US layout prints there.
    Key {
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        Up, Down, Left, Right,
        Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
        ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight,
        Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Comma, Period, Slash,
        /// The key between the left shift and Z on ISO keyboards.
        IntlBackslash,
        CapsLock, NumLock, ScrollLock, PrintScreen, Pause, Menu,
        Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
        NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter, NumpadEqual,
    }
}

named! {
    /// A button of a mouse.
    MouseButton { Left, Right, Middle, Back, Forward }
}

named! {
    /// A button of a gamepad, named for its place.
    PadButton {
        South, East, West, North,
        LeftBumper, RightBumper, LeftTrigger, RightTrigger,
        Select, Start, Guide,
        LeftStick, RightStick,
        Up, Down, Left, Right,
    }
}

named! {
    /// An axis of a gamepad. Sticks go from -1 to 1, with x right and y down, as on the screen.
    /// Triggers go from 0 to 1. No dead zone has been applied.
    PadAxis { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger }
}

/// A gamepad, for as long as it is connected.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PadId(pub u32);

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TouchPhase {
    /// It touched the screen.
    Started,
    /// It moved.
    Moved,
    /// It was lifted.
    Ended,
    /// The system took the touch for itself.
    Cancelled,
}
