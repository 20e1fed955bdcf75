//! What a query reads, writes, requires and excludes, as plain data.

use alloc::{vec, vec::Vec};
use core::any::{TypeId, type_name};

use super::{QueryData, QueryFilter};
use crate::storage::{ComponentInfo, Storage, TrackKind};
use crate::{Component, Disabled, Error};

/// One way to match: components that must be there, and components that must not.
#[derive(Clone, Default)]
struct Clause {
    with: Vec<TypeId>,
    without: Vec<TypeId>,
}

impl Clause {
    fn excludes(&self, other: &Clause) -> bool {
        self.with.iter().any(|component| other.without.contains(component))
    }
}

#[derive(Clone, Copy)]
struct Borrow {
    component: ComponentInfo,
    writes: bool,
    /// A `Changed` filter reads ticks before the query's own terms write them, so it conflicts only
    /// with other queries.
    by_filter: bool,
}

impl Borrow {
    fn clashes_with(&self, other: &Borrow) -> bool {
        self.component.type_id == other.component.type_id && (self.writes || other.writes)
    }
}

/// A query's borrows and conditions, from which its conflicts and its join are worked out.
pub struct Terms {
    name: &'static str,
    borrows: Vec<Borrow>,
    /// Alternatives, over table components only: two queries that differ only in a sparse component
    /// still share tables, and their blocks of ticks.
    clauses: Vec<Clause>,
    /// The sparse sets that every match is in, and those that no match is in.
    pub(super) in_sets: Vec<TypeId>,
    pub(super) not_in_sets: Vec<TypeId>,
    tracks: Vec<(ComponentInfo, TrackKind)>,
    /// Every component that it names, in any way.
    pub(crate) named: Vec<ComponentInfo>,
    /// Whether it passes over disabled entities, as it does unless it names [`Disabled`].
    pub(super) skips_disabled: bool,
}

impl Terms {
    pub(crate) fn of<D: QueryData, F: QueryFilter>() -> Self {
        let mut terms = Self::empty(type_name::<D>());
        D::describe(&mut terms);
        F::describe(&mut terms);
        if !terms.named.iter().any(|named| named.type_id == TypeId::of::<Disabled>()) {
            terms.exclude::<Disabled>();
            terms.skips_disabled = true;
        }
        terms
    }

    fn empty(name: &'static str) -> Self {
        Self {
            name,
            borrows: Vec::new(),
            clauses: vec![Clause::default()],
            in_sets: Vec::new(),
            not_in_sets: Vec::new(),
            tracks: Vec::new(),
            named: Vec::new(),
            skips_disabled: false,
        }
    }

    /// Refuses a query that aliases itself, and turns on the tracking that the others name.
    pub(crate) fn install(&self, storage: &mut Storage) -> Result<(), Error> {
        let data = || self.borrows.iter().filter(|borrow| !borrow.by_filter);
        for (at, borrow) in data().enumerate() {
            if data().take(at).any(|earlier| earlier.clashes_with(borrow)) {
                return Err(Error::AliasedQuery {
                    query: self.name,
                    component: borrow.component.name,
                });
            }
        }
        for &(component, kind) in &self.tracks {
            let id = storage.registry.register(component);
            storage.track(id, kind);
        }
        Ok(())
    }

    /// A component that one query may write while the other uses it on the same entity.
    pub(crate) fn conflict(&self, other: &Terms) -> Option<&'static str> {
        let mut borrows = self.borrows.iter();
        let shared =
            borrows.find(|ours| other.borrows.iter().any(|theirs| ours.clashes_with(theirs)))?;
        let apart = |a: &Clause| other.clauses.iter().all(|b| a.excludes(b) || b.excludes(a));
        (!self.clauses.iter().all(apart)).then_some(shared.component.name)
    }

    pub(super) fn borrow<T: Component>(&mut self, writes: bool) {
        self.borrows.push(Borrow { component: ComponentInfo::of::<T>(), writes, by_filter: false });
        self.require::<T>();
    }

    pub(super) fn track<T: Component>(&mut self, kind: TrackKind) {
        let component = ComponentInfo::of::<T>();
        self.tracks.push((component, kind));
        // Only structural changes write the ticks of additions.
        if kind == TrackKind::Changed {
            self.borrows.push(Borrow { component, writes: false, by_filter: true });
        }
        self.require::<T>();
    }

    pub(super) fn require<T: Component>(&mut self) {
        self.constrain(ComponentInfo::of::<T>(), true);
    }

    pub(super) fn exclude<T: Component>(&mut self) {
        self.constrain(ComponentInfo::of::<T>(), false);
    }

    pub(super) fn mention<T: Component>(&mut self) {
        self.named.push(ComponentInfo::of::<T>());
    }

    /// The components that it writes.
    pub(crate) fn written(&self) -> impl Iterator<Item = ComponentInfo> {
        self.borrows.iter().filter(|borrow| borrow.writes).map(|borrow| borrow.component)
    }

    fn constrain(&mut self, component: ComponentInfo, present: bool) {
        self.named.push(component);
        let ComponentInfo { type_id, sparse, .. } = component;
        match (sparse, present) {
            (true, true) => self.in_sets.push(type_id),
            (true, false) => self.not_in_sets.push(type_id),
            (false, true) => self.clauses.iter_mut().for_each(|clause| clause.with.push(type_id)),
            (false, false) => {
                self.clauses.iter_mut().for_each(|clause| clause.without.push(type_id))
            }
        }
    }

    /// Adds terms of which at least one must hold.
    pub(super) fn any_of(&mut self, branches: &[fn(&mut Terms)]) {
        let mut clauses = Vec::new();
        for describe in branches {
            let mut branch = Terms { clauses: self.clauses.clone(), ..Self::empty(self.name) };
            describe(&mut branch);
            clauses.append(&mut branch.clauses);
            self.borrows.append(&mut branch.borrows);
            self.tracks.append(&mut branch.tracks);
            self.named.append(&mut branch.named);
        }
        self.clauses = clauses;
    }

    /// Adds terms that borrow but need not hold.
    pub(super) fn optional(&mut self, describe: fn(&mut Terms)) {
        let mut branch = Self::empty(self.name);
        describe(&mut branch);
        self.borrows.append(&mut branch.borrows);
        self.named.append(&mut branch.named);
    }
}
