//! From the time that passes outside a tween to the time within it.

use warpweft_ecs::Inspect;

/// The most rounds that one stretch plays. Earlier ones are skipped, with their calls.
const MOST_ROUNDS: f64 = 64.0;

/// A movement of a playhead, in one direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub(super) from: f64,
    pub(super) to: f64,
    /// Given apart from the ends, which may be equal.
    pub(super) is_forward: bool,
    /// Whether a call at `from` is due. It is not if the playhead stopped or turned there.
    pub(super) includes_start: bool,
    /// The time played in this pass before `from`, by which calls are put in order.
    pub(super) played: f64,
}

impl Stretch {
    /// Its part from `start` to `end`, in the time of something of that `length` which lies there.
    /// The length is given so that the ends come out exactly.
    pub(super) fn within(self, start: f64, end: f64, length: f64) -> Option<Self> {
        if self.from.max(self.to) < start || self.from.min(self.to) > end {
            return None;
        }
        let inner =
            |time: f64| if time >= end { length } else { (time - start).clamp(0.0, length) };
        let approach = (self.from.clamp(start, end) - self.from).abs();
        Some(Self {
            from: inner(self.from),
            to: inner(self.to),
            includes_start: self.includes_start || approach > 0.0,
            played: self.played + approach,
            ..self
        })
    }

    fn mirrored(self, length: f64) -> Self {
        Self {
            from: length - self.from,
            to: length - self.to,
            is_forward: !self.is_forward,
            ..self
        }
    }
}

/// After the delay come the rounds: each goes out, holds, and in a yoyo comes back.
#[derive(Clone, Copy, Inspect)]
pub(super) struct Pacing {
    pub(super) delay: f64,
    /// Of the way out. Infinite for a timeline with a part that never ends.
    pub(super) length: f64,
    pub(super) hold: f64,
    pub(super) yoyo: bool,
    pub(super) rounds: f64,
}

impl Pacing {
    pub(super) fn new(length: f64) -> Self {
        Self { delay: 0.0, length, hold: 0.0, yoyo: false, rounds: 1.0 }
    }

    fn round(&self) -> f64 {
        self.length + self.hold + if self.yoyo { self.length } else { 0.0 }
    }

    /// The time of all its rounds.
    pub(super) fn span(&self) -> f64 {
        if self.round() > 0.0 { self.round() * self.rounds } else { 0.0 }
    }

    /// Splits a stretch of the span into stretches of the length, in the order in which they play.
    pub(super) fn legs(self, over: Stretch, mut visit: impl FnMut(Stretch)) {
        let Self { length, yoyo, .. } = self;
        let round = self.round();
        let index_at = |time: f64| if round > 0.0 { (time / round).floor() } else { 0.0 };
        // One more at each end, since a time on a boundary belongs to two rounds.
        let low = (index_at(over.from.min(over.to)) - 1.0).max(0.0);
        let high = (index_at(over.from.max(over.to)) + 1.0).min(self.last_round());
        let count = (high - low).min(MOST_ROUNDS) as u32;

        let mut has_played = false;
        for to_go in (0..=count).rev().map(f64::from) {
            let index = if over.is_forward { high - to_go } else { low + to_go };
            let (start, end) =
                (if index > 0.0 { index * round } else { 0.0 }, (index + 1.0) * round);
            let far = (start + length).min(end);
            let out = over.within(start, far, length);
            let back = (yoyo && length.is_finite()).then(|| (end - length).max(far));
            let back = back.and_then(|turn| over.within(turn, end, length));
            let back = back.map(|leg| leg.mirrored(length));
            for mut leg in
                if over.is_forward { [out, back] } else { [back, out] }.into_iter().flatten()
            {
                // A yoyo's leg starts where the one before it ended, whose calls have been made.
                let turns = std::mem::replace(&mut has_played, true) || leg.played > over.played;
                leg.includes_start &= !(yoyo && turns);
                visit(leg);
            }
        }
    }

    fn last_round(&self) -> f64 {
        if self.round() > 0.0 && self.round().is_finite() { self.rounds - 1.0 } else { 0.0 }
    }
}
