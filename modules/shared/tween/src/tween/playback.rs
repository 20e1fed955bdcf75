use std::fmt;

use warpweft_ecs::{Inspect, World};

use super::pacing::Stretch;
use super::sweep::Calls;
use super::{Tween, TweenId};
use crate::{SLACK, TweenError, length};

/// A tween that is playing, and its playhead.
#[derive(Inspect)]
pub struct PlayingTween {
    pub(super) tween: Tween,
    head: Head,
}

impl fmt::Debug for PlayingTween {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlayingTween")
            .field("id", &self.id())
            .field("time", &self.time())
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Inspect)]
struct Head {
    id: TweenId,
    time: f64,
    /// Where it will jump to before it plays on.
    sought: Option<f64>,
    has_started: bool,
    is_reversed: bool,
    is_paused: bool,
    is_finished: bool,
    is_kept: bool,
    in_real_time: bool,
}

impl PlayingTween {
    pub(super) fn new(id: TweenId, tween: Tween) -> Self {
        let head = Head {
            id,
            time: 0.0,
            sought: None,
            has_started: false,
            is_reversed: false,
            is_paused: false,
            is_finished: false,
            is_kept: false,
            in_real_time: false,
        };
        Self { tween, head }
    }

    /// What [`Tweens`](crate::Tweens) and its events know it by.
    pub fn id(&self) -> TweenId {
        self.head.id
    }

    /// The seconds from its start, with the delay.
    pub fn time(&self) -> f32 {
        self.head.sought.unwrap_or(self.head.time) as f32
    }

    /// Whether it has reached its end, or in reverse its start. It is then dropped, unless it
    /// is kept.
    pub fn is_finished(&self) -> bool {
        self.head.is_finished
    }

    /// Sets whether it stays after it has finished, to reverse or seek, until it is stopped.
    pub fn set_kept(&mut self, is_kept: bool) -> &mut Self {
        self.head.is_kept = is_kept;
        self
    }

    /// Sets whether it follows real time, which is neither paused nor scaled. A fixed step has no other time
    /// than its own.
    pub fn set_real_time(&mut self, real_time: bool) -> &mut Self {
        self.head.in_real_time = real_time;
        self
    }

    /// Stops time for it, or starts it again.
    pub fn set_paused(&mut self, is_paused: bool) -> &mut Self {
        self.head.is_paused = is_paused;
        self
    }

    /// Plays toward its start from where it is, or toward its end again.
    pub fn set_reversed(&mut self, is_reversed: bool) -> &mut Self {
        self.head.is_finished &= is_reversed == self.head.is_reversed;
        self.head.is_reversed = is_reversed;
        self
    }

    /// Jumps to a time, even while paused. Fields take their values there when tweens next run. Calls
    /// on the way are skipped, and one just there is made as it plays on.
    pub fn seek(&mut self, seconds: f32) -> &mut Self {
        self.seek_exactly(length(seconds).min(self.tween.end()))
    }

    /// As [`seek`](Self::seek), to where a label is first reached.
    ///
    /// # Errors
    /// [`TweenError::UnknownLabel`].
    pub fn seek_label(&mut self, label: &str) -> Result<&mut Self, TweenError> {
        let time = self.tween.find(label).filter(|time| time.is_finite());
        Ok(self.seek_exactly(time.ok_or_else(|| TweenError::UnknownLabel { label: label.into() })?))
    }

    fn seek_exactly(&mut self, time: f64) -> &mut Self {
        (self.head.sought, self.head.is_finished) = (Some(time), false);
        self
    }

    pub(super) fn is_about_to_jump(&self) -> bool {
        self.head.sought.is_some()
    }

    pub(super) fn is_over(&self) -> bool {
        self.head.is_finished && !self.head.is_kept
    }

    /// Lets time pass, and returns whether that has finished it.
    pub(super) fn advance(
        &mut self,
        [game, real]: [f32; 2],
        world: &mut World,
        calls: &mut Calls<'_>,
    ) -> bool {
        if let Some(to) = self.head.sought.take() {
            self.move_to(to, to >= self.head.time, world, &mut |_, _| {});
            self.head.has_started = false;
        }
        let Head { time, is_reversed, is_paused, is_finished, in_real_time, .. } = self.head;
        let seconds = length(if in_real_time { real } else { game });
        if is_paused || is_finished || seconds == 0.0 {
            return false;
        }
        let (goal, step) = if is_reversed { (0.0, -seconds) } else { (self.tween.end(), seconds) };
        self.head.is_finished = (goal - time).abs() <= seconds + SLACK;
        let to = if self.head.is_finished { goal } else { time + step };
        self.move_to(to, !is_reversed, world, calls);
        self.head.has_started = true;
        self.head.is_finished
    }

    fn move_to(&mut self, to: f64, is_forward: bool, world: &mut World, calls: &mut Calls<'_>) {
        let (from, includes_start) = (self.head.time, !self.head.has_started);
        self.tween.sweep(
            Stretch { from, to, is_forward, includes_start, played: 0.0 },
            world,
            calls,
        );
        self.head.time = to;
    }
}

impl Clone for PlayingTween {
    fn clone(&self) -> Self {
        Self { tween: self.tween.clone(), head: self.head }
    }

    fn clone_from(&mut self, source: &Self) {
        self.tween.clone_from(&source.tween);
        self.head = source.head;
    }
}
