//! miniquad's keys, by our names.

use miniquad::KeyCode;
use warpweft_backend_api::Key;

macro_rules! keys {
    ($code:ident; $($same:ident)*; $($theirs:ident => $ours:ident)*) => {
        match $code {
            $(KeyCode::$same => Some(Key::$same),)*
            $(KeyCode::$theirs => Some(Key::$ours),)*
            _ => None,
        }
    };
}

pub(super) fn translate(code: KeyCode) -> Option<Key> {
    keys! {
        code;
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Up Down Left Right Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
        Minus Equal Backslash Semicolon Comma Period Slash CapsLock NumLock ScrollLock PrintScreen Pause Menu;
        Key0 => Digit0 Key1 => Digit1 Key2 => Digit2 Key3 => Digit3 Key4 => Digit4
        Key5 => Digit5 Key6 => Digit6 Key7 => Digit7 Key8 => Digit8 Key9 => Digit9
        Kp0 => Numpad0 Kp1 => Numpad1 Kp2 => Numpad2 Kp3 => Numpad3 Kp4 => Numpad4
        Kp5 => Numpad5 Kp6 => Numpad6 Kp7 => Numpad7 Kp8 => Numpad8 Kp9 => Numpad9
        KpAdd => NumpadAdd KpSubtract => NumpadSubtract KpMultiply => NumpadMultiply KpDivide => NumpadDivide
        KpDecimal => NumpadDecimal KpEnter => NumpadEnter KpEqual => NumpadEqual
        LeftShift => ShiftLeft RightShift => ShiftRight LeftControl => ControlLeft RightControl => ControlRight
        LeftAlt => AltLeft RightAlt => AltRight LeftSuper => SuperLeft RightSuper => SuperRight
        LeftBracket => BracketLeft RightBracket => BracketRight GraveAccent => Backquote Apostrophe => Quote
        World1 => IntlBackslash World2 => IntlBackslash
    }
}
