//! Tweens, and timelines made of them.

mod field;
mod pacing;
mod pass;
mod playback;
mod sweep;
mod tweens;

use std::fmt;

use warpweft_ecs::{Checksum, Component, Entity, Inspect, IntoOutcome, Mutable, World};

pub(crate) use pass::Pass;
pub use playback::PlayingTween;
pub use tweens::{FixedTweenFinished, FixedTweens, TweenFinished, TweenId, Tweens};

use crate::call::{Call, call};
use crate::{Ease, Tweenable, length};
use field::Field;
use pacing::Pacing;

/// A change over time, to give to [`Tweens::play`]. A *timeline* is a tween made of others, by
/// [`sequence`](Self::sequence) or [`parallel`](Self::parallel), and can be nested.
///
/// A time that is negative or not a number counts as zero.
#[must_use = "a tween does nothing until it is played"]
#[derive(Inspect)]
pub struct Tween {
    body: Body,
    pacing: Pacing,
    /// Where it starts in its timeline.
    offset: f64,
    /// How far into its length it has been played.
    position: f64,
    /// A timeline's tweens.
    parts: Vec<Tween>,
}

impl fmt::Debug for Tween {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tween").field("seconds", &self.seconds()).finish_non_exhaustive()
    }
}

#[derive(Clone, Inspect)]
enum Body {
    Field(Field),
    Call(Call),
    Label(Label),
    /// A wait is a timeline of nothing.
    Timeline,
}

#[derive(Clone)]
struct Label(&'static str);

impl Inspect for Label {
    fn checksum(&self, sum: &mut Checksum) {
        sum.write_bytes(self.0.as_bytes());
    }
}

impl Tween {
    fn new(body: Body, length: f64) -> Self {
        Self { body, pacing: Pacing::new(length), offset: 0.0, position: 0.0, parts: Vec::new() }
    }

    /// Moves a field of an entity's component to `value`, from whatever it is when the delay ends.
    ///
    /// If the entity or the component goes, the tween is dropped with no event. In a timeline it is
    /// passed over, and the rest goes on. If `field` panics, that is reported and the playback is
    /// dropped.
    pub fn to<C: Component<Mutability = Mutable>, V: Tweenable>(
        entity: Entity,
        field: impl Fn(&mut C) -> &mut V + Send + Sync + 'static,
        value: V,
        seconds: f32,
    ) -> Self {
        Self::new(Body::Field(Field::new(entity, field, &value)), length(seconds))
    }

    /// Does nothing for a time.
    pub fn wait(seconds: f32) -> Self {
        Self::new(Body::Timeline, length(seconds))
    }

    /// Calls a closure each time that play passes here, either way, and once if it turns round here.
    /// Calls are made after the frame's fields have been set. A failure is reported. Once a call has
    /// stopped or sought a timeline, the rest of that timeline's calls in the frame are not made.
    pub fn call<R: IntoOutcome>(fire: impl Fn(&mut World) -> R + Send + Sync + 'static) -> Self {
        Self::new(Body::Call(call(fire)), 0.0)
    }

    /// Marks a place for [`PlayingTween::seek_label`].
    pub fn label(name: &'static str) -> Self {
        Self::new(Body::Label(Label(name)), 0.0)
    }

    /// Plays some tweens one after another.
    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut end = 0.0;
        Self::parallel(parts.into_iter().map(|part| {
            let part = Self { offset: end, ..part };
            end = part.end();
            part
        }))
    }

    /// Plays some tweens together, until the longest ends.
    pub fn parallel(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<_> = parts.into_iter().collect();
        let length = parts.iter().map(Self::end).fold(0.0, f64::max);
        Self { parts, ..Self::new(Body::Timeline, length) }
    }

    /// Sets the ease of its field, or of every field in a timeline. The default is linear.
    pub fn with_ease(mut self, ease: Ease) -> Self {
        if let Body::Field(field) = &mut self.body {
            field.ease = ease;
        }
        self.parts = self.parts.into_iter().map(|part| part.with_ease(ease)).collect();
        self
    }

    /// Waits before it starts. Repeats do not wait again.
    pub fn with_delay(mut self, seconds: f32) -> Self {
        self.pacing.delay = length(seconds);
        self
    }

    /// Stays at the far end for a time, before it comes back, repeats or finishes.
    pub fn with_hold(mut self, seconds: f32) -> Self {
        self.pacing.hold = length(seconds);
        self
    }

    /// Sets whether it comes back the way it went, in each round.
    pub fn with_yoyo(mut self, yoyo: bool) -> Self {
        self.pacing.yoyo = yoyo;
        self
    }

    /// Plays this many more rounds after the first. One that takes no time plays once.
    pub fn with_repeats(mut self, repeats: u32) -> Self {
        self.pacing.rounds = f64::from(repeats) + 1.0;
        self
    }

    /// Repeats until it is stopped. One that takes no time still plays once.
    pub fn forever(mut self) -> Self {
        self.pacing.rounds = f64::INFINITY;
        self
    }

    /// How long it takes, with its delay and every round.
    pub fn seconds(&self) -> f32 {
        (self.pacing.delay + self.pacing.span()) as f32
    }

    /// When its delay ends, in its timeline.
    fn start(&self) -> f64 {
        self.offset + self.pacing.delay
    }

    fn end(&self) -> f64 {
        self.start() + self.pacing.span()
    }

    /// When a label is first reached.
    fn find(&self, label: &str) -> Option<f64> {
        let within = match self.body {
            Body::Label(Label(name)) if name == label => Some(0.0),
            _ => self.parts.iter().filter_map(|part| part.find(label)).reduce(f64::min),
        };
        within.map(|time| self.start() + time)
    }
}

impl Clone for Tween {
    fn clone(&self) -> Self {
        Self { body: self.body.clone(), parts: self.parts.clone(), ..*self }
    }

    /// The derived one would allocate at every checkpoint.
    fn clone_from(&mut self, source: &Self) {
        let mut parts = std::mem::take(&mut self.parts);
        parts.clone_from(&source.parts);
        *self = Self { body: source.body.clone(), parts, ..*source };
    }
}
