//! Frames in time.

use std::ops::Range;

use super::{SLACK, amount};
use crate::Name;

/// The order in which a [`Clip`] goes through its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// 0 1 2 3, and again.
    #[default]
    Forward,
    /// 3 2 1 0, and again.
    Reverse,
    /// 0 1 2 3 2 1, and again. Each way is a pass.
    PingPong,
    /// 3 2 1 0 1 2, and again. Each way is a pass.
    PingPongReverse,
}

/// Frames, and how long each lasts. A frame is an index into a [`SpriteAtlas`](crate::SpriteAtlas),
/// or a [`Pose`](crate::Pose). A clip loops unless it is given a number of passes.
///
/// ```
/// # use warpweft_anim::{Clip, Direction};
/// let bob = Clip::at_rate("bob", 0..3, 10.0).with_direction(Direction::PingPong).with_passes(2);
/// assert!(bob.order().eq(&[0, 1, 2, 1, 0]));
/// assert_eq!((bob.seconds(), bob.at(0.35)), (0.5, Some(&1)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Clip<F = usize> {
    name: Name,
    keys: Vec<Key<F>>,
    direction: Direction,
    repeat: u32,
    speed: f32,
    /// When each *beat* of a lap ends. A beat is one showing of a key, and a lap is the beats that
    /// bring a loop back to its start.
    ends: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
struct Key<F> {
    frame: F,
    seconds: f64,
    markers: Vec<Name>,
}

impl<F> Clip<F> {
    /// A clip whose frames are equally long.
    pub fn at_rate(
        name: impl Into<Name>,
        frames: impl IntoIterator<Item = F>,
        per_second: f32,
    ) -> Self {
        let seconds = (1.0 / f64::from(amount(per_second))).min(f32::MAX.into());
        Self::exact(name.into(), frames.into_iter().map(|frame| (frame, seconds)))
    }

    /// A clip in which each frame has its own length, in seconds.
    pub fn timed(name: impl Into<Name>, frames: impl IntoIterator<Item = (F, f32)>) -> Self {
        let frames = frames.into_iter().map(|(frame, seconds)| (frame, amount(seconds).into()));
        Self::exact(name.into(), frames)
    }

    pub(crate) fn exact(name: Name, frames: impl Iterator<Item = (F, f64)>) -> Self {
        let keys = frames.map(|(frame, seconds)| Key { frame, seconds, markers: Vec::new() });
        let (direction, ends) = Default::default();
        Self { name, keys: keys.collect(), direction, repeat: 0, speed: 1.0, ends }
            .with_direction(direction)
    }

    /// Renames it, for a variant of a clip that a file has.
    #[must_use]
    pub fn with_name(self, name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets the order of its frames.
    #[must_use]
    pub fn with_direction(mut self, direction: Direction) -> Self {
        self.direction = direction;
        let count = self.keys.len();
        let lap = if self.turns_back() { 2 * count - 2 } else { count };
        let add = |end: &mut f64, beat: usize| {
            *end += self.keys[self.key_of(beat)].seconds;
            Some(*end)
        };
        self.ends = (0..lap).scan(0.0, add).collect();
        self
    }

    /// Has it end after some passes, and hold its last frame. With 0 it loops.
    #[must_use]
    pub fn with_passes(self, passes: u32) -> Self {
        Self { repeat: passes, ..self }
    }

    /// Has it end after one pass.
    #[must_use]
    pub fn once(self) -> Self {
        self.with_passes(1)
    }

    /// Sets a factor on the speed of whatever plays it.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed: amount(speed), ..self }
    }

    /// Adds a marker, which is [announced](crate::MarkerReached) whenever a frame begins. `position`
    /// counts the frames as they were given, from 0. One past them stands for the last.
    #[must_use]
    pub fn with_marker(mut self, position: usize, marker: impl Into<Name>) -> Self {
        if let Some(key) = self.keys.iter_mut().take(position.saturating_add(1)).next_back() {
            key.markers.push(marker.into());
        }
        self
    }

    /// What it is played by.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its frames as they were given.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &F> {
        self.keys.iter().map(|key| &key.frame)
    }

    /// Its frames as they play: all of them if it ends, or else until it is back at its start.
    pub fn order(&self) -> impl Iterator<Item = &F> {
        (0..self.beats().unwrap_or(self.lap())).map(|beat| &self.key(beat).frame)
    }

    /// Its markers, each with its position among the frames as they were given.
    pub fn markers(&self) -> impl Iterator<Item = (usize, &Name)> {
        let keys = self.keys.iter().enumerate();
        keys.flat_map(|(position, key)| key.markers.iter().map(move |marker| (position, marker)))
    }

    /// Whether it has no end.
    pub fn is_looping(&self) -> bool {
        self.repeat == 0
    }

    /// The factor on the speed of whatever plays it.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// How long its [order](Self::order) takes, leaving speeds aside.
    pub fn seconds(&self) -> f32 {
        self.length() as f32
    }

    /// The frame that shows at a time, leaving speeds aside. A clip with no frames has none.
    pub fn at(&self, seconds: f32) -> Option<&F> {
        Some(self.around(amount(seconds).into())?.0)
    }

    /// The frame that shows at a time, the one after it, and the share of the way between them.
    pub(crate) fn around(&self, time: f64) -> Option<(&F, &F, f32)> {
        let beat = self.beat_at(time)?;
        let key = self.key(beat);
        let next = if Some(beat + 1) == self.beats() { key } else { self.key(beat + 1) };
        let share = ((time - self.start_of(beat)) / key.seconds) as f32;
        Some((&key.frame, &next.frame, amount(share).min(1.0)))
    }

    pub(crate) fn frame_of(&self, beat: u64) -> &F {
        &self.key(beat).frame
    }

    pub(crate) fn length(&self) -> f64 {
        self.start_of(self.beats().unwrap_or(self.lap()))
    }

    pub(crate) fn is_over_at(&self, time: f64) -> bool {
        !self.is_looping() && time + SLACK >= self.length()
    }

    /// The beat that shows at a time, counting on from lap to lap.
    pub(crate) fn beat_at(&self, time: f64) -> Option<u64> {
        let (time, &lap_seconds) = (time + SLACK, self.ends.last()?);
        let last = self.beats().map(|beats| beats - 1);
        if lap_seconds == 0.0 {
            return last.or(Some(self.lap() - 1));
        }
        let laps = (time / lap_seconds) as u64;
        let within = time - laps as f64 * lap_seconds;
        let passed = self.ends.partition_point(|&end| end <= within) as u64;
        let beat = laps.saturating_mul(self.lap()).saturating_add(passed);
        Some(beat.min(last.unwrap_or(u64::MAX - 1)))
    }

    /// The markers of some beats. Of a great many, only the latest laps count.
    pub(super) fn markers_of(&self, beats: Range<u64>) -> impl Iterator<Item = &Name> {
        const MOST_LAPS: u64 = 64;
        let start = beats.start.max(beats.end.saturating_sub(MOST_LAPS * self.lap()));
        (start..beats.end).flat_map(|beat| &self.key(beat).markers)
    }

    fn turns_back(&self) -> bool {
        matches!(self.direction, Direction::PingPong | Direction::PingPongReverse)
            && self.keys.len() > 1
    }

    /// How many beats a lap has.
    pub(super) fn lap(&self) -> u64 {
        self.ends.len() as u64
    }

    /// How many beats it has, if it ends.
    fn beats(&self) -> Option<u64> {
        let (count, passes) = (self.keys.len() as u64, u64::from(self.repeat));
        (passes > 0)
            .then(|| if self.turns_back() { 1 + passes * (count - 1) } else { passes * count })
    }

    fn start_of(&self, beat: u64) -> f64 {
        let Some(lap_seconds) = self.ends.last() else { return 0.0 };
        let earlier = self.ends[..(beat % self.lap()) as usize].last();
        (beat / self.lap()) as f64 * lap_seconds + earlier.unwrap_or(&0.0)
    }

    fn key(&self, beat: u64) -> &Key<F> {
        &self.keys[self.key_of((beat % self.lap()) as usize)]
    }

    fn key_of(&self, beat_of_lap: usize) -> usize {
        let last = self.keys.len() - 1;
        let from_far_end = last.abs_diff(beat_of_lap);
        match self.direction {
            Direction::Forward | Direction::PingPong => last - from_far_end,
            Direction::Reverse | Direction::PingPongReverse => from_far_end,
        }
    }
}
