//! The edges of a state machine.

use serde::{Deserialize, Serialize};

use super::amount;
use crate::Name;

/// A way from one state of a [`StateMachine`](crate::StateMachine) to another. It is open when all
/// its conditions hold, and so always if it has none.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct ClipTransition(pub(super) Edge<Name>);

/// A transition whose states and parameters are known by `K`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Edge<K> {
    pub(super) from: Option<K>,
    pub(super) to: K,
    pub(super) conditions: Vec<(K, Test)>,
    pub(super) rules: Rules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Rules {
    pub(super) exit_time: f32,
    pub(super) priority: i32,
    pub(super) fade: Option<f32>,
    pub(super) reenters: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Test {
    Is(bool),
    Above(f32),
    AtMost(f32),
    Equals(f32),
    Triggered,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    Bool,
    Number,
    Trigger,
}

impl Test {
    pub(super) fn kind(self) -> Kind {
        match self {
            Self::Is(_) => Kind::Bool,
            Self::Above(_) | Self::AtMost(_) | Self::Equals(_) => Kind::Number,
            Self::Triggered => Kind::Trigger,
        }
    }

    /// Bools and triggers are held as 0 or 1.
    pub(super) fn passes(self, value: f32) -> bool {
        match self {
            Self::Is(wanted) => (value != 0.0) == wanted,
            Self::Above(bound) => value > bound,
            Self::AtMost(bound) => value <= bound,
            Self::Equals(wanted) => value == wanted,
            Self::Triggered => value != 0.0,
        }
    }
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Number => "number",
            Self::Trigger => "trigger",
        }
    }
}

impl ClipTransition {
    /// From one state to another, or to itself to start its clip again.
    pub fn between(from: impl Into<Name>, to: impl Into<Name>) -> Self {
        Self(Edge { from: Some(from.into()), ..Self::from_any(to).with_reentry(true).0 })
    }

    /// From any other state.
    pub fn from_any(to: impl Into<Name>) -> Self {
        Self(Edge { from: None, to: to.into(), conditions: Vec::new(), rules: Rules::default() })
    }

    /// Needs a bool to be true.
    pub fn when(self, parameter: impl Into<Name>) -> Self {
        self.needing(parameter.into(), Test::Is(true))
    }

    /// Needs a bool to be false.
    pub fn unless(self, parameter: impl Into<Name>) -> Self {
        self.needing(parameter.into(), Test::Is(false))
    }

    /// Needs a number to be over a bound.
    pub fn when_above(self, parameter: impl Into<Name>, bound: f32) -> Self {
        self.needing(parameter.into(), Test::Above(bound))
    }

    /// Needs a number not to be over a bound.
    pub fn when_at_most(self, parameter: impl Into<Name>, bound: f32) -> Self {
        self.needing(parameter.into(), Test::AtMost(bound))
    }

    /// Needs a number to have a value, such as that of a weapon or a direction.
    pub fn when_equal(self, parameter: impl Into<Name>, value: f32) -> Self {
        self.needing(parameter.into(), Test::Equals(value))
    }

    /// Needs a trigger to be set, and clears it when the transition is taken.
    pub fn on(self, trigger: impl Into<Name>) -> Self {
        self.needing(trigger.into(), Test::Triggered)
    }

    fn needing(mut self, parameter: Name, test: Test) -> Self {
        self.0.conditions.push((parameter, test));
        self
    }

    /// Keeps it shut until the clip's [progress](crate::Animator::progress) has reached a share. At
    /// 1 the clip has finished, or a loop has been round once.
    pub fn with_exit_time(mut self, share: f32) -> Self {
        self.0.rules.exit_time = amount(share);
        self
    }

    /// Of those that are open, the highest is taken, and then the earliest. The default is 0.
    pub fn with_priority(mut self, priority: i32) -> Self {
        self.0.rules.priority = priority;
        self
    }

    /// Sets the seconds that a rig takes to fade into the new clip.
    pub fn with_fade(mut self, seconds: f32) -> Self {
        self.0.rules.fade = Some(amount(seconds));
        self
    }

    /// Sets whether a transition from any state can be taken from its own target too.
    pub fn with_reentry(mut self, reentry: bool) -> Self {
        self.0.rules.reenters = reentry;
        self
    }
}
