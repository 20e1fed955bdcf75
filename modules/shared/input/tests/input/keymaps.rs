use super::*;

fn keymap() -> Keymap<Do> {
    Game::new().input().keymap(0).unwrap().clone()
}

fn names(keymap: &Keymap<Do>, action: Do) -> Vec<String> {
    keymap.bindings(action).map(|binding| binding.to_string()).collect()
}

fn loaded(bindings: &str) -> (Keymap<Do>, Vec<String>) {
    let text = format!(r#"{{ "version": 1, "later": [], "bindings": {{ {bindings} }} }}"#);
    let mut keymap = keymap();
    let ignored = keymap.load(&SavedKeymap::from_json(text.as_bytes()).unwrap()).unwrap();
    (keymap, ignored)
}

#[test]
fn taking_a_key_reports_who_lost_it() {
    let mut keymap = keymap();
    keymap.bind(Do::Menu, Key::W);
    assert_eq!(
        keymap.rebind(Do::Jump, Some(Key::Space.into()), Key::W),
        Ok(vec![Do::Up, Do::Menu])
    );
    assert_eq!(names(&keymap, Do::Jump), ["W", "Pad.South", "Touch.0"]);
    assert_eq!(names(&keymap, Do::Up), [""; 0]);
    assert_eq!(keymap.rebind(Do::Up, None, Key::Up), Ok(vec![]));
    assert!(keymap.unbind(Do::Up, Key::Up) && !keymap.unbind(Do::Up, Key::Up));
}

#[test]
fn rebinding_to_a_key_that_the_action_has_leaves_it_once() {
    let mut keymap = keymap();
    for old in [Some(Key::Space.into()), Some(PadButton::South.into()), Some(Key::Z.into()), None] {
        assert_eq!(keymap.rebind(Do::Jump, old, Key::Space), Ok(vec![]));
        assert_eq!(names(&keymap, Do::Jump).iter().filter(|name| *name == "Space").count(), 1);
    }
}

#[test]
fn a_reserved_key_can_be_neither_given_nor_taken() {
    let mut changed = keymap();
    let refusal = Err(InputError::Reserved { button: Key::Escape.into() });
    assert_eq!(changed.rebind(Do::Jump, None, Key::Escape), refusal);
    assert_eq!(changed.rebind(Do::Jump, None, Binding::chord([Key::Escape], Key::J)), refusal);
    assert_eq!(changed.rebind(Do::Menu, Some(Key::Escape.into()), Key::M), refusal);
    assert_eq!(changed, keymap());
}

#[test]
fn the_press_that_chooses_a_binding_does_not_set_its_action_off() {
    let mut game = Game::new();
    game.frame(&[down(Key::J)]);
    let (button, _) = game.raw().presses().next().unwrap();
    game.input().keymap_mut(0).unwrap().rebind(Do::Jump, Some(Key::Space.into()), button).unwrap();
    assert_eq!(state(game.frame(&[]), Do::Jump), "h");
    assert_eq!(state(game.frame(&[up(Key::J), down(Key::Space)]), Do::Jump), "r");
}

#[test]
fn every_binding_is_found_by_its_name() {
    let keys = Key::ALL.iter().map(|&key| key.into());
    let mouse = MouseButton::ALL.iter().map(|&button| button.into());
    let pad = PadButton::ALL.iter().map(|&button| button.into());
    let axes = PadAxis::ALL.iter().flat_map(|&it| [Button::Negative(it), Button::Positive(it)]);
    for button in
        keys.chain(mouse).chain(pad).chain(axes).chain([Button::Touch(255), Button::Pointer])
    {
        for binding in [button.into(), Binding::chord([Key::AltLeft.into(), button], Key::A)] {
            assert_eq!(Binding::from_name(&binding.to_string()), Some(binding));
        }
    }
    let chord = Binding::chord([Key::ControlLeft, Key::ShiftLeft], Key::S);
    assert_eq!(Binding::from_name(" shiftright + CONTROLLEFT+controlright+s"), Some(chord));
    for bad in ["", "+", "A+", "Pad.", "Touch.256", "A+B+C+D+E", "é"] {
        assert_eq!(Binding::from_name(bad), None, "{bad}");
    }
}

#[test]
fn a_saved_keymap_loads_from_json_and_from_any_serde_format() {
    let mut changed = keymap();
    changed.rebind(Do::Jump, Some(Key::Space.into()), Key::W).unwrap();
    let saved = changed.save();
    let compact = postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap();
    for read in [SavedKeymap::from_json(saved.to_json().as_bytes()).unwrap(), compact] {
        let mut fresh = keymap();
        assert_eq!(fresh.load(&read), Ok(vec![]));
        assert_eq!(fresh.save(), saved);
    }
}

#[test]
fn it_loads_as_notepad_saves_it() {
    let saved = keymap().save();
    let text = format!("\u{feff}{}\r\n", saved.to_json().replace('\n', "\r\n"));
    let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [text.as_bytes(), &wide] {
        assert_eq!(SavedKeymap::from_json(bytes).as_ref(), Ok(&saved));
    }
}

#[test]
fn unknown_entries_are_ignored_and_listed_and_their_actions_keep_their_defaults() {
    let (keymap, ignored) = loaded(r#""Fly": ["F"], "Jump": ["Hyper", "J"], "Up": ["Wand.1"]"#);
    assert_eq!(ignored, ["Fly", "Hyper", "Wand.1"]);
    assert_eq!([Do::Jump, Do::Up, Do::Down].map(|it| names(&keymap, it)), [["J"], ["W"], ["S"]]);
}

#[test]
fn a_file_cannot_move_a_reserved_key() {
    let (keymap, ignored) = loaded(r#""Jump": ["Escape", "J"], "Menu": []"#);
    assert_eq!(ignored, ["Escape"]);
    assert_eq!([Do::Jump, Do::Menu].map(|it| names(&keymap, it)), [["J"], ["Escape"]]);
}

#[test]
fn bindings_past_the_limit_are_ignored() {
    let many = Vec::from_iter((0..70).map(|number| format!(r#""Touch.{number}""#))).join(",");
    let (keymap, ignored) = loaded(&format!(r#""Jump": [{many}]"#));
    assert_eq!((keymap.bindings(Do::Jump).count(), ignored.len()), (64, 6));
}

#[test]
fn a_later_version_is_told_from_damage() {
    let too_new = InputError::TooNew { what: "keymap", found: 2, known: 1 };
    assert_eq!(SavedKeymap::from_json(br#"{ "version": 2, "bindings": 7 }"#), Err(too_new.clone()));
    let unchecked = serde_json::from_str(r#"{ "version": 2, "bindings": {} }"#).unwrap();
    assert_eq!(keymap().load(&unchecked), Err(too_new));

    let damaged = SavedKeymap::from_json(b"{ \"version\": 1,\n \"bindings\": 7 }").unwrap_err();
    assert!(matches!(&damaged, InputError::Corrupt { cause, .. } if cause.contains("line 2")));
    assert!(matches!(SavedKeymap::from_json(b""), Err(InputError::Corrupt { .. })));
    let huge = vec![b' '; (1 << 20) + 1];
    assert!(matches!(SavedKeymap::from_json(&huge), Err(InputError::TooLarge { .. })));
}
