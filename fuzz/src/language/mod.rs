//! The operation language. Any bytes decode to a program, and any program is fair to run.

mod cast;
mod edit;
mod system;
mod walk;

use arbitrary::{Arbitrary, Result, Unstructured};

pub(crate) use cast::Cast;
pub(crate) use edit::{Action, Bulk, Change, Command, Edit, Hint, Size, Sweep};
pub(crate) use system::{Condition, Ending, PHASES, Reading, Role, Script, Switch};
pub(crate) use walk::{Tour, Walk};

use crate::catalog::QueryId;
use crate::ledger::Fuse;

/// The most systems in a world. Later ones are not added.
pub(crate) const SYSTEMS: usize = 8;

/// How many event cursors a program can keep outside systems.
pub(crate) const CURSORS: usize = 3;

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

/// One step of a [`Program`], after which everything is compared.
#[derive(Clone, Copy, Arbitrary)]
pub struct Operation(pub(crate) Op);

impl std::fmt::Debug for Operation {
    /// Always on one line, so that a program reads as a list.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", self.0)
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
    DropCursor(usize),
    ClearEvents,
    EventCapacity(usize),
    AddSystem(Script),
    Switch(usize, Switch),
    /// Runs one phase, or a whole frame.
    Step(Option<usize>),
    Strict(bool),
}

impl Arbitrary<'_> for Op {
    /// The width of each range is that operation's share of random bytes.
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match u.int_in_range(0..=127u8)? {
            0..34 => Self::Direct(u.arbitrary()?),
            34..40 => Self::Defer(u.arbitrary()?, u.arbitrary()?),
            40..54 => Self::DeferAndApply(u.arbitrary()?, u.arbitrary()?),
            54..57 => Self::Apply(u.arbitrary()?),
            57 => Self::DropQueue,
            58..62 => Self::Arm(u.arbitrary()?),
            62..65 => Self::Sabotage(u.arbitrary()?, u.arbitrary()?),
            65..77 => Self::Walk(u.arbitrary()?, u.arbitrary()?, u.arbitrary()?),
            77..82 => Self::Watch(u.arbitrary()?),
            82..87 => Self::Stripe,
            87 => Self::Forget(u.arbitrary()?),
            88..93 => Self::Publish,
            93..100 => Self::Read(u.choose_index(CURSORS)?, u.arbitrary()?),
            100 => Self::DropCursor(u.choose_index(CURSORS)?),
            101 => Self::ClearEvents,
            102 => Self::EventCapacity(*u.choose(&[0, 1, 2, 3, 5, 8, 64, 1 << 20])?),
            103..113 => Self::AddSystem(u.arbitrary()?),
            113..116 => Self::Switch(u.choose_index(SYSTEMS)?, u.arbitrary()?),
            116..127 => Self::Step(*u.choose(&[None, None, Some(0), Some(1)])?),
            _ => Self::Strict(u.arbitrary()?),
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
