//! What a query remembers between runs.

use alloc::vec::Vec;
use core::any::TypeId;
use core::ptr::NonNull;

use super::join::Join;
use super::parallel::Workspace;
use super::source::Source;
use super::terms::Terms;
use super::{QueryData, QueryFilter};
use crate::Disabled;
use crate::storage::Storage;

/// The state of a `Query<D, F>`. It names only their pointer types, which have no lifetime.
pub(crate) type StateOf<D, F> = QueryState<<D as QueryData>::Fetch, <F as QueryFilter>::Fetch>;

pub struct QueryState<D, F> {
    pub(super) cache: Cache<D, F>,
    pub(super) workspace: Workspace,
}

// SAFETY: the pointers lead into a world, and are followed only while that world is borrowed.
unsafe impl<D, F> Send for QueryState<D, F> {}
// SAFETY: as above.
unsafe impl<D, F> Sync for QueryState<D, F> {}

pub(super) struct Cache<D, F> {
    /// The storage's epoch when the pointers were taken.
    epoch: Option<u64>,
    /// How much of the walk order has been examined.
    examined: usize,
    /// How often the walk order had been rewritten by then.
    reorders: u64,
    skips_disabled: bool,
    /// In walk order.
    pub(super) matched: Vec<Matched<D, F>>,
    /// For each table of the world, its entry in `matched`.
    pub(super) by_table: Vec<Option<NonNull<Matched<D, F>>>>,
    pub(super) join: Join,
}

pub(super) struct Matched<D, F> {
    pub(super) table: u32,
    pub(super) ids: *const u32,
    pub(super) data: D,
    pub(super) filter: F,
}

impl<DF, FF> QueryState<DF, FF> {
    pub(crate) fn new(terms: &Terms) -> Self {
        let (matched, by_table, join) = (Vec::new(), Vec::new(), Join::new(terms));
        let skips_disabled = terms.skips_disabled;
        let cache = Cache {
            epoch: None,
            examined: 0,
            reorders: 0,
            skips_disabled,
            matched,
            by_table,
            join,
        };
        Self { cache, workspace: Workspace::default() }
    }

    #[inline(always)]
    pub(super) fn refresh<D, F>(&mut self, storage: &Storage)
    where
        D: QueryData<Fetch = DF>,
        F: QueryFilter<Fetch = FF>,
    {
        let cache = &mut self.cache;
        if cache.epoch != Some(storage.epochs()) {
            cache.relocate(storage, |source| Some((D::locate(source)?, F::locate(source)?)));
        }
        if D::JOINS || F::JOINS || F::EXCLUDES {
            cache.join.check(storage, cache.matched.iter().map(|matched| matched.table));
        }
    }
}

impl<D, F> Cache<D, F> {
    /// Takes fresh pointers into the known tables, and examines the new ones.
    #[cold]
    fn relocate(&mut self, storage: &Storage, locate: fn(Source<'_>) -> Option<(D, F)>) {
        if core::mem::replace(&mut self.reorders, storage.tables.reorders) != self.reorders {
            self.examined = 0;
            self.matched.clear();
            self.by_table.fill(None);
            self.join.expire();
        }
        let tables = storage.tables.all();
        let disabled =
            storage.registry.id(TypeId::of::<Disabled>()).filter(|_| self.skips_disabled);
        let examine = |id: u32| {
            let table = &tables[id as usize];
            if disabled.is_some_and(|disabled| table.column(disabled).is_some()) {
                return None;
            }
            let (data, filter) = locate(Source { storage, table })?;
            Some(Matched { table: id, ids: table.ids_ptr(), data, filter })
        };
        for matched in &mut self.matched {
            *matched = examine(matched.table).expect("a table keeps its components");
        }

        let walk_order = storage.tables.walk_order();
        self.matched.extend(walk_order[self.examined..].iter().filter_map(|&id| examine(id)));
        self.by_table.resize(tables.len(), None);
        for matched in &self.matched {
            self.by_table[matched.table as usize] = Some(NonNull::from(matched));
        }
        (self.examined, self.epoch) = (walk_order.len(), Some(storage.epochs()));
    }
}
