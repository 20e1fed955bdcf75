//! What can be observed of a world, in terms that the model can also produce.

use std::collections::BTreeMap;

use warpweft_ecs::{Entity, Error, Report, SnapshotError};

use crate::catalog::{KINDS, Mode, Resources};
use crate::ledger::PLANTED;

/// A value for each kind of component that is present. One of no size reads as 0.
pub(crate) type Values = [Option<u32>; KINDS];

pub(crate) type Sighting = (Entity, Values);

/// What a checksum sees: a value for each entity, each component of one and each resource, by name.
pub(crate) type Covered = BTreeMap<(Option<Entity>, Option<&'static str>), u32>;

/// The fields of a `warpweft_ecs::Difference`.
pub(crate) type Difference = (Option<Entity>, Option<String>, [bool; 2]);

/// Something that an operation showed while it ran.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Seen {
    Outcome(Outcome),
    Reserved(Entity),
    Row(Sighting),
    /// How many rows match a query, or how many events are unread.
    Count(usize),
    Event(u32),
    Missed(u64),
    /// This system had a turn. What it saw follows.
    Ran(usize),
    /// A fault reached the error handler for the first time.
    Reported(Fault),
    /// Strict mode returned a fault.
    Returned(Fault),
    /// A panic ended a query-wide change when it had been made to this many entities.
    Interrupted(usize),
    /// An observer was called, with the event's entity and value. What it saw and did follows.
    Heard(usize, Option<Entity>, Option<u32>),
    /// A `Removed` event.
    Lost(Entity),
    /// Presentation was given a cue, with this step and key.
    Cue(u64, u32),
    Cancelled(u64, u32),
    /// Where the world before a restore first differs from the world after.
    Differs(Option<Difference>),
}

pub(crate) type Outcome = Result<Done, Failure>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Done {
    Nothing,
    Spawned(Vec<Entity>),
    Removed(Values),
    Merged(BTreeMap<Entity, Entity>),
    Swept(usize),
    Found(bool),
    Restored { revived: Vec<Entity>, removed: Vec<Entity> },
}

/// An [`Error`], less its wording.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Failure {
    Dead(Entity),
    Missing(Entity),
    NoMatch(Entity),
    Repeated(Entity),
    NotSingle(usize),
    Duplicate,
    Uneven,
    TooMany,
    EventsLost,
    UnknownSystem,
    DeadTarget(Entity),
    OwnAncestor(Entity, Entity),
    KeptByWorld,
    Listeners(Vec<Failure>),
    Pending,
    EmptyCheckpoint,
    PlantedError,
    PlantedPanic,
    /// The model never predicts this.
    Other(String),
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        match *error {
            Error::NoSuchEntity { entity } | Error::CommandSkipped { entity, .. } => {
                Self::Dead(entity)
            }
            Error::MissingComponent { entity, .. } | Error::MissingByKey { entity, .. } => {
                Self::Missing(entity)
            }
            Error::NoMatch { entity, .. } => Self::NoMatch(entity),
            Error::RepeatedEntity { entity } => Self::Repeated(entity),
            Error::NotSingle { matches, .. } => Self::NotSingle(matches),
            Error::DuplicateComponent { .. } => Self::Duplicate,
            Error::UnequalColumns { .. } => Self::Uneven,
            Error::TooManyEntities { .. } => Self::TooMany,
            Error::EventsLost { .. } => Self::EventsLost,
            Error::UnknownLabel { .. } => Self::UnknownSystem,
            Error::DeadTarget { target, .. } => Self::DeadTarget(target),
            Error::OwnAncestor { child, parent } => Self::OwnAncestor(child, parent),
            Error::KeptByWorld { .. } => Self::KeptByWorld,
            Error::ListenersFailed { ref errors, .. } => {
                Self::Listeners(errors.iter().map(Self::from).collect())
            }
            Error::PendingCommands => Self::Pending,
            Error::EmptyCheckpoint => Self::EmptyCheckpoint,
            Error::Panicked { cause: ref message } if message == PLANTED => Self::PlantedPanic,
            Error::System(ref inner) if inner.to_string() == PLANTED => Self::PlantedError,
            Error::System(ref inner) if let Some(inner) = inner.downcast_ref::<Error>() => {
                inner.into()
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::from(&error)
    }
}

impl From<SnapshotError> for Failure {
    fn from(error: SnapshotError) -> Self {
        match error {
            SnapshotError::World(error) => error.into(),
            _ => Self::Other(error.to_string()),
        }
    }
}

/// A failure that had no caller to return to, with where it happened.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fault {
    pub(crate) phase: Option<String>,
    pub(crate) system: Option<usize>,
    pub(crate) failure: Failure,
}

impl From<&Report> for Fault {
    fn from(report: &Report) -> Self {
        Self {
            phase: report.phase().map(String::from),
            system: report.system().map(|name| name.parse().expect("systems are named by number")),
            failure: report.error().into(),
        }
    }
}

/// The state of a world between operations.
pub(crate) struct Census {
    /// Every entity, in walk order.
    pub(crate) rows: Vec<Sighting>,
    pub(crate) totals: Totals,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Totals {
    pub(crate) entities: usize,
    pub(crate) tables: usize,
    pub(crate) rows: usize,
    pub(crate) pending_commands: usize,
    pub(crate) failures: u64,
    pub(crate) step: u64,
    pub(crate) resources: Resources,
    pub(crate) mode: Option<Mode>,
    /// Drop-counting components that have been made and not dropped, in the world, a queue, a
    /// prefab or a checkpoint.
    pub(crate) undropped: usize,
}
