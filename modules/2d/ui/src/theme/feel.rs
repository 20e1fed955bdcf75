//! A theme's delays and speeds.

use warpweft_options::options;

/// A theme's delays and speeds. Times are real seconds, so the UI works while the game is paused.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feel {
    /// How far a press may move and still be a tap, in units.
    #[default(8.0)]
    pub slop: f32,
    /// How far a notch of the wheel scrolls, in units.
    #[default(60.0)]
    pub wheel_step: f32,
    /// The time in which a fling loses half its speed.
    #[default(0.2)]
    pub fling_half_life: f32,
    /// How long a button is held before it repeats.
    #[default(0.4)]
    pub repeat_delay: f32,
    /// The time between its repeats.
    #[default(0.06)]
    pub repeat_interval: f32,
    /// How long the pointer or the focus rests on something before its tip shows.
    #[default(0.5)]
    pub tip_delay: f32,
    /// How long a bar shows a loss before that drains.
    #[default(0.4)]
    pub loss_delay: f32,
    /// The share of the bar that then drains in a second.
    #[default(0.6)]
    pub loss_speed: f32,
    /// The characters that a conversation types in a second.
    #[default(45.0)]
    pub typing_speed: f32,
}
