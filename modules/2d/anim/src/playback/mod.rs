//! What sprites and rigs play alike: clips, the animator that goes through them, and the state machine
//! that picks them.

mod animator;
mod clip;
mod events;
mod machine;
mod transition;

use std::collections::BTreeMap;

use warpweft_runtime::{Setup, When};

pub use animator::Animator;
pub(crate) use animator::Showing;
pub use clip::{Clip, Direction};
pub(crate) use events::Events;
pub use events::{ClipFinished, MarkerReached, StateChanged};
pub use machine::{ClipState, StateMachine};
pub use transition::ClipTransition;

use crate::Name;

/// A time that is this near a frame's end has reached it. Lengths and deltas are rounded apart, so
/// 5 steps of 1/50 s would otherwise fall just short of 0.1 s.
pub(crate) const SLACK: f64 = 1e-5;

/// A length of time or a speed from a game: finite, and not negative.
pub(crate) fn amount(number: f32) -> f32 {
    if number > 0.0 { number.min(f32::MAX) } else { 0.0 }
}

/// The clips of an atlas or a rig.
#[derive(Clone, Debug)]
pub(crate) struct Clips<F> {
    all: Vec<Clip<F>>,
    /// Of several with one name, the earliest.
    by_name: BTreeMap<Name, usize>,
}

impl<F> Default for Clips<F> {
    fn default() -> Self {
        Self { all: Vec::new(), by_name: BTreeMap::new() }
    }
}

impl<F> Clips<F> {
    pub(crate) fn all(&self) -> &[Clip<F>] {
        &self.all
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Clip<F>> {
        Some(&self.all[*self.by_name.get(name)?])
    }

    /// As `get`, with no search if it is where it was last time.
    fn get_near(&self, name: &Name, last: &mut Option<usize>) -> Option<&Clip<F>> {
        last.and_then(|at| self.all.get(at)).filter(|clip| clip.name() == name).or_else(|| {
            *last = self.by_name.get(name).copied();
            Some(&self.all[(*last)?])
        })
    }

    pub(crate) fn push(&mut self, clip: Clip<F>) {
        self.by_name.entry(clip.name().clone()).or_insert(self.all.len());
        self.all.push(clip);
    }

    pub(crate) fn replace(&mut self, clip: Clip<F>) {
        match self.by_name.get(clip.name()) {
            Some(&at) => self.all[at] = clip,
            None => self.push(clip),
        }
    }
}

/// The phase in which a module plays, unless it was given one.
pub(crate) fn phase(given: Option<When>, setup: &Setup<'_>) -> When {
    given.unwrap_or(if setup.is_overlay() { When::Update } else { When::FixedLate })
}
