//! The host's step number, and which step each event belongs to.

/// Where the host has got to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Steps {
    pub(crate) now: u64,
    /// The steps that will make no more events.
    pub(crate) over_below: u64,
    pub(crate) confirmed_below: u64,
    /// The steps that no restore can undo, so that readers need not remember their events.
    pub(crate) settled_below: u64,
}

/// The step of the events from number `first` up to the next mark's.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mark {
    pub(crate) first: u64,
    pub(crate) step: u64,
}

/// The marks from the one that covers the event with this number.
#[inline]
pub(super) fn marks_from(marks: &[Mark], number: u64) -> &[Mark] {
    match marks.get(1) {
        Some(second) if second.first <= number => {
            &marks[marks.partition_point(|mark| mark.first <= number) - 1..]
        }
        _ => marks,
    }
}
