//! What happens to a failure that has no caller to return to.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::fmt;

use crate::Error;

/// How many distinct messages are remembered. At the limit they are forgotten, and count as new.
const REMEMBERED: usize = 1024;

/// A failure in a system, a command or an event channel, with where it happened.
#[derive(Clone, Debug)]
pub struct Report {
    phase: Option<Arc<str>>,
    system: Option<Arc<str>>,
    error: Error,
    count: u64,
}

impl Report {
    /// The phase that was running, if one was.
    pub fn phase(&self) -> Option<&str> {
        self.phase.as_deref()
    }

    /// The system that failed, or that queued the command that did.
    pub fn system(&self) -> Option<&str> {
        self.system.as_deref()
    }

    /// What went wrong.
    pub fn error(&self) -> &Error {
        &self.error
    }

    /// How many times this same message has come up.
    pub fn count(&self) -> u64 {
        self.count
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.phase(), self.system()) {
            (Some(phase), Some(system)) => write!(f, "system `{system}` in phase `{phase}`: ")?,
            (Some(phase), None) => write!(f, "phase `{phase}`: ")?,
            (None, Some(system)) => write!(f, "system `{system}`: ")?,
            (None, None) => {}
        }
        self.error.fmt(f)
    }
}

pub(crate) type Handler = Box<dyn FnMut(&Report) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Guard {
    pub(crate) handler: Option<Handler>,
    pub(crate) strict: bool,
    /// In order of first appearance.
    pub(crate) reports: Vec<Report>,
    by_message: BTreeMap<String, usize>,
    pub(crate) failures: u64,
    /// Failures from inside an operation, which wait for the phase or flush around it.
    pub(crate) waiting: Vec<Error>,
}

/// The failures of one phase or flush.
pub(crate) struct Verdict<'a> {
    phase: Option<&'a Arc<str>>,
    strict: bool,
    earliest: Option<Box<Report>>,
}

impl<'a> Verdict<'a> {
    #[inline]
    pub(crate) fn new(phase: Option<&'a Arc<str>>, strict: bool) -> Self {
        Self { phase, strict, earliest: None }
    }
}

impl Guard {
    /// Ends a phase or a flush, and returns its earliest failure if it is strict.
    #[inline]
    pub(crate) fn close(&mut self, mut verdict: Verdict<'_>) -> Result<(), Error> {
        self.report_waiting(&mut verdict, None);
        verdict.earliest.map_or(Ok(()), |report| Err(Error::Failed(report)))
    }

    /// Lays the failures that wait at the door of `system`.
    #[inline]
    pub(crate) fn report_waiting(&mut self, verdict: &mut Verdict<'_>, system: Option<&Arc<str>>) {
        if !self.waiting.is_empty() {
            for error in core::mem::take(&mut self.waiting) {
                self.report(verdict, system, error);
            }
        }
    }

    #[cold]
    pub(crate) fn report(
        &mut self,
        verdict: &mut Verdict<'_>,
        system: Option<&Arc<str>>,
        error: Error,
    ) {
        self.report_waiting(verdict, system);
        self.failures += 1;
        let report =
            Report { phase: verdict.phase.cloned(), system: system.cloned(), error, count: 1 };
        if verdict.strict && verdict.earliest.is_none() {
            verdict.earliest = Some(Box::new(report));
            return;
        }
        let message = report.to_string();
        if let Some(&seen) = self.by_message.get(&message) {
            self.reports[seen].count += 1;
            return;
        }
        if self.reports.len() == REMEMBERED {
            self.by_message.clear();
            self.reports.clear();
        }
        match &mut self.handler {
            Some(handler) => handler(&report),
            #[cfg(feature = "std")]
            // Not `eprintln!`, which panics if the stream is closed.
            None => drop(std::io::Write::write_fmt(
                &mut std::io::stderr(),
                format_args!("warpweft: {message}\n"),
            )),
            #[cfg(not(feature = "std"))]
            None => {}
        }
        self.by_message.insert(message, self.reports.len());
        self.reports.push(report);
    }
}
