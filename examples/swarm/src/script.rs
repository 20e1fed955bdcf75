//! The demo script: a player who gathers boids, clicks on them, leaves them in peace, and then turns
//! time back a little.

#[cfg(feature = "game")]
use warpweft::backend::PlatformEvent;
use warpweft::prelude::*;

use crate::SKY;
use crate::pointer::Pointer;

/// In frames, from the start of a round.
const CLICKS: [u32; 2] = [40, 170];
const LEAVE: u32 = 180;
const ROUND: u32 = 420;

/// The line that the pointer follows in each round, in shares of the sky.
const STROKES: [[Vec2; 2]; 3] = [
    [vec2(0.40, 0.55), vec2(0.50, 0.45)],
    [vec2(0.80, 0.30), vec2(0.70, 0.40)],
    [vec2(0.20, 0.60), vec2(0.30, 0.70)],
];

/// Where in the sky the script's pointer is in a frame, if anywhere.
pub fn scripted_pointer(frame: u32) -> Option<Vec2> {
    let (round, time) = (frame / ROUND, frame % ROUND);
    let [from, to] = STROKES[round as usize % STROKES.len()];
    (time < LEAVE).then(|| (from.lerp(to, time as f32 / LEAVE as f32) * SKY).round())
}

/// The same with its clicks, as a step's input.
pub(crate) fn pointer(step: u32) -> Pointer {
    Pointer { position: scripted_pointer(step), clicks: CLICKS.contains(&(step % ROUND)) }
}

/// What the script's player does in a frame.
#[cfg(feature = "game")]
pub(crate) fn play(frame: u32, camera: &Camera, events: &mut Vec<PlatformEvent>) {
    const REWIND: [u32; 2] = [360, 390];
    /// How long a click holds the button down.
    const HOLD: u32 = 5;

    let time = frame % ROUND;
    let position = camera.world_to_screen(scripted_pointer(frame).unwrap_or(-SKY)).into();
    events.push(PlatformEvent::MouseMoved { position });
    for click in CLICKS.into_iter().filter(|&click| time == click || time == click + HOLD) {
        let (button, pressed) = (MouseButton::Left, time == click);
        events.push(PlatformEvent::MouseButton { button, pressed, position });
    }
    if REWIND.contains(&time) {
        events.push(PlatformEvent::Key { key: Key::R, pressed: time == REWIND[0], repeat: false });
    }
}
