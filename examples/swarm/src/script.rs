//! The demo script: a player who gathers boids, clicks on them, and then leaves them in peace.

use glam::Vec2;

use crate::{Pointer, SKY};

/// In frames, from the start of a round.
const CLICKS: [u32; 2] = [40, 170];
const LEAVE: u32 = 180;
const ROUND: u32 = 420;
/// How long a click holds the button down.
const HOLD: u32 = 5;

/// The line that the pointer follows in each round, in shares of the sky.
const STROKES: [[Vec2; 2]; 3] = [
    [Vec2::new(0.40, 0.55), Vec2::new(0.50, 0.45)],
    [Vec2::new(0.80, 0.30), Vec2::new(0.70, 0.40)],
    [Vec2::new(0.20, 0.60), Vec2::new(0.30, 0.70)],
];

/// What the script's player does in a frame.
pub fn scripted_pointer(frame: u32) -> Pointer {
    let (round, time) = (frame / ROUND, frame % ROUND);
    let [from, to] = STROKES[round as usize % STROKES.len()];
    Pointer {
        position: (time < LEAVE).then(|| from.lerp(to, time as f32 / LEAVE as f32) * SKY),
        pressed: CLICKS.iter().any(|&click| (click..click + HOLD).contains(&time)),
    }
}
