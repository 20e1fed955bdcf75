//! Systems, described as data.

use arbitrary::{Arbitrary, Result, Unstructured};
use warpweft_ecs::SystemResult;

use super::{Edit, Tour};
use crate::catalog::{Mode, QueryId};
use crate::ledger::{PLANTED, plant_panic};
use crate::trace::Failure;

/// A schedule's phases. The first has the name of the one that `World::update` runs.
pub(crate) const PHASES: [&str; 2] = ["update", "late"];

/// What a system does each time that it runs, and when that is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Script {
    pub(crate) role: Role,
    pub(crate) ending: Ending,
    pub(crate) when: When,
    /// Whether it is in the set that runs before the phase's other systems. A transition has none.
    pub(crate) front: bool,
    pub(crate) condition: Option<Condition>,
    pub(crate) enabled: bool,
}

impl Arbitrary<'_> for Script {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let role = match u.int_in_range(0..=15u8)? {
            0..7 => {
                let (query, tour, sends) = u.arbitrary()?;
                Role::Walker { query, tour, sends }
            }
            7..10 => Role::Commander(u.arbitrary()?),
            10 => Role::Exclusive(u.arbitrary()?),
            11..13 => Role::Sender(u.int_in_range(1..=4)?),
            _ => Role::Reader(u.arbitrary()?),
        };
        let traits: u8 = u.arbitrary()?;
        Ok(Self {
            role,
            when: match u.int_in_range(0..=7u8)? {
                0..6 => When::Phase(usize::from(traits & 1)),
                6 => When::Enter(u.arbitrary()?),
                _ => When::Exit(u.arbitrary()?),
            },
            front: traits >> 1 & 3 == 3,
            enabled: traits >> 3 & 7 != 7,
            condition: if traits >> 6 > 1 { Some(u.arbitrary()?) } else { None },
            ending: u.arbitrary()?,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum When {
    Phase(usize),
    Enter(Mode),
    Exit(Mode),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    /// Takes a `Query` and a `CommandQueue`. If it `sends`, each chosen row is also an event.
    Walker {
        query: QueryId,
        tour: Tour,
        sends: bool,
    },
    /// Queues an edit on `Commands`.
    Commander(Edit),
    /// Makes an edit on `&mut World`.
    Exclusive(Edit),
    /// Sends this many events.
    Sender(u8),
    Reader(Reading),
}

/// How a system or an observer ends, once its work is done.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    Succeeds,
    Fails,
    Panics,
}

impl Ending {
    pub(crate) fn play(self) -> SystemResult {
        match self {
            Self::Succeeds => Ok(()),
            Self::Fails => Err(PLANTED.into()),
            Self::Panics => plant_panic(),
        }
    }

    pub(crate) fn failure(self) -> Option<Failure> {
        match self {
            Self::Succeeds => None,
            Self::Fails => Some(Failure::PlantedError),
            Self::Panics => Some(Failure::PlantedPanic),
        }
    }
}

impl Arbitrary<'_> for Ending {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match u.int_in_range(0..=7u8)? {
            0..6 => Self::Succeeds,
            6 => Self::Fails,
            _ => Self::Panics,
        })
    }
}

#[derive(Clone, Copy, Debug, Arbitrary)]
pub(crate) enum Condition {
    EvenTurn,
    /// Some `Word` has changed since the condition was last asked.
    WordChanged,
    InState(Mode),
}

#[derive(Clone, Copy, Debug, Arbitrary)]
pub(crate) enum Switch {
    Enable,
    Disable,
    Remove,
}

/// What an event reader does with its unread events.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reading {
    UpTo(usize),
    Clear,
}

impl Arbitrary<'_> for Reading {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match u.int_in_range(0..=7u8)? {
            few @ 0..4 => Self::UpTo(few.into()),
            4..7 => Self::UpTo(1 << 20),
            _ => Self::Clear,
        })
    }
}
