//! Walking a real query.

use std::sync::Mutex;

use warpweft_ecs::{
    CommandQueue, Entity, EntitySlice, Error, EventWriter, Output, Query, QueryFilter,
};

use super::Kit;
use super::actions::enqueue;
use crate::catalog::{Ping, SliceTerm, Term};
use crate::language::{Cast, Size, Tour, Walk};
use crate::trace::{Seen, Sighting, Values};

/// Where a walk's results go.
pub(crate) struct Sink<'a, 'w> {
    pub(crate) seen: &'a mut Vec<Seen>,
    pub(crate) queue: &'a mut CommandQueue,
    pub(crate) pings: Option<&'a mut EventWriter<'w, Ping>>,
}

type Buffer = (Vec<Seen>, CommandQueue, Vec<Ping>);

impl Output for &mut Sink<'_, '_> {
    type Buffer = Buffer;

    fn merge(&mut self, (seen, queue, pings): &mut Buffer) {
        self.seen.merge(seen);
        self.queue.merge(queue);
        match &mut self.pings {
            Some(writer) => writer.merge(pings),
            None => pings.clear(),
        }
    }

    fn buffer(_rows: usize) -> Buffer {
        Buffer::default()
    }
}

/// Makes a tour.
pub(crate) struct Visitor<'a> {
    pub(crate) tour: Tour,
    pub(crate) cast: &'a Cast,
    pub(crate) author: usize,
    pub(crate) kit: &'a Kit,
}

impl Visitor<'_> {
    pub(crate) fn walk<D: Term<ReadOnly: Term>, F: QueryFilter>(
        &self,
        mut query: Query<'_, (Entity, D), F>,
        slicer: Slicer<D, F>,
        mut sink: Sink<'_, '_>,
    ) {
        let count = query.count();
        assert_eq!(query.is_empty(), count == 0, "`is_empty` disagrees with `count`");
        sink.seen.push(Seen::Count(count));

        let mut buffer = Buffer::default();
        let out = &mut buffer;
        match self.tour.walk {
            Walk::Stopped(Size(rows)) => {
                for item in query.iter_mut().take(rows) {
                    self.visit::<D>(item, out);
                }
            }
            Walk::Resumed(Size(rows)) => {
                let mut items = query.iter_mut();
                for item in items.by_ref().take(rows) {
                    self.visit::<D>(item, out);
                }
                let (left, (at_least, at_most)) = (count - out.0.len(), items.size_hint());
                assert!(at_least <= left && Some(left) <= at_most, "the size hint is wrong");
                items.for_each(|item| self.visit::<D>(item, out));
            }
            Walk::ReadOnly => query.iter().for_each(|item| self.visit::<D::ReadOnly>(item, out)),
            Walk::Pairs if count <= Walk::PAIRED => query.for_each_pair(|first, second| {
                self.visit::<D>(first, out);
                self.visit::<D>(second, out);
            }),
            Walk::ForEach | Walk::Pairs => query.for_each(|item| self.visit::<D>(item, out)),
            Walk::Wide => query.for_each_wide(|item| self.visit::<D>(item, out)),
            Walk::Slices => self.note_all(slicer(&mut query, None, self), out),
            Walk::Parallel(range) => {
                let walk = query.par().with_range(range.into());
                walk.for_each_into(&mut sink, |item, out| self.visit::<D>(item, out));
            }
            Walk::ParallelFold(range) => {
                let rows = query.par().with_range(range.into()).fold(
                    Vec::new,
                    |mut rows, item| {
                        rows.push(self.touch::<D>(item));
                        rows
                    },
                    |earlier, later| [earlier, later].concat(),
                );
                self.note_all(rows, out);
            }
            Walk::ParallelSlices(range) => {
                let mut rows = slicer(&mut query, Some(range.into()), self);
                rows.sort_unstable();
                self.note_all(rows, out);
            }
            Walk::LookUp(targets) => {
                for entity in self.cast.entities(targets) {
                    let contained = query.contains(entity);
                    let found = query.get_mut(entity);
                    assert_eq!(found.is_ok(), contained, "`contains` disagrees with `get_mut`");
                    self.visit_found::<D, 1>(found.map(|item| [item]), out);
                }
            }
            Walk::Pair(targets) => {
                self.visit_found::<D, 2>(query.get_many_mut(self.cast.ends(targets)), out);
            }
            Walk::Sorted(backward) => {
                let mut items = query.sorted_by(|(a, _), (b, _)| Walk::rank(a).cmp(&Walk::rank(b)));
                assert_eq!(items.len(), count, "a sorted walk has another length");
                while let Some(item) = if backward { items.next_back() } else { items.next() } {
                    self.visit::<D>(item, out);
                }
            }
            Walk::Many(targets) => {
                query.for_each_many(self.cast.entities(targets), |item| self.visit::<D>(item, out));
            }
            Walk::ReadMany(targets) => {
                let items = query.iter_many(self.cast.entities(targets));
                items.for_each(|item| self.visit::<D::ReadOnly>(item, out));
            }
            Walk::Single => self.visit_found::<D, 1>(query.single_mut().map(|item| [item]), out),
        }
        (&mut sink).merge(&mut buffer);
    }

    fn visit<D: Term>(&self, item: (Entity, D::Item<'_>), out: &mut Buffer) {
        self.note(self.touch::<D>(item), out);
    }

    fn visit_found<D: Term, const N: usize>(
        &self,
        found: Result<[(Entity, D::Item<'_>); N], Error>,
        out: &mut Buffer,
    ) {
        match found {
            Ok(items) => items.into_iter().for_each(|item| self.visit::<D>(item, out)),
            Err(error) => out.0.push(Seen::Outcome(Err(error.into()))),
        }
    }

    fn stroke(&self, entity: Entity) -> Option<u32> {
        self.tour.stroke(entity, self.cast.values(self.author))
    }

    /// Reads a row, and writes it if it is chosen.
    fn touch<D: Term>(&self, (entity, item): (Entity, D::Item<'_>)) -> Sighting {
        sight::<D>((entity, item), self.stroke(entity))
    }

    /// Records a row, and reacts to it if it is chosen.
    fn note(&self, row @ (entity, _): Sighting, (seen, queue, pings): &mut Buffer) {
        seen.push(Seen::Row(row));
        let Some(value) = self.stroke(entity) else { return };
        pings.push(Ping::new(value, &self.kit.ledger));
        if let Some(command) = self.tour.reaction(entity, value) {
            enqueue(queue, command, self.kit);
        }
    }

    fn note_all(&self, rows: Vec<Sighting>, out: &mut Buffer) {
        rows.into_iter().for_each(|row| self.note(row, out));
    }
}

pub(super) fn sight<D: Term>(
    (entity, item): (Entity, D::Item<'_>),
    stroke: Option<u32>,
) -> Sighting {
    let mut values = Values::default();
    D::visit(item, stroke, &mut values);
    (entity, values)
}

/// Records every match of a query that only reads.
pub(crate) fn read_all<D: Term, F: QueryFilter>(
    mut query: Query<'_, (Entity, D), F>,
    seen: &mut Vec<Seen>,
) {
    query.for_each(|item| seen.push(Seen::Row(sight::<D>(item, None))));
}

/// Touches every match, by slices if the query has them. Given a range, it does so in parallel.
pub(crate) type Slicer<D, F> =
    fn(&mut Query<'_, (Entity, D), F>, Option<usize>, &Visitor<'_>) -> Vec<Sighting>;

pub(crate) fn by_slices<D: SliceTerm, F: QueryFilter>(
    query: &mut Query<'_, (Entity, D), F>,
    range: Option<usize>,
    visitor: &Visitor<'_>,
) -> Vec<Sighting> {
    let rows = Mutex::new(Vec::new());
    let visit = |(entities, mut slice): (EntitySlice<'_>, D::Slice<'_>)| {
        assert!(!entities.is_empty(), "a stretch is empty");
        for (at, entity) in entities.iter().enumerate() {
            let mut values = Values::default();
            D::visit_at(&mut slice, at, visitor.stroke(entity), &mut values);
            rows.lock().unwrap().push((entity, values));
        }
    };
    match range {
        Some(range) => query.par().with_range(range).for_each_slice(visit),
        None => query.for_each_slice(visit),
    }
    rows.into_inner().unwrap()
}

pub(crate) fn by_rows<D: Term, F: QueryFilter>(
    query: &mut Query<'_, (Entity, D), F>,
    range: Option<usize>,
    visitor: &Visitor<'_>,
) -> Vec<Sighting> {
    let rows = Mutex::new(Vec::new());
    let visit = |item| {
        let row = visitor.touch::<D>(item);
        rows.lock().unwrap().push(row);
    };
    match range {
        Some(range) => query.par().with_range(range).for_each(visit),
        None => query.for_each(visit),
    }
    rows.into_inner().unwrap()
}
