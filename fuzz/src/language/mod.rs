//! The operation language. Any bytes decode to a program, and any program is fair to run.

mod cast;
mod edit;
mod observer;
mod phrase;
mod rollback;
mod snapshot;
mod system;
mod walk;

use arbitrary::{Arbitrary, Result, Unstructured};

pub(crate) use cast::Cast;
pub(crate) use edit::{Action, Bulk, Change, Command, Edit, Hint, Size, Sweep, Targets};
pub(crate) use observer::{Observer, Passage, RESPONSES, Topic};
pub(crate) use rollback::{Beat, Copying, Listening, SLOTS, Slot};
pub(crate) use snapshot::Export;
pub(crate) use system::{Condition, Ending, PHASES, Reading, Role, Script, Switch, When};
pub(crate) use walk::{Tour, Walk};

use crate::catalog::{QueryId, WatchedId};
use crate::ledger::Fuse;
use phrase::Phrase;

/// The most systems in a world. Later ones are not added.
pub(crate) const SYSTEMS: usize = 8;

/// How many event cursors a program can keep outside systems.
pub(crate) const CURSORS: usize = 3;

/// Nothing is cloned or merged in a world of this many entities, or it could double with every command.
pub(crate) const CLONE_LIMIT: usize = 400;

/// How many times the state is asked to change, or a snapshot is merged, in one operation. Later
/// requests are not made, so that a system which sets itself off comes to an end.
pub(crate) const SHIFTS: usize = 4;

/// Operations to make on a new world.
#[derive(Clone, Debug)]
pub struct Program {
    /// Whether a `Schedule` of two phases runs the systems. Otherwise `World::update` does.
    pub scheduled: bool,
    /// The operations, in order.
    pub operations: Vec<Operation>,
}

impl Arbitrary<'_> for Program {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let mut program = Self { scheduled: bytes.arbitrary()?, operations: Vec::new() };
        while !bytes.is_empty() {
            program.operations.push(bytes.arbitrary()?);
        }
        Ok(program)
    }
}

/// One step of a [`Program`], or a few that belong together. After each, everything is compared.
#[derive(Clone, Copy, Arbitrary)]
pub struct Operation(Phrase);

impl Operation {
    pub(crate) fn ops(self) -> Vec<Op> {
        self.0.ops()
    }
}

impl std::fmt::Debug for Operation {
    /// Always on one line, so that a program reads as a list.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", self.ops())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    /// Makes an edit straight on the world.
    Direct(Edit),
    /// Queues an edit.
    Defer(Queue, Edit),
    /// Queues two edits, and applies that queue.
    DeferAndApply(Queue, [Edit; 2]),
    Apply(Queue),
    /// Drops the loose queue with whatever is in it.
    DropQueue,
    /// Makes a coming destructor or clone panic.
    Arm(Fuse),
    Defuse,
    /// Makes a query-wide change with a fuse burning.
    Sabotage(Sweep, Fuse),
    /// Walks a query. The commands that it reacts with go to the loose queue.
    Walk(QueryId, Source, Tour),
    /// Runs the read-only cached form of each query whose bit is set, making it on first use.
    Watch(u32),
    /// Watches every query, and then writes to some rows of every table. Neighbours are left with
    /// different change marks, so a move that mixes them up shows.
    Stripe,
    /// Drops both cached forms of a query.
    Forget(QueryId),
    Publish,
    /// Reads with a cursor, making it on first use.
    Read(usize, Reading),
    OpenCursor(usize),
    DropCursor(usize),
    ClearEvents,
    EventCapacity(usize),
    AddSystem(Script),
    Switch(usize, Switch),
    /// Runs one phase, or a whole frame.
    Step(Option<usize>),
    Strict(bool),
    Observe(Observer),
    /// Uses the cursor over one component's `Removed` events, making it on first use.
    Removals(WatchedId, Usage),
    Save(Copying),
    Restore(Copying),
    DropCheckpoint(Slot),
    Beat(Beat),
    /// Walks each runtime query whose bit is set, making it on first use.
    Scan(u8),
    ForgetScans,
    /// Keeps a prefab of the first target. If this is set, it goes by way of another world.
    KeepPrefab(Targets, bool),
    DropPrefab,
    /// Keeps a snapshot's bytes.
    Export(Export),
    /// Loads the snapshot that the program keeps, if there is one.
    Load,
    /// Sends a checkpoint's exact form to a new world, which takes the old one's place.
    Join(Slot),
}

impl Op {
    /// What stands of it in a discarded future, and what a late joiner must do for itself: systems,
    /// readers and settings.
    pub(crate) fn lasting_part(self) -> Option<Self> {
        match self {
            Self::Read(cursor, _) => Some(Self::OpenCursor(cursor)),
            Self::Removals(watched, Usage::Read) => Some(Self::Removals(watched, Usage::Open)),
            Self::AddSystem(_)
            | Self::Switch(_, Switch::Remove)
            | Self::OpenCursor(_)
            | Self::DropCursor(_)
            | Self::Removals(..)
            | Self::EventCapacity(_)
            | Self::Strict(_) => Some(self),
            _ => None,
        }
    }
}

impl Arbitrary<'_> for Op {
    /// The width of each range is that operation's share of random bytes.
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match u.arbitrary::<u8>()? {
            0..48 => Self::Direct(u.arbitrary()?),
            48..50 => Self::Export(u.arbitrary()?),
            50 => Self::Load,
            51 => Self::Join(u.arbitrary()?),
            52..58 => Self::Scan(u.arbitrary()?),
            58..62 => Self::KeepPrefab(u.arbitrary()?, u.arbitrary()?),
            62..72 => Self::Defer(u.arbitrary()?, u.arbitrary()?),
            72..98 => Self::DeferAndApply(u.arbitrary()?, u.arbitrary()?),
            98..101 => Self::Apply(u.arbitrary()?),
            101..103 => Self::DropQueue,
            103..110 => Self::Arm(u.arbitrary()?),
            110..115 => Self::Sabotage(u.arbitrary()?, u.arbitrary()?),
            115..135 => Self::Walk(u.arbitrary()?, u.arbitrary()?, u.arbitrary()?),
            135..143 => Self::Watch(u.arbitrary()?),
            143..151 => Self::Stripe,
            151 => Self::Forget(u.arbitrary()?),
            152..157 => Self::Publish,
            157..168 => Self::Read(u.choose_index(CURSORS)?, u.arbitrary()?),
            168 => Self::OpenCursor(u.choose_index(CURSORS)?),
            169..171 => Self::DropCursor(u.choose_index(CURSORS)?),
            171..173 => Self::ClearEvents,
            173..175 => Self::EventCapacity(*u.choose(&[0, 1, 2, 3, 5, 8, 64, 1 << 20])?),
            175..192 => Self::AddSystem(u.arbitrary()?),
            192..197 => Self::Switch(u.choose_index(SYSTEMS)?, u.arbitrary()?),
            197..217 => Self::Step(*u.choose(&[None, None, Some(0), Some(1)])?),
            217..219 => Self::Strict(u.arbitrary()?),
            219..234 => Self::Observe(u.arbitrary()?),
            234..242 => Self::Removals(
                u.arbitrary()?,
                *u.choose(&[Usage::Read, Usage::Read, Usage::Read, Usage::Drop])?,
            ),
            242..244 => Self::Save(u.arbitrary()?),
            244..247 => Self::Restore(u.arbitrary()?),
            247 => Self::DropCheckpoint(u.arbitrary()?),
            248 => Self::Defuse,
            _ => Self::Beat(u.arbitrary()?),
        })
    }
}

#[derive(Clone, Copy, Debug, Arbitrary)]
pub(crate) enum Queue {
    /// The world's own.
    World,
    /// A `CommandQueue` kept beside the world.
    Loose,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Usage {
    Open,
    Read,
    Drop,
}

/// Where a query outside a system comes from.
#[derive(Clone, Copy, Debug, Arbitrary)]
pub(crate) enum Source {
    /// A `CachedQuery`, made on first use.
    Cached,
    /// `World::query_filtered_mut`.
    Exclusive,
    /// `World::query_filtered`, which only reads, and ignores the tour.
    Shared,
}
