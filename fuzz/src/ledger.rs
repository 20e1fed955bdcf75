//! Counting drops, and planting panics.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, MutexGuard};

use arbitrary::{Arbitrary, Unstructured};

use crate::trace::Failure;

/// The text of every panic and error that a program asks for.
pub(crate) const PLANTED: &str = "planted";

/// Unwinds without calling the panic hook, in which libFuzzer would abort.
pub(crate) fn plant_panic() -> ! {
    resume_unwind(Box::new(PLANTED))
}

/// Catches a planted panic, and lets any other through.
pub(crate) fn catch_planted<T, E: Into<Failure>>(
    work: impl FnOnce() -> Result<T, E>,
) -> Result<T, Failure> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(outcome) => outcome.map_err(Into::into),
        Err(payload) if payload.downcast_ref() == Some(&PLANTED) => Err(Failure::PlantedPanic),
        Err(payload) => resume_unwind(payload),
    }
}

/// Lets some drops or clones of components pass, and panics in the next.
///
/// A world has at most one, since a second panic during the unwinding would abort.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fuse {
    on: Trigger,
    spared: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trigger {
    Drop,
    Clone,
}

impl Fuse {
    pub(crate) const NEXT_CLONE: Self = Self { on: Trigger::Clone, spared: 0 };

    /// Counts some drops or clones. If one of them is to panic, takes the fuse and returns `true`.
    pub(crate) fn burn(slot: &mut Option<Self>, trigger: Trigger, count: usize) -> bool {
        let Some(fuse) = slot.as_mut().filter(|fuse| fuse.on == trigger) else { return false };
        match fuse.spared.checked_sub(count) {
            Some(spared) => fuse.spared = spared,
            None => *slot = None,
        }
        slot.is_none()
    }
}

impl Arbitrary<'_> for Fuse {
    fn arbitrary(u: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        Ok(Self {
            on: *u.choose(&[Trigger::Drop, Trigger::Drop, Trigger::Clone])?,
            spared: *u.choose(&[0, 0, 0, 1, 1, 2, 5, 65])?,
        })
    }
}

/// The record of one world's [`Token`]s.
#[derive(Clone, Default)]
pub(crate) struct Ledger(Arc<Mutex<Books>>);

#[derive(Default)]
struct Books {
    /// Whether each token has been dropped, by its serial number.
    dropped: Vec<bool>,
    dropped_twice: usize,
    components: usize,
    fuse: Option<Fuse>,
    /// Whether the fuse counts every token, and not only those of components.
    for_everything: bool,
}

impl Books {
    /// A failed check drops its worlds as it unwinds, and must not become an abort.
    fn burn(&mut self, holder: Holder, trigger: Trigger) -> bool {
        (holder == Holder::Component || self.for_everything)
            && !std::thread::panicking()
            && Fuse::burn(&mut self.fuse, trigger, 1)
    }
}

/// What a token is part of. How often events and resources are cloned and dropped is not promised,
/// so they are counted only at the end, and panic only in a save or a restore.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holder {
    Component,
    /// An event, a resource or a left-out component.
    Other,
}

impl Ledger {
    fn books(&self) -> MutexGuard<'_, Books> {
        self.0.lock().expect("nothing panics with the books open")
    }

    pub(crate) fn issue(&self, holder: Holder) -> Token {
        let mut books = self.books();
        books.dropped.push(false);
        books.components += usize::from(holder == Holder::Component);
        Token { serial: books.dropped.len() - 1, holder, ledger: self.clone() }
    }

    pub(crate) fn arm(&self, fuse: Fuse) {
        let mut books = self.books();
        (books.fuse, books.for_everything) = (Some(fuse), false);
    }

    pub(crate) fn arm_everything(&self, fuse: Fuse) {
        let mut books = self.books();
        (books.fuse, books.for_everything) = (Some(fuse), true);
    }

    /// Returns whether there was a fuse to put out.
    pub(crate) fn defuse(&self) -> bool {
        self.books().fuse.take().is_some()
    }

    /// How many components are still to be dropped.
    ///
    /// # Panics
    /// If any token has been dropped twice.
    pub(crate) fn audit(&self) -> usize {
        let Books { dropped_twice, components, .. } = *self.books();
        assert_eq!(dropped_twice, 0, "values were dropped twice");
        components
    }

    /// # Panics
    /// Unless every token has been dropped exactly once.
    pub(crate) fn close(&self) {
        self.audit();
        let leaked = self.books().dropped.iter().filter(|&&dropped| !dropped).count();
        assert_eq!(leaked, 0, "values were never dropped");
    }
}

/// A value that must be dropped exactly once.
pub(crate) struct Token {
    serial: usize,
    holder: Holder,
    ledger: Ledger,
}

impl Token {
    pub(crate) fn assert_undropped(&self) {
        let dropped = self.ledger.books().dropped[self.serial];
        assert!(!dropped, "a value was read after it was dropped");
    }
}

impl Clone for Token {
    fn clone(&self) -> Self {
        if self.ledger.books().burn(self.holder, Trigger::Clone) {
            plant_panic();
        }
        self.ledger.issue(self.holder)
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        let mut books = self.ledger.books();
        if std::mem::replace(&mut books.dropped[self.serial], true) {
            books.dropped_twice += 1;
            // The first drop gave up this token's reference. Another keeps the ledger alive.
            return std::mem::forget(self.ledger.clone());
        }
        books.components -= usize::from(self.holder == Holder::Component);
        if books.burn(self.holder, Trigger::Drop) {
            drop(books);
            plant_panic();
        }
    }
}
