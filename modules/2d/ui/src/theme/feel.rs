//! A theme's delays and speeds.

use warpweft_options::options;

/// A theme's delays and speeds. Times are real seconds, so the UI works while the game is paused.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feel {
    /// How far a press may move and still be a tap; 8 units by default.
    pub slop: f32,
    /// How far a notch of the wheel scrolls; 60 units by default.
    pub wheel_step: f32,
    /// The time in which a fling loses half its speed; 0.2 by default.
    pub fling_half_life: f32,
    /// How long a button is held before it repeats; 0.4 by default.
    pub repeat_delay: f32,
    /// The time between its repeats; 0.06 by default.
    pub repeat_interval: f32,
    /// How long the pointer or the focus rests on something before its tip shows; 0.5 by default.
    pub tip_delay: f32,
    /// How long a bar shows a loss before that drains; 0.4 by default.
    pub loss_delay: f32,
    /// The share of the bar that then drains in a second; 0.6 by default.
    pub loss_speed: f32,
    /// The characters that a dialogue types in a second; 45 by default.
    pub typing_speed: f32,
}

impl Default for Feel {
    fn default() -> Self {
        Self {
            slop: 8.0,
            wheel_step: 60.0,
            fling_half_life: 0.2,
            repeat_delay: 0.4,
            repeat_interval: 0.06,
            tip_delay: 0.5,
            loss_delay: 0.4,
            loss_speed: 0.6,
            typing_speed: 45.0,
        }
    }
}
