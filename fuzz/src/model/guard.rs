//! Where failures go when they have no caller.

use std::collections::BTreeSet;

use crate::trace::{Failure, Fault, Seen};

#[derive(Clone, Default)]
pub(super) struct Guard {
    pub(super) strict: bool,
    pub(super) phase: Option<&'static str>,
    /// Whether a phase or a flush is under way, and whose commands or turn it is.
    pub(super) running: Option<Option<usize>>,
    pub(super) failures: u64,
    /// In strict mode, this operation's earliest fault.
    pub(super) returned: Option<Fault>,
    known: BTreeSet<Fault>,
    new: Vec<Fault>,
}

impl Guard {
    pub(super) fn report(&mut self, system: Option<usize>, failure: Failure) {
        self.failures += 1;
        let fault = Fault { phase: self.phase.map(String::from), system, failure };
        if self.strict && self.returned.is_none() {
            self.returned = Some(fault);
        } else if self.known.insert(fault.clone()) {
            self.new.push(fault);
        }
    }

    /// Reports the failure of an observer. Outside a phase or a flush, nothing can return it.
    pub(super) fn report_aside(&mut self, failure: Failure) {
        let strict = self.strict;
        self.strict &= self.running.is_some();
        self.report(self.running.flatten(), failure);
        self.strict = strict;
    }

    /// Ends an operation.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Seen> {
        self.running = None;
        let returned = self.returned.take().map(Seen::Returned);
        returned.into_iter().chain(self.new.drain(..).map(Seen::Reported))
    }
}
