use crate::World;
use crate::storage::{SparseSet, Table};

/// The size of a world, from [`World::stats`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Living entities. Each has one row in one table.
    pub entities: usize,
    /// Tables that have had a row.
    pub tables: usize,
    /// Rows in tables and in sparse sets together.
    pub rows: usize,
    /// Heap bytes held for entity records, components and change ticks, spare room included. What
    /// components themselves own is not counted.
    pub bytes: usize,
    /// Resources that are present.
    pub resources: usize,
    /// Types of event that have been sent or read.
    pub channels: usize,
    /// Commands waiting in the world's own queue.
    pub pending_commands: usize,
    /// Failures of systems, commands and channels so far, repeats included.
    pub failures: u64,
}

impl World {
    /// Counts what the world holds. It takes a step for each table, and none for each entity.
    pub fn stats(&self) -> Stats {
        let (tables, sets) = (self.storage.tables.all(), self.storage.sparse.all());
        Stats {
            entities: self.len(),
            tables: self.storage.tables.walk_order().len(),
            rows: self.storage.stores().map(Table::len).sum(),
            bytes: self.storage.entities.bytes()
                + tables.iter().map(Table::bytes).sum::<usize>()
                + sets.iter().map(SparseSet::bytes).sum::<usize>(),
            resources: self.resources.len(),
            channels: self.channels.all.len(),
            pending_commands: self.queue.len(),
            failures: self.guard.failures,
        }
    }
}
