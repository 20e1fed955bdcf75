//! Changes to a world. Each can be made directly or queued, outside a system or in one.

use arbitrary::{Arbitrary, Result, Unstructured};
use warpweft_ecs::Entity;

use crate::catalog::{BundleId, KINDS, Kinds, ResourceId, Shift, SweepId, runes};

/// What a program asks for. A [`Cast`](super::Cast) turns it into [`Command`]s.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    /// Spawns one by one. If queued, `reserve` asks for the handles at once.
    Spawn {
        bundle: BundleId,
        count: Size,
        reserve: bool,
    },
    Each(Targets, Change),
    Bulk(Bulk),
}

impl Arbitrary<'_> for Edit {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(Self::Bulk(match u.int_in_range(0..=79u8)? {
            0..10 => {
                let (bundle, count, reserve) = u.arbitrary()?;
                return Ok(Self::Spawn { bundle, count, reserve });
            }
            10..36 | 78.. => return Ok(Self::Each(u.arbitrary()?, u.arbitrary()?)),
            36..42 => Bulk::Batch {
                bundle: u.arbitrary()?,
                count: u.arbitrary()?,
                hint: u.arbitrary()?,
                panics: u.ratio(1, 6u8)?,
            },
            42..46 => Bulk::Columns {
                bundle: u.arbitrary()?,
                count: u.arbitrary()?,
                uneven: u.ratio(1, 8u8)?,
            },
            46..53 => Bulk::Sweep(u.arbitrary()?),
            53 => Bulk::Clear,
            54 => Bulk::Reserve(u.arbitrary()?, u.arbitrary()?),
            55..57 => Bulk::Shrink,
            57..62 => Bulk::Send(u.arbitrary()?),
            62 => Bulk::Cascade(u.arbitrary()?),
            63 => Bulk::Panic,
            64 => Bulk::Knock,
            65 => Bulk::Off(u.arbitrary()?),
            66..68 => Bulk::Resource(u.arbitrary()?, u.ratio(3, 4u8)?),
            68..70 => Bulk::SpawnBytes(runtime_kinds(u)?),
            70..72 => Bulk::SpawnPrefab,
            72..76 => Bulk::Shift(u.arbitrary()?),
            76..78 => Bulk::Merge,
        }))
    }
}

/// Any set of the runtime kinds.
fn runtime_kinds(u: &mut Unstructured<'_>) -> Result<Kinds> {
    Ok(Kinds(u32::from(u.arbitrary::<u8>()?) << runes::RUNE).and(Kinds::RUNTIME))
}

/// One call on a world or a queue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Command {
    pub(crate) action: Action,
    /// What it writes. Where it makes several things, they count up from here.
    pub(crate) value: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Spawn { bundle: BundleId, reserve: bool },
    Change(Entity, Change),
    Bulk(Bulk),
}

impl Action {
    /// Whether it writes a handle, whose value must then be a target.
    pub(super) fn links(self) -> bool {
        let kinds = match self {
            Self::Spawn { bundle, .. }
            | Self::Change(_, Change::Insert(bundle))
            | Self::Bulk(Bulk::Batch { bundle, .. })
            | Self::Bulk(Bulk::Columns { bundle, .. } | Bulk::Cascade(bundle)) => bundle.kinds(),
            Self::Bulk(Bulk::Sweep(Sweep::Insert(types))) => types.kinds(),
            Self::Change(_, Change::InsertBytes(kinds)) | Self::Bulk(Bulk::SpawnBytes(kinds)) => {
                kinds
            }
            Self::Change(_, Change::WriteBytes(kind)) => Kinds::of(&[kind]),
            _ => return false,
        };
        kinds.meets(Kinds::HANDLES)
    }
}

/// A change to one entity.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Insert(BundleId),
    Remove(BundleId),
    Discard(BundleId),
    Despawn,
    /// Writes each of the bundle's components through `World::get_mut`, until one is missing.
    Write(BundleId),
    /// Inserts the left-out component, or discards it. It is in no bundle, so that nothing else
    /// comes to depend on it.
    Scrap(bool),
    /// Moves it to an index among the sources of this kind of link.
    Reorder(usize, usize),
    /// Tries to discard its `Children`.
    Disown,
    /// Inserts runtime components.
    InsertBytes(Kinds),
    WriteBytes(usize),
    /// Discards a component of any kind, by its key.
    DiscardByKey(usize),
    /// Clones it, and its descendants if this is set.
    Copy(bool),
}

impl Arbitrary<'_> for Change {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match u.int_in_range(0..=41u8)? {
            0..12 => Self::Insert(u.arbitrary()?),
            12..15 => Self::Remove(u.arbitrary()?),
            15..19 => Self::Discard(u.arbitrary()?),
            19..24 => Self::Despawn,
            24..27 => Self::Write(u.arbitrary()?),
            27..29 => Self::Scrap(u.ratio(3, 4u8)?),
            29..31 => {
                let link = *u.choose(&Vec::from_iter(Kinds::LINKS.iter()))?;
                Self::Reorder(link, *u.choose(&[0, 1, 2, usize::MAX])?)
            }
            31 => Self::Disown,
            32..35 => Self::InsertBytes(runtime_kinds(u)?),
            35 => Self::WriteBytes(*u.choose(&Vec::from_iter(Kinds::RUNTIME.iter()))?),
            36 => Self::DiscardByKey(*u.choose(&Vec::from_iter(Kinds::RUNTIME.iter()))?),
            37 => Self::DiscardByKey(u.choose_index(KINDS)?),
            _ => Self::Copy(u.ratio(2, 3u8)?),
        })
    }
}

/// A change that names no entity.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bulk {
    /// If it `panics`, the iterator does so in place of ending.
    Batch {
        bundle: BundleId,
        count: Size,
        hint: Hint,
        panics: bool,
    },
    /// If `uneven`, the first of several columns has one value too many.
    Columns {
        bundle: BundleId,
        count: Size,
        uneven: bool,
    },
    Sweep(Sweep),
    Clear,
    Reserve(BundleId, Size),
    Shrink,
    Send(Size),
    /// Queues a spawn on the world's own queue.
    Cascade(BundleId),
    Panic,
    /// Emits an event to observers.
    Knock,
    /// Removes one of the observers that there have been.
    Off(u8),
    /// Inserts a resource, or removes it.
    Resource(ResourceId, bool),
    /// Spawns an entity with these runtime components.
    SpawnBytes(Kinds),
    /// Spawns the prefab that the program keeps, if there is one.
    SpawnPrefab,
    Shift(Shift),
    /// Merges the snapshot that the program keeps, if there is one.
    Merge,
}

impl Bulk {
    /// Whether the fuse is put out first, since the number of drops and clones is not promised.
    pub(crate) fn defuses(self) -> bool {
        matches!(self, Self::Sweep(_) | Self::Columns { uneven: true, .. })
    }
}

/// A query-wide change.
#[derive(Clone, Copy, Debug, Arbitrary)]
pub(crate) enum Sweep {
    Insert(SweepId),
    Remove(SweepId),
    Despawn(SweepId),
}

/// What a batch's iterator gives as its size hint.
#[derive(Clone, Copy, Debug, Arbitrary)]
pub(crate) enum Hint {
    Exact,
    Zero,
    TooFew,
    TooMany,
    /// More than a world has ids for.
    Absurd,
}

impl Hint {
    pub(crate) fn of(self, count: usize) -> usize {
        match self {
            Self::Exact => count,
            Self::Zero => 0,
            Self::TooFew => count / 2,
            Self::TooMany => count * 2 + 1,
            Self::Absurd => usize::MAX,
        }
    }
}

/// Usually a few. Now and then near the 64 rows of a block, or the 256 of a batch of commands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size(pub(crate) usize);

impl Arbitrary<'_> for Size {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(Self(match usize::from(u.arbitrary::<u8>()?) {
            byte @ 0..232 => [1, 2, 3, 0, 1, 4, 6, 9][byte % 8],
            byte @ 232..248 => 62 + byte % 8,
            byte @ 248..252 => 127 + byte % 4,
            byte => 255 + byte % 4,
        }))
    }
}

/// A run of handles, named by place so that it keeps its meaning when earlier operations change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Targets {
    pub(super) pool: Pool,
    pub(super) first: usize,
    pub(super) count: usize,
    pub(super) pattern: Pattern,
}

impl Arbitrary<'_> for Targets {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let pool = match u.int_in_range(0..=15u8)? {
            0..12 => Pool::Live,
            12..14 => Pool::Stale,
            _ => Pool::Unborn,
        };
        let count = *u.choose(&[1, 1, 1, 2, 3, 5, 8, 20, 70, 300])?;
        Ok(Self { pool, first: u.arbitrary::<u8>()?.into(), count, pattern: u.arbitrary()? })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Pool {
    /// In walk order, so that neighbours share a table.
    Live,
    Stale,
    /// Reserved, or next to be handed out.
    Unborn,
}

#[derive(Clone, Copy, Debug, Arbitrary)]
pub(super) enum Pattern {
    Forward,
    Backward,
    EveryThird,
    /// Every fourth handle is the one before it again.
    Stuttering,
    /// From both ends in turn, which alternates between tables.
    Zigzag,
    /// Every fifth handle is stale.
    Holed,
}
