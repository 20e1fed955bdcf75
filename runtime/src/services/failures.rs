//! What went wrong, told once.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use warpweft_backend_api::{Devices, Severity};

use crate::{Clock, Services};

/// How many distinct failures are kept. Past it, the oldest is forgotten.
const KEPT: usize = 256;
/// A message is cut to this many bytes.
const LONGEST_MESSAGE: usize = 4096;

/// Something failed, and the frame went on. It is emitted on the bus when it is new.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    source: String,
    message: String,
    count: u64,
    frames: RangeInclusive<u64>,
}

impl Failure {
    pub(crate) fn new(source: &str, error: &dyn Display, count: u64, services: &Services) -> Self {
        let (mut message, frame) = (error.to_string(), services.get().map_or(0, Clock::frame));
        message.truncate(message.floor_char_boundary(LONGEST_MESSAGE));
        Self { source: source.into(), message, count, frames: frame..=frame }
    }

    /// The scene, module or part of the engine in which it happened.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// What happened, in up to 4 KiB.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How many times it has happened.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The [frames](Clock::frame) of its first time and its latest.
    pub fn frames(&self) -> RangeInclusive<u64> {
        self.frames.clone()
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.source, self.message)
    }
}

/// The latest 256 distinct failures.
#[derive(Debug, Default)]
pub struct Failures {
    distinct: VecDeque<Failure>,
    total: u64,
    /// A listener that fails is not told of its own failure.
    is_emitting: bool,
}

impl Failures {
    /// Each, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Failure> + ExactSizeIterator {
        self.distinct.iter()
    }

    /// Whether nothing has failed.
    pub fn is_empty(&self) -> bool {
        self.distinct.is_empty()
    }

    /// How many there have been, with repeats.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Returns whether it is new.
    fn add(&mut self, failure: &Failure) -> bool {
        self.total += failure.count;
        let same = |it: &&mut Failure| it.source == failure.source && it.message == failure.message;
        if let Some(known) = self.distinct.iter_mut().find(same) {
            known.count += failure.count;
            known.frames = *known.frames.start()..=*failure.frames.end();
            return false;
        }
        if self.distinct.len() == KEPT {
            self.distinct.pop_front();
        }
        self.distinct.push_back(failure.clone());
        true
    }
}

impl Services {
    /// Records a failure that has no caller to return to. A new one goes to the logger, or with no
    /// logger to standard error or the browser's console, and is emitted as a [`Failure`]. A repeat
    /// is only counted.
    pub fn report(&mut self, source: &str, error: impl Display) {
        self.report_failure(&Failure::new(source, &error, 1, self));
    }

    /// Tells of something that is not a failure, in the way that a new failure is printed. It is
    /// neither counted nor emitted.
    pub fn warn(&mut self, source: &str, warning: impl Display) {
        self.print(log::Level::Warn, &format_args!("{source}: {warning}"));
    }

    pub(crate) fn report_failure(&mut self, failure: &Failure) {
        if self.count_failure(failure) {
            self.print_failure(failure);
            self.emit_failure(failure);
        }
    }

    /// Returns whether it is new.
    pub(crate) fn count_failure(&mut self, failure: &Failure) -> bool {
        self.get_mut().map_or(true, |failures: &mut Failures| failures.add(failure))
    }

    pub(crate) fn print_failure(&mut self, failure: &Failure) {
        self.print(log::Level::Error, failure);
    }

    fn print(&mut self, level: log::Level, message: &dyn Display) {
        if log::log_enabled!(log::Level::Error) {
            log::log!(level, "{message}");
        } else if let Ok(devices) = self.get_mut::<Devices>() {
            let severity =
                if level == log::Level::Error { Severity::Error } else { Severity::Warning };
            devices.platform.log(severity, &format!("warpweft: {message}"));
        } else {
            // Not `eprintln!`, which panics if the stream is closed.
            _ = writeln!(io::stderr(), "warpweft: {message}");
        }
    }

    pub(crate) fn emit_failure(&mut self, failure: &Failure) {
        if !self.set_emitting(true) {
            self.emit(failure);
            self.set_emitting(false);
        }
    }

    /// Returns what it was.
    fn set_emitting(&mut self, is_emitting: bool) -> bool {
        let swap =
            |failures: &mut Failures| std::mem::replace(&mut failures.is_emitting, is_emitting);
        self.get_mut().map_or(true, swap)
    }
}
