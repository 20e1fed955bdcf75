use std::time::Duration;

use warpweft_backend_api::*;

#[test]
fn keys_and_buttons_are_stored_by_name() {
    for (index, &key) in Key::ALL.iter().enumerate() {
        assert_eq!((key as usize, Key::from_name(key.name())), (index, Some(key)));
        assert_eq!(serde_json::to_value(key).unwrap(), key.name());
    }
    assert_eq!(PadButton::from_name("Jump"), None);

    let event = PlatformEvent::PadAxis { pad: PadId(1), axis: PadAxis::LeftY, value: -0.5 };
    let text = r#"{"PadAxis":{"pad":1,"axis":"LeftY","value":-0.5}}"#;
    assert_eq!(serde_json::to_string(&event).unwrap(), text);
    assert_eq!(serde_json::from_str::<PlatformEvent>(text).unwrap(), event);
}

#[test]
fn control_characters_are_not_text() {
    assert_eq!(['\u{1b}', '\r', '\u{8}', '\u{7f}'].map(PlatformEvent::typed), [None; 4]);
    assert_eq!(PlatformEvent::typed('織'), Some(PlatformEvent::Text('織')));
}

#[test]
fn rumble_levels_are_clamped() {
    let levels = |strong, weak| {
        let rumble = Rumble::new(strong, weak, Duration::MAX);
        [rumble.strong(), rumble.weak()]
    };
    assert_eq!([levels(f32::NAN, f32::INFINITY), levels(-1.0, 0.5)], [[0.0, 1.0], [0.0, 0.5]]);
}

#[test]
fn an_icon_has_as_many_pixels_as_it_says() {
    assert!(Icon::new([2, 1], [0; 8]).is_ok());
    for (size, length) in [([2, 1], 7), ([0, 0], 0), ([1 << 31, 1 << 31], 4)] {
        assert!(Icon::new(size, vec![0; length]).is_err());
    }
}
