//! Supplying the required components that a snapshot knows nothing of: those that have no codec, or
//! that became required after it was saved.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::storage::{Delivery, Holders, Parcel, Registry, Values};

/// Adds deliveries of what the present ones require, and of what those do.
pub(super) fn supply_required(
    registry: &Registry,
    tables: &[Range<usize>],
    deliveries: &mut Vec<Delivery>,
) {
    let mentioned: BTreeSet<_> = deliveries.iter().map(|delivery| delivery.component).collect();
    let entities = tables.last().map_or(0, |last| last.end);
    let (mut supplied, mut parcel) = (BTreeMap::new(), Parcel::default());
    let mut next = 0;
    while let Some(delivery) = deliveries.get(next) {
        for required in &registry[delivery.component].required {
            let component = required.component;
            if mentioned.contains(&component) {
                continue;
            }
            let has = supplied.entry(component).or_insert_with(|| vec![false; entities]);
            let holders = deliveries[next].holders.places(tables);
            let lacking = holders.filter(|&place| !core::mem::replace(&mut has[place], true));
            let lacking: Vec<_> = lacking.map(|place| place as u32).collect();
            let mut values = Values::new(&registry[component].ty);
            for _ in &lacking {
                (required.supply)(&mut parcel);
                // SAFETY: the parcel has just been given one value of that component.
                unsafe { parcel.pop_into(&mut values) };
            }
            if !lacking.is_empty() {
                deliveries.push(Delivery { component, holders: Holders::Listed(lacking), values });
            }
        }
        next += 1;
    }
}
