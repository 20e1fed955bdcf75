//! The descriptions of phases and sets.

use crate::system::{Label, Ordering};
use crate::{Condition, IntoCondition, IntoLabel};

/// The two kinds of phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PhaseKind {
    /// What is rolled back and replayed. A phase is this unless it says otherwise.
    Simulation,
    /// What draws and sounds, once for each frame. See [`Phase::presentation`].
    Presentation,
}

/// A phase's name and order, for [`Schedule::add_phase`](crate::Schedule::add_phase). A plain name
/// converts to one.
#[must_use = "a phase does nothing until it is added to a schedule"]
pub struct Phase {
    pub(super) name: Label,
    pub(super) ordering: Ordering,
    pub(super) kind: PhaseKind,
}

impl Phase {
    /// A phase that runs in the order in which it is added.
    pub fn new(name: &str) -> Self {
        Self {
            name: Label::named(name),
            ordering: Ordering::default(),
            kind: PhaseKind::Simulation,
        }
    }

    /// Makes it part of the presentation, whose systems a [scoped](crate::Checkpoint::scoped)
    /// checkpoint leaves out, and which must leave the simulation as it is.
    ///
    /// They may write only cosmetic and left-out data that no system of the simulation reads, and
    /// may not take [`Commands`](crate::Commands): either is an error of the schedule. While the
    /// phase runs, the world refuses to spawn or despawn, and to insert or remove any component that
    /// is not left out.
    pub fn presentation(self) -> Self {
        Self { kind: PhaseKind::Presentation, ..self }
    }

    /// Runs it before another phase.
    pub fn before(mut self, phase: &str) -> Self {
        self.ordering.before.push(Label::named(phase));
        self
    }

    /// Runs it after another phase.
    pub fn after(mut self, phase: &str) -> Self {
        self.ordering.after.push(Label::named(phase));
        self
    }
}

impl From<&str> for Phase {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

/// An order and a run condition for every system of a phase that is
/// [`in_set`](crate::IntoSystem::in_set) of this name.
#[must_use = "a set does nothing until it is added to a world or a schedule"]
pub struct Set {
    pub(super) ordering: Ordering,
    pub(super) condition: Option<Condition>,
}

impl Set {
    /// A set with no order and no condition.
    pub fn new(name: &str) -> Self {
        Self { ordering: Ordering::of(Label::named(name)), condition: None }
    }

    /// Runs its members before every system that has this label.
    pub fn before<M>(mut self, label: impl IntoLabel<M>) -> Self {
        self.ordering.before.push(label.into_label());
        self
    }

    /// Runs its members after every system that has this label.
    pub fn after<M>(mut self, label: impl IntoLabel<M>) -> Self {
        self.ordering.after.push(label.into_label());
        self
    }

    /// Runs its members only when `condition` holds. It is asked once each time that the phase
    /// runs, just before the first member.
    pub fn run_if<M>(self, condition: impl IntoCondition<M>) -> Self {
        Self {
            condition: Some(Condition::after(self.condition, condition.into_condition())),
            ..self
        }
    }
}
