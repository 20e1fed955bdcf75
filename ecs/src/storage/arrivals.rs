//! Many entities that come at once, with their values in columns, as from a snapshot.
//!
//! They come in groups, and are known by their place in the list of them all. A column may be of a
//! group or of any of them, whichever way this world stores its type. Where the two agree, a group
//! becomes consecutive rows of one table, and each of its columns is one copy.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use core::ptr;

use super::{ComponentId, Storage, Table, TrackKind, Values};
use crate::change::Tick;
use crate::entity::{Location, MAX_TABLES};
use crate::{Entity, Error};

/// Which entities a column's values are for, in order.
pub(crate) enum Holders {
    Group(usize),
    Listed(Vec<u32>),
}

impl Holders {
    pub(crate) fn places(&self, groups: &[Range<usize>]) -> impl Iterator<Item = usize> {
        let (group, listed) = match self {
            Self::Group(group) => (groups[*group].clone(), &[][..]),
            Self::Listed(places) => (0..0, &places[..]),
        };
        group.chain(listed.iter().map(|&place| place as usize))
    }
}

pub(crate) struct Delivery {
    pub(crate) component: ComponentId,
    pub(crate) holders: Holders,
    pub(crate) values: Values,
}

/// Entities that each have a table to go to.
pub(crate) struct Arrivals {
    groups: Vec<Range<usize>>,
    /// For each group, stretches of its entities that share a table. An empty group has one.
    seats: Vec<Vec<Seats>>,
    pub(crate) deliveries: Vec<Delivery>,
}

struct Seats {
    table: u32,
    places: Range<usize>,
    /// The row that the first gets.
    first_row: usize,
}

impl Storage {
    /// Makes the tables that the entities need, all or none. They take no place in the walk order.
    pub(crate) fn seat(
        &mut self,
        groups: Vec<Range<usize>>,
        deliveries: Vec<Delivery>,
    ) -> Result<Arrivals, Error> {
        // The first shapes are the groups' own. Each listed column leads on from one to another.
        let mut shapes = vec![Vec::new(); groups.len()];
        let in_tables =
            || deliveries.iter().filter(|column| !self.registry[column.component].sparse);
        for column in in_tables() {
            if let Holders::Group(group) = column.holders {
                shapes[group].push(column.component);
            }
        }
        let mut shape_of = Vec::new();
        for column in in_tables() {
            let Holders::Listed(places) = &column.holders else { continue };
            if shape_of.is_empty() {
                shape_of.extend(
                    groups
                        .iter()
                        .enumerate()
                        .flat_map(|(shape, group)| group.clone().map(move |_| shape)),
                );
            }
            let mut next = BTreeMap::new();
            for &place in places {
                let shape = &mut shape_of[place as usize];
                *shape = *next.entry(*shape).or_insert_with(|| {
                    shapes.push([&shapes[*shape][..], &[column.component]].concat());
                    shapes.len() - 1
                });
            }
            if shapes.len() > groups.len() + MAX_TABLES {
                return Err(Error::TooManyTables);
            }
        }
        shapes.iter_mut().for_each(|shape| shape.sort_unstable());
        let new: BTreeSet<_> = shapes.iter().filter(|shape| !self.tables.has(shape)).collect();
        if self.tables.all.len() + new.len() > MAX_TABLES {
            return Err(Error::TooManyTables);
        }

        let mut seat = |shape: usize, places| {
            let table = self.tables.find_or_create(shapes[shape].clone(), &self.registry)?;
            Ok(Seats { table, places, first_row: 0 })
        };
        let seats = groups.iter().enumerate().map(|(own, group)| {
            let Some(shapes) = shape_of.get(group.clone()).filter(|shapes| !shapes.is_empty())
            else {
                return Ok(vec![seat(own, group.clone())?]);
            };
            let mut end = group.start;
            let stretches = shapes.chunk_by(|a, b| a == b).map(|stretch| {
                end += stretch.len();
                seat(stretch[0], end - stretch.len()..end)
            });
            stretches.collect()
        });
        Ok(Arrivals { seats: seats.collect::<Result<_, Error>>()?, groups, deliveries })
    }

    /// Gives storage that is clear another allocator, and the walk order of the arrivals.
    pub(crate) fn start_over(&mut self, slots: usize, vacant: &[Entity], arrivals: &Arrivals) {
        self.entities.start_over(slots, vacant);
        let (tables, mut seen) = (arrivals.seats.iter().flatten(), BTreeSet::new());
        let order: Vec<_> = tables.map(|seats| seats.table).filter(|&id| seen.insert(id)).collect();
        self.tables.set_walk_order(&order, &mut self.epoch);
    }

    /// Brings the entities to life, and takes the values. It runs no user code, and must not unwind.
    ///
    /// # Safety
    /// The arrivals must be this storage's, and not yet admitted. Each column must have one value
    /// of its component for each holder, and no entity may be given one component twice. There must
    /// be one of `entities` for each place, and each must be reserved and unplaced.
    pub(crate) unsafe fn admit(&mut self, entities: &[Entity], arrivals: &mut Arrivals) {
        let mut lens: Vec<_> = self.tables.all.iter().map(Table::len).collect();
        for seats in arrivals.seats.iter_mut().flatten() {
            seats.first_row = lens[seats.table as usize];
            lens[seats.table as usize] += seats.places.len();
        }
        arrivals.deliveries.retain_mut(|delivery| !self.hand_over(delivery, &arrivals.seats));
        // SAFETY: the caller's promise. A row's table has just the columns that are filled below.
        unsafe {
            for seats in arrivals.seats.iter().flatten().filter(|seats| !seats.places.is_empty()) {
                let table = self.tables.admit(seats.table, seats.places.len(), &mut self.epoch);
                let entities = &entities[seats.places.clone()];
                self.entities
                    .place_run(entities, Location { table: seats.table, row: table.len() as u32 });
                table.extend(entities.len(), |ids| {
                    ids.iter_mut()
                        .zip(entities)
                        .for_each(|(id, entity)| _ = id.write(entity.index()))
                });
                table.mark_new(seats.first_row..table.len(), &mut self.clock);
            }
            for Delivery { component, holders, values } in &mut arrivals.deliveries {
                let (size, sparse) = (values.ty().layout.size(), self.registry[*component].sparse);
                if let (&mut Holders::Group(group), false) = (&mut *holders, sparse) {
                    for Seats { table, places, first_row } in &arrivals.seats[group] {
                        let from = values.at(places.start - arrivals.groups[group].start);
                        let column = self.tables.get(*table).column(*component).unwrap_unchecked();
                        ptr::copy_nonoverlapping(from, column.at(*first_row), places.len() * size);
                    }
                } else {
                    for (at, place) in holders.places(&arrivals.groups).enumerate() {
                        let id = entities[place].index();
                        let to = match sparse {
                            true => self.enter_set(id, *component).0,
                            false => self.place(id, *component).unwrap_unchecked(),
                        };
                        ptr::copy_nonoverlapping(values.at(at), to, size);
                    }
                }
                values.forget();
            }
        }
    }

    /// Lets an empty table take the memory of a column that is to be its first rows. Returns whether
    /// there is then nothing to copy.
    fn hand_over(&mut self, delivery: &mut Delivery, seats: &[Vec<Seats>]) -> bool {
        if delivery.values.len() == 0 {
            return true;
        }
        let Holders::Group(group) = delivery.holders else { return false };
        let [Seats { table, first_row: 0, .. }] = seats[group][..] else { return false };
        let table = &mut self.tables.all[table as usize];
        let column = table.columns.get_mut(table.column_index(delivery.component) as usize);
        self.epoch.advance();
        column.is_some_and(|column| delivery.values.give_to(column))
    }

    /// Tracks a component, and gives its rows these ticks in walk order, as far as they go. None
    /// may be later than the clock.
    pub(crate) fn set_ticks(
        &mut self,
        component: ComponentId,
        kind: TrackKind,
        mut ticks: &[Tick],
    ) {
        self.track(component, kind);
        let now = self.clock.now();
        let mut set = |table: &mut Table| {
            let rows = table.len().min(ticks.len());
            for track in &mut table.tracks {
                if (track.component, track.kind) == (component, kind) {
                    track.set_ticks(ticks.split_off(..rows).unwrap_or_default(), now);
                }
            }
        };
        for at in 0..self.tables.walk_order().len() {
            let id = self.tables.walk_order()[at];
            set(&mut self.tables.all[id as usize]);
        }
        self.sparse.all.iter_mut().for_each(|sparse| set(&mut sparse.dense));
    }
}
