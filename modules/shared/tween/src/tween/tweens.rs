use warpweft_ecs::{Event, Handling, Inspect, Resource};

use super::{PlayingTween, Tween};
use crate::module::handling;

/// Names a playback of one [`Tweens`]. It is never used again, short of a rollback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Inspect)]
pub struct TweenId(u64);

/// The tweens that are playing in a world. They advance once a frame, oldest first, so of two on one
/// field the newer shows.
#[derive(Debug, Default, Inspect)]
pub struct Tweens<const FIXED: bool = false> {
    /// By id.
    pub(super) playing: Vec<PlayingTween>,
    next_id: u64,
}

/// The same, advancing in each fixed step. They are part of the simulation, and roll back.
///
/// They have no snapshot codec: a tween finds its field through a closure, which has no form as data.
pub type FixedTweens = Tweens<true>;

/// An event: one of [`Tweens`] has reached its end, or in reverse its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Inspect)]
#[non_exhaustive]
pub struct TweenFinished<const FIXED: bool = false> {
    /// Which one.
    pub id: TweenId,
}

/// The same, for [`FixedTweens`].
pub type FixedTweenFinished = TweenFinished<true>;

impl<const FIXED: bool> Tweens<FIXED> {
    /// Starts a tween or a timeline.
    pub fn play(&mut self, tween: Tween) -> &mut PlayingTween {
        self.next_id += 1;
        self.playing.push_mut(PlayingTween::new(TweenId(self.next_id), tween))
    }

    /// Drops one where it is, with no event, and returns whether it was there.
    pub fn stop(&mut self, id: TweenId) -> bool {
        self.find(id).map(|index| self.playing.remove(index)).is_some()
    }

    /// One that is playing or kept.
    pub fn get(&self, id: TweenId) -> Option<&PlayingTween> {
        self.find(id).map(|index| &self.playing[index])
    }

    /// The same, to pause, reverse or seek.
    pub fn get_mut(&mut self, id: TweenId) -> Option<&mut PlayingTween> {
        self.find(id).map(|index| &mut self.playing[index])
    }

    /// How many are playing or kept.
    pub fn len(&self) -> usize {
        self.playing.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.playing.is_empty()
    }

    fn find(&self, id: TweenId) -> Option<usize> {
        self.playing.binary_search_by_key(&id, PlayingTween::id).ok()
    }
}

impl<const FIXED: bool> Resource for Tweens<FIXED> {
    fn handling() -> Handling<Self> {
        handling(FIXED, "Tweens")
    }
}

impl<const FIXED: bool> Event for TweenFinished<FIXED> {
    fn handling() -> Handling<Self> {
        handling(FIXED, "TweenFinished")
    }
}

impl<const FIXED: bool> Clone for Tweens<FIXED> {
    fn clone(&self) -> Self {
        Self { playing: self.playing.clone(), next_id: self.next_id }
    }

    fn clone_from(&mut self, source: &Self) {
        self.playing.clone_from(&source.playing);
        self.next_id = source.next_id;
    }
}
