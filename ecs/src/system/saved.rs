//! Copying the state of systems into a checkpoint, and back.

use alloc::vec::Vec;

use super::Roster;
use super::roster::Record;
use crate::PhaseKind;
use crate::change::{NEVER, Tick};
use crate::event::Channels;
use crate::storage::Values;
use crate::support::Serial;

/// One function's state. Its cursors are saved with their channels.
pub(crate) struct SavedSystem {
    pub(crate) serial: Serial,
    pub(crate) last_run: Tick,
    pub(crate) enabled: bool,
    /// One value for each `Local`.
    pub(crate) locals: Vec<Values>,
}

impl Record {
    pub(crate) fn is_in_scope(&self, scoped: bool) -> bool {
        !(self.removed || scoped && self.kind == Some(PhaseKind::Presentation))
    }
}

/// # Safety
/// No system may be running.
impl Roster {
    pub(crate) unsafe fn save(&self, saved: &mut Vec<SavedSystem>, scoped: bool) {
        let mut count = 0;
        for (serial, record) in self.records.live().filter(|(_, record)| record.is_in_scope(scoped))
        {
            let locals = saved.get_mut(count).map(|saved| core::mem::take(&mut saved.locals));
            let mut system = SavedSystem {
                serial,
                last_run: record.last_run.get(),
                enabled: record.enabled,
                locals: locals.unwrap_or_default(),
            };
            system.locals.truncate(record.locals.len());
            for (at, local) in record.locals.iter().map_while(|local| local.upgrade()).enumerate() {
                if at == system.locals.len() {
                    system.locals.push(Values::new(local.ty()));
                }
                // SAFETY: the caller's promise, and the value is of that type.
                unsafe { system.locals[at].assign(local.ty(), local.place(), 1, 1) };
            }
            match saved.get_mut(count) {
                Some(place) => *place = system,
                None => saved.push(system),
            }
            count += 1;
        }
        saved.truncate(count);
    }

    /// A system that the checkpoint lacks starts afresh, and one out of its scope sees every row as
    /// changed. The channels must have been restored.
    pub(crate) unsafe fn restore(
        &mut self,
        saved: &[SavedSystem],
        scoped: bool,
        channels: &mut Channels,
    ) {
        let mut expected = 0;
        for (serial, record) in self.records.live_with_serials_mut() {
            if !record.is_in_scope(scoped) {
                record.last_run.set(NEVER);
                continue;
            }
            // Both lists are mostly in the same order, so the search starts after the last find.
            let found =
                (expected..saved.len()).chain(0..expected).find(|&at| saved[at].serial == serial);
            expected = found.map_or(expected, |at| at + 1);
            let saved = found.map(|at| &saved[at]);
            record.last_run.set(saved.map_or(NEVER, |saved| saved.last_run));
            record.enabled = saved.map_or(record.starts_enabled, |saved| saved.enabled);
            record.cursors.iter().for_each(|&cursor| channels.resume(cursor, record.enabled));
            for (at, local) in record.locals.iter().map_while(|local| local.upgrade()).enumerate() {
                let value = saved.and_then(|saved| saved.locals.get(at));
                let fits =
                    |value: &&Values| value.len() == 1 && value.ty().type_id == local.ty().type_id;
                // SAFETY: the caller's promise, and the types are the same.
                unsafe {
                    match value.filter(fits) {
                        Some(value) => local.ty().clone_over(value.at(0), local.place(), 1),
                        None => local.reset(),
                    }
                }
            }
        }
    }
}
