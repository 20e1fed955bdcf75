//! winit's keys, by our names.

use warpweft_backend_api::Key;
use winit::keyboard::KeyCode;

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
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
        Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
        IntlBackslash CapsLock NumLock ScrollLock PrintScreen Pause
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter NumpadEqual;
        KeyA => A KeyB => B KeyC => C KeyD => D KeyE => E KeyF => F KeyG => G KeyH => H KeyI => I
        KeyJ => J KeyK => K KeyL => L KeyM => M KeyN => N KeyO => O KeyP => P KeyQ => Q KeyR => R
        KeyS => S KeyT => T KeyU => U KeyV => V KeyW => W KeyX => X KeyY => Y KeyZ => Z
        ArrowUp => Up ArrowDown => Down ArrowLeft => Left ArrowRight => Right ContextMenu => Menu
    }
}
