//! Keymaps, and the names of bindings in them.

use warpweft_input::{Binding, Button, Key, Keymap, PadAxis, PadButton, SavedKeymap, actions};

actions! {
    pub(super) enum Do { Jump, Fire, Save, Menu }
}

/// A binding of each kind.
pub(super) fn defaults() -> Keymap<Do> {
    let mut keymap = Keymap::default();
    keymap.bind(Do::Jump, Key::Space);
    keymap.bind(Do::Jump, PadButton::South);
    keymap.bind(Do::Jump, Button::Touch(0));
    keymap.bind(Do::Fire, Button::Pointer);
    keymap.bind(Do::Fire, Button::Positive(PadAxis::RightTrigger));
    keymap.bind(Do::Save, Binding::chord([Key::ControlLeft], Key::S));
    keymap.bind(Do::Menu, Key::Escape);
    keymap.reserve(Key::Escape);
    keymap
}

/// With no spaces, so that damage falls on what matters.
pub(super) fn valid() -> Vec<u8> {
    serde_json::to_vec(&defaults().save()).unwrap()
}

pub(super) fn check(file: &[u8]) -> bool {
    let Ok(saved) = SavedKeymap::from_json(file) else { return false };
    let mut keymap = defaults();
    keymap.load(&saved).expect("the version has been checked");

    let uses_escape = |(_, it): &(Do, Binding)| {
        it.modifiers().chain([it.button()]).any(|button| button == Key::Escape.into())
    };
    let reserved = Vec::from_iter(keymap.iter().filter(uses_escape));
    assert_eq!(reserved, [(Do::Menu, Key::Escape.into())], "a reserved key has moved");
    keymap.iter().for_each(|(_, binding)| check_name(binding));
    assert_eq!(SavedKeymap::from_json(saved.to_json().as_bytes()).as_ref(), Ok(&saved));
    true
}

pub(super) fn check_binding(name: &[u8]) -> bool {
    Binding::from_name(&String::from_utf8_lossy(name)).map(check_name).is_some()
}

fn check_name(binding: Binding) {
    assert_eq!(Binding::from_name(&binding.to_string()), Some(binding));
}
