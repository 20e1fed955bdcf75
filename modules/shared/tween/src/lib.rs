//! Tweens, timelines and timers.
//!
//! [`TweenModule`] runs [`Tweens`] and [`Timers`] once a frame, and [`FixedTweenModule`] runs
//! [`FixedTweens`] and [`FixedTimers`] in each fixed step, where they roll back. [`Ease`], [`Timer`]
//! and [`TimerList`] need neither.

#![forbid(unsafe_code)]

mod call;
mod ease;
mod error;
mod module;
mod timer;
mod tween;
mod value;

pub use ease::{Curve, Ease};
pub use error::TweenError;
pub use module::{FixedTweenModule, TweenModule};
pub use timer::{FixedTimers, Timer, TimerId, TimerList, Timers};
pub use tween::{
    FixedTweenFinished, FixedTweens, PlayingTween, Tween, TweenFinished, TweenId, Tweens,
};
pub use value::Tweenable;

/// A time that is this near its end has reached it. Lengths and deltas are rounded apart, so 18
/// frames of 1/60 s would otherwise fall just short of 0.3 s as often as not.
const SLACK: f64 = 1e-5;

/// A length of time from a game: finite, and not negative.
fn length(seconds: f32) -> f64 {
    if seconds > 0.0 { seconds.min(f32::MAX).into() } else { 0.0 }
}
