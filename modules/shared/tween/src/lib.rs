//! Tweens, timelines and timers.
