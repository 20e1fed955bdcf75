//! The state of systems that the world keeps, whichever schedule owns their code.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::cell::Cell;

use super::Label;
use crate::Error;
use crate::change::{NEVER, Tick};
use crate::event::{Channels, CursorId};
use crate::support::{Leases, Token};

/// The state of a system's function, or of one of its conditions. They all have the system's
/// labels.
#[repr(C)]
pub(crate) struct Record {
    pub(super) last_run: Cell<Tick>,
    pub(crate) enabled: bool,
    pub(crate) removed: bool,
    labels: Vec<Label>,
    pub(super) cursors: Vec<CursorId>,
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
    /// Tells a phase to look for systems that have been removed.
    pub(crate) removals: u64,
}

impl Roster {
    pub(super) fn enrol(&mut self, owner: &Token, labels: Vec<Label>, enabled: bool) -> usize {
        let record = Record {
            labels,
            enabled,
            removed: false,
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
        self.removals += 1;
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
