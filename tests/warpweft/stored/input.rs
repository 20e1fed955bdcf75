//! A keymap with every button, and a recording with every event that is recorded.

use std::time::Duration;

use warpweft::backend::PlatformEvent;
use warpweft::input::*;
use warpweft::prelude::{Clock, Engine, Headless, Outside, ResMut, Resource, Setup, When, Window};

use super::sample;

actions! {
    enum Action { One, Two, Three, Undo }
}

/// No one action can have every button.
const SHARERS: [Action; 3] = [Action::One, Action::Two, Action::Three];

#[test]
fn a_keymap_of_format_1_opens_whole() {
    let undo = Binding::chord([Key::ControlLeft, Key::ShiftLeft], Key::Z);
    let file = sample("keymap-1.json", || {
        let mut buttons = vec![Button::Touch(3), Button::Pointer];
        buttons.extend(Key::ALL.iter().copied().map(Button::Key));
        buttons.extend(MouseButton::ALL.iter().copied().map(Button::Mouse));
        buttons.extend(PadButton::ALL.iter().copied().map(Button::Pad));
        buttons.extend(
            PadAxis::ALL.iter().flat_map(|&it| [Button::Negative(it), Button::Positive(it)]),
        );
        let mut keymap = Keymap::default();
        for (button, &action) in buttons.into_iter().zip(SHARERS.iter().cycle()) {
            keymap.bind(action, button);
        }
        keymap.bind(Action::Undo, undo);
        keymap.save().to_json().into_bytes()
    });

    let mut keymap = Keymap::default();
    assert_eq!(keymap.load(&SavedKeymap::from_json(&file).unwrap()), Ok(vec![]));
    let written: serde_json::Value = serde_json::from_slice(&file).unwrap();
    for action in SHARERS {
        let names = Vec::from_iter(keymap.bindings(action).map(|it| it.to_string()));
        assert_eq!(written["bindings"][format!("{action:?}")], serde_json::json!(names));
    }
    assert_eq!(Vec::from_iter(keymap.bindings(Action::Undo)), [undo]);
}

fn every_event() -> Vec<PlatformEvent> {
    use PlatformEvent as Event;
    let (pad, position, delta) = (PadId(2), [10.5, 20.25], [-1.5, 3.0]);
    let mut events = vec![
        Event::Key { key: Key::A, pressed: false, repeat: true },
        Event::Text('ż'),
        Event::MouseMoved { position },
        Event::MouseMotion { delta },
        Event::Wheel { delta },
        Event::PadConnected(pad),
        Event::PadDisconnected(pad),
        Event::Resized { size: [640, 360], pixel_ratio: 2.0 },
        Event::Focus(true),
        Event::Hidden,
        Event::Resumed { away: Duration::from_millis(1500) },
        Event::CloseRequested,
    ];
    let phases = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended, TouchPhase::Cancelled];
    events.extend(phases.map(|phase| Event::Touch { id: 9, phase, position }));
    events.extend(Key::ALL.iter().copied().map(Event::key_down));
    events.extend(MouseButton::ALL.iter().map(|&button| Event::MouseButton {
        button,
        pressed: true,
        position,
    }));
    events.extend(PadButton::ALL.iter().map(|&button| Event::PadButton {
        pad,
        button,
        pressed: true,
    }));
    events.extend(PadAxis::ALL.iter().map(|&axis| Event::PadAxis { pad, axis, value: 0.5 }));
    events
}

#[derive(Resource, Default)]
struct Seen(Vec<PlatformEvent>);

fn watcher(setup: &mut Setup) -> warpweft::ecs::SystemResult {
    setup.services().get_mut::<Window>()?.intercept_closing(true);
    setup.world().insert_resource(Seen::default());
    setup.add_system(When::Update, |window: Outside<Window>, mut seen: ResMut<Seen>| {
        seen.0.extend(window.events());
    });
    Ok(())
}

/// A recording has each key's position in its enum, so what it should hold is kept by name.
#[test]
fn a_recording_of_format_1_plays_whole() {
    let game = || Engine::builder("recorded").with(watcher);
    let listed = sample("recording-1.json", || serde_json::to_vec(&every_event()).unwrap());
    let listed: Vec<PlatformEvent> = serde_json::from_slice(&listed).unwrap();
    let file = sample("recording-1.wwir", || {
        let mut live = game()
            .with(RecorderModule::default())
            .start(Headless::new().with_size([800, 450]).devices())
            .unwrap();
        live.frame(0.125);
        live.frame(0.0625);
        live.frame_with(0.0, &listed);
        live.services().get::<Recording>().unwrap().to_bytes()
    });

    let playback = PlaybackModule::new(Recording::from_bytes(&file).unwrap());
    let mut again = game().with(playback).start(Headless::new().devices()).unwrap();
    while Playback::frame(&mut again).unwrap() {}
    assert_eq!(again.services().get::<Clock>().unwrap().real_elapsed(), 0.1875);
    let start = PlatformEvent::Resized { size: [800, 450], pixel_ratio: 1.0 };
    assert_eq!(
        again.world().unwrap().resource::<Seen>().unwrap().0,
        [&[start], &listed[..]].concat()
    );
}
