//! Checking a snapshot's links. The way back is never stored: it is made again from their order.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::ops::Range;

use super::SnapshotError;
use super::contents::Roll;
use super::error::ensure;
use crate::hooks::Linkage;
use crate::storage::{ComponentId, Delivery, Registry};

/// The places in the roll of all that have one link, in the order in which their targets list them.
pub(super) struct Order {
    pub(super) link: ComponentId,
    pub(super) sources: Vec<u32>,
}

/// Sources that are not `listed` come after those that are.
pub(super) fn link_orders(
    registry: &Registry,
    roll: &Roll,
    tables: &[Range<usize>],
    deliveries: &[Delivery],
    mut listed: BTreeMap<ComponentId, Vec<u32>>,
) -> Result<Vec<Order>, SnapshotError> {
    let mut orders = Vec::new();
    for (link, registered) in registry.iter() {
        let Linkage::Forward { target, owned, .. } = registered.linkage else { continue };
        let mut columns = deliveries.iter().filter(|column| column.component == link).peekable();
        if columns.peek().is_none() {
            continue;
        }
        let (name, mut targets) = (&registered.ty.name, vec![None; roll.entities.len()]);
        for Delivery { holders, values, .. } in columns {
            for (at, source) in holders.places(tables).enumerate() {
                // SAFETY: the values are of that link, and there is one for each holder.
                let target = unsafe { target(values.at(at)) };
                targets[source] = roll.place(target);
                ensure!(
                    targets[source].is_some(),
                    "a `{name}` points at entity {target}, which it lacks"
                );
            }
        }
        if owned && let Some(place) = on_a_cycle(&targets) {
            let entity = roll.entities[place];
            return Err(SnapshotError::corrupt(format_args!(
                "entity {entity} is its own ancestor"
            )));
        }
        let candidates = listed.remove(&link).into_iter().flatten().chain(0..targets.len() as u32);
        let sources =
            candidates.filter(|&source| targets[source as usize].take().is_some()).collect();
        orders.push(Order { link, sources });
    }
    Ok(orders)
}

/// Walks up from each entity in turn, as far as one that any walk has passed.
fn on_a_cycle(parents: &[Option<usize>]) -> Option<usize> {
    let mut passed_by = vec![None; parents.len()];
    (0..parents.len()).find_map(|start| {
        let mut line = core::iter::successors(Some(start), |&at| parents[at]);
        let met = line.find(|&at| {
            let passed = passed_by[at].is_some();
            passed_by[at].get_or_insert(start);
            passed
        })?;
        (passed_by[met] == Some(start)).then_some(met)
    })
}
