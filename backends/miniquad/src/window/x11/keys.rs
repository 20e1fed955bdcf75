//! The place of each X11 key code, which on Linux is the kernel's code plus eight.

use warpweft_backend_api::Key::{self, *};

/// Runs of consecutive kernel codes, each with its first.
#[rustfmt::skip]
const RUNS: &[(u8, &[Key])] = &[
    (1, &[Escape, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal]),
    (14, &[Backspace, Tab, Q, W, E, R, T, Y, U, I, O, P, BracketLeft, BracketRight, Enter]),
    (29, &[ControlLeft, A, S, D, F, G, H, J, K, L, Semicolon, Quote, Backquote]),
    (42, &[ShiftLeft, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, ShiftRight]),
    (55, &[NumpadMultiply, AltLeft, Space, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, NumLock, ScrollLock]),
    (71, &[Numpad7, Numpad8, Numpad9, NumpadSubtract, Numpad4, Numpad5, Numpad6, NumpadAdd]),
    (79, &[Numpad1, Numpad2, Numpad3, Numpad0, NumpadDecimal]),
    (86, &[IntlBackslash, F11, F12]),
    (96, &[NumpadEnter, ControlRight, NumpadDivide, PrintScreen, AltRight]),
    (102, &[Home, Up, PageUp, Left, Right, End, Down, PageDown, Insert, Delete]),
    (117, &[NumpadEqual]),
    (119, &[Pause]),
    (125, &[SuperLeft, SuperRight, Menu]),
];

pub(super) fn at(x11_code: u8) -> Option<Key> {
    let code = x11_code.checked_sub(8)?;
    RUNS.iter().find_map(|&(first, keys)| keys.get(usize::from(code.checked_sub(first)?)).copied())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_one_code() {
        let mut keys: Vec<_> = (0..=u8::MAX).filter_map(at).collect();
        keys.sort();
        assert_eq!(keys, Key::ALL);
    }
}
