//! Turning places into handles, and edits into commands.

use warpweft_ecs::Entity;

use super::edit::{Pattern, Pool, Targets};
use super::{Action, Bulk, Change, Command, Edit, SLOTS, Size};
use crate::catalog::{BundleId, number_of};

/// Once a world has this many entities, an edit spawns only a few.
const CROWDED: usize = 300;

/// The handles that one operation can name, noted before it starts.
#[derive(Default)]
pub(crate) struct Cast {
    /// How many operations came before.
    pub(crate) turn: u32,
    pub(crate) live: Vec<Entity>,
    pub(crate) stale: Vec<Entity>,
    /// Never empty, so it stands in for a pool that is.
    pub(crate) unborn: Vec<Entity>,
    /// Whether a link or an observer could make one change lead to another.
    pub(crate) tangled: bool,
    /// Whether presentation's reader is kept when each checkpoint is restored.
    pub(crate) keeps_audience: [bool; SLOTS],
}

impl Cast {
    /// The first of 4,096 values that only this `author` writes, and only in this turn.
    pub(crate) fn values(&self, author: usize) -> u32 {
        (self.turn + 1) << 16 | (author as u32) << 12
    }

    pub(crate) fn commands(&self, edit: Edit, author: usize) -> Vec<Command> {
        let actions = match edit {
            Edit::Spawn { bundle, count, reserve } => {
                vec![Action::Spawn { bundle, reserve }; self.fit(count).0]
            }
            Edit::Each(targets, change) => {
                self.entities(targets).map(|entity| Action::Change(entity, change)).collect()
            }
            Edit::Bulk(mut bulk) => {
                if let Bulk::Batch { count, .. } | Bulk::Columns { count, .. } = &mut bulk {
                    *count = self.fit(*count);
                }
                vec![Action::Bulk(bulk)]
            }
        };
        actions
            .into_iter()
            .enumerate()
            .map(|(at, action)| self.command(action, author, at))
            .collect()
    }

    /// Gives a value to the action that is `at` this place in its edit.
    pub(crate) fn command(&self, action: Action, author: usize, at: usize) -> Command {
        let value = match action.links() {
            true => number_of(self.target(self.turn as usize + author, at)),
            false => self.values(author) + at as u32,
        };
        Command { action, value }
    }

    /// An edit's links all share a target, or make chains, or now and then miss the living.
    fn target(&self, seed: usize, at: usize) -> Entity {
        let (pool, place) = match seed % 7 {
            0..3 => (Pool::Live, seed / 7),
            3 => (Pool::Live, at % 3),
            4 => (Pool::Live, seed + at),
            5 => (Pool::Live, usize::MAX - seed % 3 - at),
            _ => ([Pool::Unborn, Pool::Live, Pool::Stale][(seed + at) % 3], at),
        };
        self.pool(pool)[place % self.pool(pool).len()]
    }

    /// Writes to each component of two living entities in every five.
    pub(crate) fn stripes(&self, author: usize) -> impl Iterator<Item = Command> {
        let value = self.values(author);
        let chosen = self.live.iter().filter(move |entity| (entity.index() + self.turn) % 5 < 2);
        chosen.flat_map(move |&entity| {
            let write = move |bundle| Action::Change(entity, Change::Write(bundle));
            BundleId::singles().map(move |bundle| Command { action: write(bundle), value })
        })
    }

    /// At least one handle.
    pub(crate) fn entities(&self, targets: Targets) -> impl Iterator<Item = Entity> {
        let Targets { pool, first, count, pattern } = targets;
        let (pool, stale) = (self.pool(pool), self.pool(Pool::Stale));
        let len = pool.len();
        let ahead = move |steps: usize| pool[(first + steps) % len];
        let behind = move |steps: usize| ahead(len - 1 - steps % len);
        // A long run laps its pool by one, and so ends on a repeat.
        (0..count.min(len + 1)).map(move |at| match pattern {
            Pattern::Backward => behind(at),
            Pattern::EveryThird => ahead(at * 3),
            Pattern::Stuttering => ahead(at - (at + 1) / 4),
            Pattern::Zigzag if at % 2 == 1 => behind(at / 2),
            Pattern::Zigzag => ahead(at / 2),
            Pattern::Holed if at % 5 == 4 => stale[at % stale.len()],
            Pattern::Forward | Pattern::Holed => ahead(at),
        })
    }

    /// The first and last of the targets, which may be the same.
    pub(crate) fn ends(&self, targets: Targets) -> [Entity; 2] {
        let entities: Vec<_> = self.entities(targets).collect();
        [entities[0], entities[entities.len() - 1]]
    }

    fn pool(&self, pool: Pool) -> &[Entity] {
        match pool {
            Pool::Live if !self.live.is_empty() => &self.live,
            Pool::Stale if !self.stale.is_empty() => &self.stale,
            _ => &self.unborn,
        }
    }

    fn fit(&self, Size(count): Size) -> Size {
        Size(if self.live.len() < CROWDED { count } else { count % 4 })
    }
}
