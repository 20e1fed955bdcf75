//! Keeping the presentation from changing the simulation.

use alloc::{format, vec::Vec};

use super::roster::Record;
use crate::storage::ComponentId;
use crate::value::ValueType;
use crate::{Coverage, Error, PhaseKind, Resource, World};

/// A type that systems can read or write, by its index in the world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Datum {
    Component(ComponentId),
    Resource(usize),
    Event(usize),
}

/// What one function's parameters declare.
#[derive(Default)]
pub(crate) struct Footprint {
    pub(super) reads: Vec<Datum>,
    pub(super) writes: Vec<Datum>,
    pub(super) spawns: bool,
}

impl World {
    fn type_of(&self, datum: Datum) -> &ValueType {
        match datum {
            Datum::Component(id) => &self.storage.registry[id].ty,
            Datum::Resource(index) => &self.resources.types[index],
            Datum::Event(channel) => &self.channels.all[channel].ty,
        }
    }

    fn records_in(&self, kind: PhaseKind) -> impl Iterator<Item = &Record> {
        let records = self.roster.records.live().map(|(_, record)| record);
        records.filter(move |record| record.kind == Some(kind) && !record.removed)
    }

    /// Gives the functions of a phase its kind, and checks them against those of every other phase.
    pub(crate) fn cast(
        &mut self,
        records: impl Iterator<Item = usize>,
        kind: PhaseKind,
    ) -> Result<(), Error> {
        self.roster.unread.clear();
        for record in records {
            let record = &mut self.roster.records[record];
            record.kind = Some(kind);
            if kind == PhaseKind::Presentation {
                record.cursors.iter().for_each(|&cursor| self.channels.set_presenting(cursor));
            }
        }
        self.records_in(PhaseKind::Presentation).try_for_each(|record| self.check_presenter(record))
    }

    fn check_presenter(&self, Record { name, footprint, .. }: &Record) -> Result<(), Error> {
        let refuse = |subject| Err(Error::PresentationWrites { system: name.clone(), subject });
        if footprint.spawns {
            return refuse("entity ids".into());
        }
        footprint.writes.iter().try_for_each(|&datum| match self.type_of(datum) {
            ty if ty.coverage == Coverage::Covered => refuse(ty.name.clone()),
            _ => self.expect_unread(datum),
        })
    }

    fn expect_unread(&self, datum: Datum) -> Result<(), Error> {
        match self
            .records_in(PhaseKind::Simulation)
            .find(|record| record.footprint.reads.contains(&datum))
        {
            Some(reader) => Err(Error::ReadsPresentation {
                system: reader.name.clone(),
                subject: self.type_of(datum).name.clone(),
            }),
            None => Ok(()),
        }
    }

    /// Refuses an `operation` that only the simulation may do.
    #[inline]
    pub(crate) fn expect_simulation(&self, operation: &str) -> Result<(), Error> {
        match self.is_presenting() {
            true => Err(Error::NotForPresentation { operation: operation.into() }),
            false => Ok(()),
        }
    }

    /// Refuses to let presentation insert or remove components that the simulation would notice.
    pub(crate) fn expect_presentable(&mut self, components: &[ComponentId]) -> Result<(), Error> {
        if !self.is_presenting() {
            return Ok(());
        }
        for &component in components {
            let ty = &self.storage.registry[component].ty;
            if !ty.is_left_out() {
                return self.expect_simulation(&format!("insert or remove `{}`", ty.name));
            }
            if !self.roster.unread.contains(&component) {
                self.expect_unread(Datum::Component(component))?;
                if let Some(removals) = self.removals_channel(component) {
                    self.expect_unread(Datum::Event(removals))?;
                }
                self.roster.unread.push(component);
            }
        }
        Ok(())
    }

    /// The same for a resource.
    pub(crate) fn expect_writable<R: Resource>(&mut self) -> Result<(), Error> {
        if !self.is_presenting() {
            return Ok(());
        }
        let datum = Datum::Resource(self.resources.register::<R>());
        match self.type_of(datum) {
            ty if ty.coverage == Coverage::Covered => {
                self.expect_simulation(&format!("insert or remove `{}`", ty.name))
            }
            _ => self.expect_unread(datum),
        }
    }
}
