//! What is done with a query.

use arbitrary::Arbitrary;
use warpweft_ecs::Entity;

use super::edit::Targets;
use super::{Action, Change, Command, Size};
use crate::catalog::{BundleId, number_of};

/// Only entities in this many slots spawn others, or a world could double with every step.
const FERTILE: u32 = 16;

/// A walk that notes every row, and writes and reacts to the chosen ones.
#[derive(Clone, Copy, Debug, Arbitrary)]
pub(crate) struct Tour {
    pub(crate) walk: Walk,
    chosen: Chosen,
    reaction: Option<Reaction>,
}

impl Tour {
    /// What to write to an entity, if it is chosen, out of the values from `values` on.
    pub(crate) fn stroke(&self, entity: Entity, values: u32) -> Option<u32> {
        let chosen = match self.chosen {
            Chosen::All => true,
            Chosen::Slots(mask) => mask >> (entity.index() % 8) & 1 == 1,
            Chosen::Rare(slot) => entity.index() % 61 == u32::from(slot % 8),
        };
        chosen.then(|| values + entity.index() % 4096)
    }

    /// The command to queue for a chosen entity.
    pub(crate) fn reaction(&self, entity: Entity, value: u32) -> Option<Command> {
        let action = match self.reaction? {
            Reaction::Change(change) => Action::Change(entity, change),
            Reaction::Spawn(_) if entity.index() >= FERTILE => return None,
            Reaction::Spawn(bundle) => Action::Spawn { bundle, reserve: false },
        };
        // A new entity links to this one, and this one to whatever is in the next slot.
        let target = number_of(entity) + u32::from(matches!(action, Action::Change(..)));
        Some(Command { action, value: if action.links() { target } else { value } })
    }
}

#[derive(Clone, Copy, Debug, Arbitrary)]
pub(crate) enum Walk {
    /// `iter_mut`, stopped after this many rows.
    Stopped(Size),
    /// `iter_mut`: this many rows by `next`, and the rest by `fold`.
    Resumed(Size),
    /// `iter`, which writes and marks nothing.
    ReadOnly,
    ForEach,
    Wide,
    /// `for_each_slice`, or `for_each` for a query that has no slices.
    Slices,
    /// `for_each_into`, with this size of range.
    Parallel(u8),
    ParallelFold(u8),
    /// The parallel `for_each_slice`, or `for_each`. Its rows come in any order, and are sorted.
    ParallelSlices(u8),
    /// `get_mut` for each.
    LookUp(Targets),
    /// `get_many_mut` for the first and the last.
    Pair(Targets),
    Single,
    /// `sorted_by` [`Walk::rank`], from the back if it is set.
    Sorted(bool),
    /// `for_each_pair`, or `for_each` past [`Walk::PAIRED`] matches.
    Pairs,
    /// `for_each_many`.
    Many(Targets),
    /// `iter_many`, which writes and marks nothing.
    ReadMany(Targets),
}

impl Walk {
    pub(crate) const PAIRED: usize = 12;

    /// Many entities tie.
    pub(crate) fn rank(entity: Entity) -> u32 {
        entity.index() % 3
    }
}

#[derive(Clone, Copy, Debug, Arbitrary)]
enum Chosen {
    All,
    /// By a bit for each entity index, modulo 8.
    Slots(u8),
    /// About one in a block, so that most blocks are left alone.
    Rare(u8),
}

#[derive(Clone, Copy, Debug, Arbitrary)]
enum Reaction {
    Change(Change),
    Spawn(BundleId),
}
