//! What a system touches, gathered from its parameters.

use alloc::{string::ToString, sync::Weak, vec::Vec};
use core::any::TypeId;

use super::local::AnyLocal;
use super::roster::Record;
use super::{Datum, Footprint, Label};
use crate::event::CursorId;
use crate::query::Terms;
use crate::support::Token;
use crate::{Error, Event, World};

/// Something other than components that systems can contend for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    /// Read by every parameter that points into the world, and written by `&mut World`.
    World,
    Resource(TypeId),
    PendingEvents(TypeId),
    EntityIds,
    Outside(TypeId),
}

#[derive(Clone, Copy)]
struct Claim {
    subject: Subject,
    name: &'static str,
    writes: bool,
}

impl Claim {
    fn clashes_with(&self, other: &Claim) -> bool {
        self.subject == other.subject && (self.writes || other.writes)
    }
}

#[derive(Default)]
pub(crate) struct Access {
    claims: Vec<Claim>,
    queries: Vec<Terms>,
}

impl Access {
    pub(crate) fn is_exclusive(&self) -> bool {
        self.claims.iter().any(|claim| claim.subject == Subject::World && claim.writes)
    }

    /// The name of something that keeps the two from running at the same time.
    pub(crate) fn conflict(&self, other: &Access) -> Option<&'static str> {
        if self.is_exclusive() || other.is_exclusive() {
            return Some("World");
        }
        let claim = self
            .claims
            .iter()
            .find(|ours| other.claims.iter().any(|theirs| ours.clashes_with(theirs)));
        let component =
            |ours: &Terms| other.queries.iter().find_map(|theirs| ours.conflict(theirs));
        claim.map(|claim| claim.name).or_else(|| self.queries.iter().find_map(component))
    }

    /// The types that it takes from the context.
    pub(crate) fn outside(&self) -> impl Iterator<Item = TypeId> {
        self.claims.iter().filter_map(|claim| match claim.subject {
            Subject::Outside(value) => Some(value),
            _ => None,
        })
    }
}

/// Sets up the parameters of one system and of its run conditions.
pub struct Installer<'a> {
    pub(super) world: &'a mut World,
    system: &'a str,
    owner: &'a Token,
    labels: &'a [Label],
    enabled: bool,
    /// Each function's place in the world's roster. The present one's is last.
    records: Vec<usize>,
    access: Access,
    /// Where the present function's claims and queries start. Earlier ones belong to functions that
    /// do not run at the same time.
    own_claims: usize,
    own_queries: usize,
    /// Where the present `QuerySet`'s queries start.
    set_start: Option<usize>,
    queues: usize,
}

impl<'a> Installer<'a> {
    pub(crate) fn new(
        world: &'a mut World,
        system: &'a str,
        owner: &'a Token,
        labels: &'a [Label],
        enabled: bool,
    ) -> Self {
        let access = Access::default();
        Self {
            world,
            system,
            owner,
            labels,
            enabled,
            records: Vec::new(),
            access,
            own_claims: 0,
            own_queries: 0,
            set_start: None,
            queues: 0,
        }
    }

    /// What was claimed, how many command queues were asked for, and the functions' records.
    pub(crate) fn finish(self) -> (Access, usize, Vec<usize>) {
        (self.access, self.queues, self.records)
    }

    /// Enrols a function, and returns its record's index.
    pub(super) fn begin_function(&mut self) -> usize {
        let record = self.world.roster.enrol(self.owner, self.system, self.labels, self.enabled);
        self.records.push(record);
        (self.own_claims, self.own_queries) = (self.access.claims.len(), self.access.queries.len());
        record
    }

    fn record(&mut self) -> &mut Record {
        &mut self.world.roster.records[*self.records.last().expect("a function has begun")]
    }

    pub(super) fn footprint(&mut self) -> &mut Footprint {
        &mut self.record().footprint
    }

    pub(super) fn add_local(&mut self, local: Weak<dyn AnyLocal>) {
        self.record().locals.push(local);
    }

    fn refuse(&self, subject: &'static str) -> Error {
        Error::ConflictingParameters { system: self.system.to_string(), subject }
    }

    pub(super) fn claim(
        &mut self,
        subject: Subject,
        name: &'static str,
        writes: bool,
    ) -> Result<(), Error> {
        if !matches!(subject, Subject::World | Subject::Outside(_)) {
            self.claim(Subject::World, "World", false)?;
        }
        let claim = Claim { subject, name, writes };
        // Ids are reserved atomically, so they conflict only between systems, for order's sake.
        let mut own = self.access.claims[self.own_claims..].iter();
        if subject != Subject::EntityIds && own.any(|earlier| earlier.clashes_with(&claim)) {
            return Err(self.refuse(name));
        }
        self.access.claims.push(claim);
        Ok(())
    }

    pub(super) fn claim_query(&mut self, terms: Terms) -> Result<(), Error> {
        self.claim(Subject::World, "World", false)?;
        let rivals = &self.access.queries
            [self.own_queries..self.set_start.unwrap_or(self.access.queries.len())];
        if let Some(component) = rivals.iter().find_map(|rival| terms.conflict(rival)) {
            return Err(self.refuse(component));
        }
        terms.install(&mut self.world.storage)?;
        let mut datum = |info| Datum::Component(self.world.storage.registry.register(info));
        let reads: Vec<_> = terms.named.iter().copied().map(&mut datum).collect();
        let writes: Vec<_> = terms.written().map(datum).collect();
        self.footprint().reads.extend(reads);
        self.footprint().writes.extend(writes);
        self.access.queries.push(terms);
        Ok(())
    }

    /// Installs queries that are used one at a time, and so may overlap each other.
    pub(super) fn overlapping<T>(&mut self, install: impl FnOnce(&mut Self) -> T) -> T {
        self.set_start = Some(self.access.queries.len());
        let states = install(self);
        self.set_start = None;
        states
    }

    pub(super) fn add_queue(&mut self) -> usize {
        self.queues += 1;
        self.queues - 1
    }

    pub(super) fn add_cursor<E: Event>(&mut self) -> Result<CursorId, Error> {
        self.claim(Subject::World, "World", false)?;
        E::announce(self.world);
        let cursor = self.world.channels.add_cursor::<E>(self.owner);
        if !self.enabled {
            self.world.channels.set_active(cursor, false);
        }
        self.record().cursors.push(cursor);
        self.footprint().reads.push(Datum::Event(cursor.0));
        Ok(cursor)
    }
}
