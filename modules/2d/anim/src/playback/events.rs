//! What playing announces.

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Entity, Event, EventWriter, SystemParam};

use crate::Name;

/// A frame with a marker has begun, even if it was too short to be shown.
#[derive(Event, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MarkerReached {
    /// The one that plays it.
    pub entity: Entity,
    /// The clip's name.
    pub clip: Name,
    /// The marker's text.
    pub marker: Name,
}

/// A clip has come to its end. One that loops or is cut short never does.
#[derive(Event, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClipFinished {
    /// The one that played it.
    pub entity: Entity,
    /// The clip's name.
    pub clip: Name,
}

/// A [`StateMachine`](crate::StateMachine) has taken a transition.
#[derive(Event, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StateChanged {
    /// The one that has the machine.
    pub entity: Entity,
    /// The state that it left.
    pub from: Name,
    /// The state that it is in.
    pub to: Name,
}

#[derive(SystemParam)]
pub(crate) struct Events<'w> {
    pub(super) markers: EventWriter<'w, MarkerReached>,
    pub(super) finishes: EventWriter<'w, ClipFinished>,
    pub(super) changes: EventWriter<'w, StateChanged>,
}
