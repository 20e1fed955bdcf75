//! The exact form of a checkpoint: a snapshot with its events, cursors, ticks and locals.

mod capture;
mod loading;

pub(super) use loading::LateJoin;

use alloc::vec::Vec;

use crate::World;
use crate::support::Serial;
use crate::system::Record;

/// The systems that a checkpoint covers, in an order that two processes agree on.
fn systems_in_scope(world: &World, scoped: bool) -> Vec<(Serial, &Record)> {
    let live = world.roster.records.live();
    let mut systems: Vec<_> = live.filter(|(_, record)| record.is_in_scope(scoped)).collect();
    systems.sort_by_key(|&(serial, record)| (&record.name, serial));
    systems
}
