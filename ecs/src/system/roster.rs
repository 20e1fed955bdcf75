//! The state of systems that the world keeps, whichever schedule owns their code.

use alloc::string::ToString;
use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use core::cell::Cell;

use super::local::AnyLocal;
use super::{Footprint, Label};
use crate::change::{NEVER, Tick};
use crate::event::{Channels, CursorId};
use crate::storage::ComponentId;
use crate::support::{Leases, Token};
use crate::{Error, PhaseKind};

/// The state of a system's function, or of one of its conditions. They all have the system's
/// labels.
#[repr(C)]
pub(crate) struct Record {
    pub(crate) last_run: Cell<Tick>,
    pub(crate) enabled: bool,
    pub(crate) removed: bool,
    pub(crate) starts_enabled: bool,
    /// `None` until its phase is planned, and for a system that is run by hand.
    pub(crate) kind: Option<PhaseKind>,
    pub(crate) name: Arc<str>,
    labels: Vec<Label>,
    pub(crate) cursors: Vec<CursorId>,
    pub(crate) locals: Vec<Weak<dyn AnyLocal>>,
    pub(crate) footprint: Footprint,
}

// SAFETY: only the thread that is running a system touches its cells.
unsafe impl Sync for Record {}

impl Record {
    fn set_enabled(&mut self, enabled: bool, channels: &mut Channels) {
        if core::mem::replace(&mut self.enabled, enabled) != enabled {
            self.cursors.iter().for_each(|&cursor| channels.set_active(cursor, enabled));
        }
    }
}

#[derive(Default)]
pub(crate) struct Roster {
    pub(crate) records: Leases<Record>,
    /// Tells each phase to look again: a system has been removed, or one added to a state.
    pub(crate) revision: u64,
    /// The left-out components that no system of the simulation is known to read.
    pub(crate) unread: Vec<ComponentId>,
}

impl Roster {
    pub(super) fn enrol(
        &mut self,
        owner: &Token,
        name: &str,
        labels: &[Label],
        enabled: bool,
    ) -> usize {
        let record = Record {
            name: name.into(),
            labels: labels.to_vec(),
            enabled,
            starts_enabled: enabled,
            removed: false,
            kind: None,
            locals: Vec::new(),
            footprint: Footprint::default(),
            last_run: Cell::new(NEVER),
            cursors: Vec::new(),
        };
        self.records.lease(owner, record)
    }

    pub(crate) fn set_enabled(
        &mut self,
        label: &Label,
        enabled: bool,
        channels: &mut Channels,
    ) -> Result<(), Error> {
        self.change(label, "`set_system_enabled`", |record| record.set_enabled(enabled, channels))
    }

    pub(crate) fn remove(&mut self, label: &Label, channels: &mut Channels) -> Result<(), Error> {
        self.revision += 1;
        self.change(label, "`remove_system`", |record| {
            record.set_enabled(false, channels);
            record.removed = true;
        })
    }

    fn change(
        &mut self,
        label: &Label,
        caller: &str,
        change: impl FnMut(&mut Record),
    ) -> Result<(), Error> {
        let found = self
            .records
            .live_mut()
            .filter(|record| !record.removed && record.labels.contains(label));
        match found.map(change).count() {
            0 => Err(Error::UnknownLabel { label: label.to_string(), wanted_by: caller.into() }),
            _ => Ok(()),
        }
    }
}
