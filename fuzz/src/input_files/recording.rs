//! Recordings, behind a header that is right.

use std::time::Duration;

use warpweft_backend_api::PlatformEvent::{self, *};
use warpweft_headless::Headless;
use warpweft_input::{
    Action, Input, InputModule, Key, MouseButton, PadAxis, PadButton, PadId, Playback,
    PlaybackModule, RawInput, RecorderModule, Recording, Rect, TouchPhase,
};
use warpweft_runtime::{Engine, Failures, Module};

use super::keymap::{Do, defaults};

const START: &[u8] = b"WWIR\x01\0\0\0";
const PAD: PadId = PadId(1);
const STEP: f32 = 1.0 / 60.0;

const FRAMES: &[&[PlatformEvent]] = &[
    &[PlatformEvent::key_down(Key::ControlRight), PlatformEvent::key_down(Key::S), Text('é')],
    &[MouseMoved { position: [9.0; 2] }, Wheel { delta: [0.0, 1.0] }],
    &[PlatformEvent::MouseButton { button: MouseButton::Left, pressed: true, position: [9.0; 2] }],
    &[MouseMotion { delta: [3.0, -4.0] }, Resized { size: [800, 600], pixel_ratio: 2.0 }],
    &[touch(0, TouchPhase::Started, 10.0), touch(1, TouchPhase::Started, 200.0)],
    &[touch(2, TouchPhase::Started, 600.0), touch(2, TouchPhase::Moved, 650.0)],
    &[touch(1, TouchPhase::Moved, 300.0), touch(0, TouchPhase::Ended, 10.0)],
    &[
        PadConnected(PAD),
        PlatformEvent::PadButton { pad: PAD, button: PadButton::South, pressed: true },
    ],
    &[PlatformEvent::PadAxis { pad: PAD, axis: PadAxis::RightX, value: -0.7 }],
    &[PadDisconnected(PAD), Focus(false), Hidden],
    &[Resumed { away: Duration::from_secs(3) }, Focus(true), ContextLost],
];

const fn touch(id: u64, phase: TouchPhase, x: f32) -> PlatformEvent {
    Touch { id, phase, position: [x, 10.0] }
}

fn start(module: impl Module) -> Engine {
    let bind = |input: InputModule<Do>, (action, binding)| input.bind(action, binding);
    let input = defaults().iter().fold(InputModule::default().with_players(2), bind);
    let game = Engine::builder("fuzz").with(input).with(module);
    let mut engine = game.start(Headless::new().devices()).unwrap();
    let raw = engine.services_mut().get_mut::<RawInput>().unwrap();
    raw.set_touch_button(0, Some(Rect::new(0.0, 0.0, 50.0, 50.0)));
    engine
}

pub(super) fn valid() -> Vec<u8> {
    let mut engine = start(RecorderModule::default());
    FRAMES.iter().for_each(|events| engine.frame_with(STEP, events));
    engine.services().get::<Recording>().unwrap().to_bytes().split_off(START.len() + 4)
}

pub(super) fn check(body: &[u8]) -> bool {
    // The bytes also stand for a whole file, for the sake of the header's checks.
    _ = Recording::from_bytes(body);

    let file = [START, &crc32fast::hash(body).to_le_bytes(), body].concat();
    let Ok(recording) = Recording::from_bytes(&file) else { return false };
    assert_eq!(recording.to_bytes(), file);
    play(recording);
    true
}

fn play(recording: Recording) {
    let frames = recording.frames();
    let mut engine = start(PlaybackModule::new(recording));
    while Playback::frame(&mut engine).unwrap() {
        for controls in input(&engine).frame() {
            assert!(controls.movement().length() < 1.001, "{controls:?}");
            assert!(controls.look().is_finite() && controls.zoom().is_finite(), "{controls:?}");
            assert!(controls.pointer().is_none_or(|it| it.is_finite()), "{controls:?}");
        }
    }
    let played = engine.services().get::<Playback>().unwrap().frames_played();
    assert!(played == frames || !engine.is_running(), "{played} of {frames} frames were played");

    engine.frame_with(STEP, &[Focus(false)]);
    let stuck = Do::ALL.iter().find(|&&action| input(&engine).frame()[0].held(action));
    assert!(stuck.is_none() || !engine.is_running(), "{stuck:?} is stuck");
    assert_eq!(engine.services().get::<Failures>().unwrap().total(), 0);
}

fn input(engine: &Engine) -> &Input<Do> {
    engine.services().get().unwrap()
}
