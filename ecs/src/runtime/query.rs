use alloc::vec::Vec;
use core::any::TypeId;
use core::slice;

use crate::change::{NEVER, Tick};
use crate::storage::{ComponentId, Storage, Table, TrackKind};
use crate::world::WorldId;
use crate::{ComponentKey, Disabled, Entity, Error, World};

/// A query whose terms are chosen at run time. It visits entities in the order that a typed one
/// would, and skips the [`Disabled`] unless it names that or is [`even_disabled`](Self::even_disabled).
///
/// ```
/// # use std::alloc::Layout;
/// # use warpweft_ecs::{RuntimeComponent, RuntimeQuery, prelude::*};
/// # let mut world = World::new();
/// let [heat, fuel] = ["heat", "fuel"].map(|name| RuntimeComponent::new(name, Layout::new::<u8>()));
/// let (heat, fuel) = (world.define_component(&heat)?, world.define_component(&fuel)?);
/// let stove = world.spawn_bytes(&[(&heat, &[20]), (&fuel, &[5])])?;
///
/// let mut burn = RuntimeQuery::new().reading(&fuel).writing(&heat);
/// burn.for_each(&mut world, |_entity, read, written| written[0][0] += read[0][0])?;
/// assert_eq!(world.get_bytes(stove, &heat)?, [25]);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
#[derive(Debug, Default)]
#[must_use = "a query does nothing until it is walked"]
pub struct RuntimeQuery {
    terms: Vec<(Term, ComponentKey)>,
    even_disabled: bool,
    last_run: Tick,
    /// The era of that run, which must be the world's for the tick to count. `None` suits any.
    era: Option<WorldId>,
}

/// A checkpoint clones a query that is in a [`Local`](crate::Local) or a resource, and restores it
/// with the rows' ticks. So a clone's last run still counts after a restore.
impl Clone for RuntimeQuery {
    fn clone(&self) -> Self {
        Self { terms: self.terms.clone(), era: None, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.terms.clone_from(&source.terms);
        *self = Self { terms: core::mem::take(&mut self.terms), era: None, ..*source };
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Term {
    Read,
    Write,
    With,
    Without,
    Changed,
}

impl RuntimeQuery {
    /// A query that every entity matches.
    pub fn new() -> Self {
        Self::default()
    }

    /// Requires a runtime component, and lends its bytes.
    pub fn reading(self, key: &ComponentKey) -> Self {
        self.and(Term::Read, key)
    }

    /// Requires a runtime component, lends its bytes mutably, and marks it as changed.
    pub fn writing(self, key: &ComponentKey) -> Self {
        self.and(Term::Write, key)
    }

    /// Requires a component of either kind.
    pub fn with(self, key: &ComponentKey) -> Self {
        self.and(Term::With, key)
    }

    /// Excludes a component of either kind.
    pub fn without(self, key: &ComponentKey) -> Self {
        self.and(Term::Without, key)
    }

    /// Requires a component of either kind that has [changed](crate::Changed) since the last walk.
    /// After a restore, a query that the checkpoint did not hold sees every row as changed, once.
    pub fn changed(self, key: &ComponentKey) -> Self {
        self.and(Term::Changed, key)
    }

    /// Visits disabled entities too, as [`EvenDisabled`](crate::EvenDisabled) does.
    pub fn even_disabled(self) -> Self {
        Self { even_disabled: true, ..self }
    }

    fn and(mut self, term: Term, key: &ComponentKey) -> Self {
        self.terms.push((term, key.clone()));
        self
    }

    /// Calls `visit` with each match, the bytes that are read, and those that are written, each in
    /// the order in which they were asked for. It examines every table, and each row of those that
    /// can match.
    ///
    /// # Errors
    /// [`Error::WrongWorld`], [`Error::NotBytes`], or [`Error::RepeatedKey`] if it writes a
    /// component that it lends twice.
    pub fn for_each(
        &mut self,
        world: &mut World,
        mut visit: impl FnMut(Entity, &[&[u8]], &mut [&mut [u8]]),
    ) -> Result<(), Error> {
        let terms = self.install(world)?;
        let now = world.storage.clock.advance(1);
        let is_current = self.era.replace(world.era).is_none_or(|era| era == world.era);
        let earlier = core::mem::replace(&mut self.last_run, now);
        let since = if is_current && earlier < now { earlier } else { NEVER };

        let storage = &world.storage;
        let (mut read, mut written) = (Vec::new(), Vec::new());
        let tables =
            storage.tables.walk_order().iter().map(|&id| &storage.tables.all()[id as usize]);
        for table in tables.filter(|table| terms.iter().all(|term| term.admits(table, storage))) {
            // SAFETY: a table's entities are alive.
            for (row, entity) in unsafe { storage.entities.slice(table.ids()) }.iter().enumerate() {
                let find =
                    |term: &Installed| storage.home_of(term.component, table, row, entity.index());
                if !terms.iter().all(|term| term.passes(find(term), since)) {
                    continue;
                }
                read.clear();
                written.clear();
                for (term, (home, row)) in terms.iter().filter_map(|term| Some((term, find(term)?)))
                {
                    // SAFETY: the world is borrowed exclusively. The row is in use and holds bytes,
                    // and `install` refused to lend one twice.
                    unsafe {
                        let place = || home.column(term.component).unwrap_unchecked().at(row);
                        match term.term {
                            Term::Read => read.push(slice::from_raw_parts(place(), term.size)),
                            Term::Write => {
                                written.push(slice::from_raw_parts_mut(place(), term.size));
                                let track = home.track(term.component, TrackKind::Changed);
                                track.inspect(|track| track.stamps().stamp(row, now).apply());
                            }
                            _ => {}
                        }
                    }
                }
                visit(entity, &read, &mut written);
            }
        }
        Ok(())
    }

    fn install(&self, world: &mut World) -> Result<Vec<Installed>, Error> {
        let lends = |term: Term| matches!(term, Term::Read | Term::Write);
        let mut installed = Vec::<Installed>::new();
        for &(term, ref key) in &self.terms {
            let component = if lends(term) { key.bytes_in(world) } else { key.id_in(world) }?;
            let aliases = |other: &Installed| {
                other.component == component
                    && lends(term)
                    && lends(other.term)
                    && [term, other.term].contains(&Term::Write)
            };
            if installed.iter().any(aliases) {
                return Err(Error::RepeatedKey { component: key.shared_name() });
            }
            if term == Term::Changed {
                world.storage.track(component, TrackKind::Changed);
            }
            installed.push(Installed { term, component, size: key.layout().size() });
        }
        let disabled =
            world.storage.registry.id(TypeId::of::<Disabled>()).filter(|_| !self.even_disabled);
        if let Some(component) =
            disabled.filter(|&id| installed.iter().all(|term| term.component != id))
        {
            installed.push(Installed { term: Term::Without, component, size: 0 });
        }
        Ok(installed)
    }
}

/// A term in one world.
struct Installed {
    term: Term,
    component: ComponentId,
    size: usize,
}

impl Installed {
    /// Whether any row of the table can pass.
    fn admits(&self, table: &Table, storage: &Storage) -> bool {
        storage.registry[self.component].sparse
            || table.column(self.component).is_some() != (self.term == Term::Without)
    }

    /// `found` is where the entity's value is, if it has one.
    fn passes(&self, found: Option<(&Table, usize)>, since: Tick) -> bool {
        match (self.term, found) {
            (Term::Changed, Some((home, row))) => home
                .track(self.component, TrackKind::Changed)
                .is_none_or(|track| track.get(row) > since),
            (term, found) => found.is_some() != (term == Term::Without),
        }
    }
}
