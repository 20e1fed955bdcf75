//! The parts of a frame, and their order.

use std::ops::RangeInclusive;

use crate::Error;

/// A part of the frame. In an engine each is a phase, and they run in this order.
///
/// A system reads what earlier phases wrote, or what the last frame left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum When {
    /// Once a frame, after the platform's events have arrived.
    Input,
    /// The start of a fixed step. The four fixed phases run together, any number of times a frame.
    FixedStart,
    /// The game's own simulation.
    Fixed,
    /// What follows from it: transforms, physics, animation, and tweens and timers that count in steps.
    FixedLate,
    /// The end of a fixed step, once everything has moved.
    FixedEnd,
    /// The game's own work for each frame.
    Update,
    /// Tweens and timelines.
    Tweens,
    /// Timers.
    Timers,
    /// Placing things between their last two steps.
    Interpolation,
    /// World transforms. It runs in covered scenes too.
    Transforms,
    /// Following, bounds and shake.
    Camera,
    /// Recording the picture. It runs in covered scenes too, and in none while there is nothing to
    /// draw on.
    Draw,
    /// Closing a world's picture, once every system has added to it. It runs where `Draw` does.
    DrawEnd,
    /// Starting and placing sounds.
    Sound,
    /// A phase from [`Setup::add_phases`](crate::Setup::add_phases).
    Named(&'static str),
}

impl When {
    /// Every built-in part, in order.
    pub const ALL: &[Self] = &[
        Self::Input,
        Self::FixedStart,
        Self::Fixed,
        Self::FixedLate,
        Self::FixedEnd,
        Self::Update,
        Self::Tweens,
        Self::Timers,
        Self::Interpolation,
        Self::Transforms,
        Self::Camera,
        Self::Draw,
        Self::DrawEnd,
        Self::Sound,
    ];

    /// The name of its phase in an engine.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::FixedStart => "fixed start",
            Self::Fixed => "fixed",
            Self::FixedLate => "fixed late",
            Self::FixedEnd => "fixed end",
            Self::Update => "update",
            Self::Tweens => "tweens",
            Self::Timers => "timers",
            Self::Interpolation => "interpolation",
            Self::Transforms => "transforms",
            Self::Camera => "camera",
            Self::Draw => "draw",
            Self::DrawEnd => "draw end",
            Self::Sound => "sound",
            Self::Named(name) => name,
        }
    }

    /// Whether it is one of the four built-in parts of a fixed step.
    pub const fn is_fixed(self) -> bool {
        matches!(self, Self::FixedStart | Self::Fixed | Self::FixedLate | Self::FixedEnd)
    }
}

/// The parts of one world's frame, with those that its modules have added.
#[derive(Clone)]
pub(crate) struct Order(Vec<When>);

impl Default for Order {
    fn default() -> Self {
        Self(When::ALL.to_vec())
    }
}

impl Order {
    pub(crate) fn parts(&self) -> &[When] {
        &self.0
    }

    /// Puts a named part straight after another, and returns its index.
    pub(crate) fn insert(&mut self, after: When, name: &'static str) -> Result<usize, Error> {
        if self.0.iter().any(|part| part.name() == name) {
            return Err(Error::PhaseExists { name });
        }
        let index = self.find(after).ok_or(Error::UnknownPhase { name: after.name() })? + 1;
        self.0.insert(index, When::Named(name));
        Ok(index)
    }

    /// A named part runs as often as the built-in one before it.
    pub(crate) fn is_fixed(&self, index: usize) -> bool {
        self.0[..=index].iter().rfind(|part| !is_named(part)).is_some_and(|part| part.is_fixed())
    }

    /// Some built-in parts, each with the named ones that follow it.
    pub(crate) fn span(&self, parts: &RangeInclusive<When>) -> &[When] {
        let [first, last] = [parts.start(), parts.end()]
            .map(|&part| self.find(part).expect("built-in parts are never removed"));
        let named = self.0[last + 1..].iter().take_while(|part| is_named(part)).count();
        &self.0[first..=last + named]
    }

    fn find(&self, when: When) -> Option<usize> {
        self.0.iter().position(|&part| part == when)
    }
}

fn is_named(part: &When) -> bool {
    matches!(part, When::Named(_))
}
