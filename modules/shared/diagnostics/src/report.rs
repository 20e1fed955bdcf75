//! All that is known of a game's health, as text.

use std::fmt::{self, Display};

use warpweft_runtime::{Clock, Error, Failures, Services, Window};

use crate::{BootStep, Diagnostics, FrameSummary};

/// The frame times, the boot steps, the lost contexts and the engine's [`Failures`], as plain text for
/// a player to paste into a bug report. It goes nowhere unless the game puts it somewhere.
#[derive(Clone, Copy, Debug)]
pub struct DiagnosticReport<'a> {
    diagnostics: &'a Diagnostics,
    failures: &'a Failures,
    window: &'a Window,
    clock: &'a Clock,
}

impl<'a> DiagnosticReport<'a> {
    /// The report on an engine.
    ///
    /// # Errors
    /// [`Error::MissingService`] without the [`DiagnosticsModule`](crate::DiagnosticsModule).
    pub fn of(services: &'a Services) -> Result<Self, Error> {
        Ok(Self {
            diagnostics: services.get()?,
            failures: services.get()?,
            window: services.get()?,
            clock: services.get()?,
        })
    }
}

impl Display for DiagnosticReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { diagnostics, failures, window, clock } = self;
        let ([width, height], ratio) = (window.size(), window.pixel_ratio());
        writeln!(f, "frame {}, {width} by {height} at a pixel ratio of {ratio}", clock.frame())?;

        let FrameSummary { frames, fps, low_fps, median, p95, worst, hitches } =
            diagnostics.frames.summary();
        writeln!(f, "the last {frames} frames: {fps:.1} fps, 1% low {low_fps:.1}")?;
        writeln!(f, "  median {median:.1?}, p95 {p95:.1?}, worst {worst:.1?}, hitches {hitches}")?;
        writeln!(f, "lost contexts: {}", diagnostics.recovery.losses())?;

        writeln!(f, "boot steps: {}", diagnostics.boot.steps().len())?;
        for BootStep { name, time, finished } in diagnostics.boot.steps() {
            writeln!(f, "  {name}: {time:.1?}{}", if *finished { "" } else { " so far" })?;
        }

        writeln!(f, "failures: {}", failures.total())?;
        failures.iter().try_for_each(|failure| {
            let (first, latest) = failure.frames().into_inner();
            writeln!(f, "  x{}, frames {first} to {latest}: {failure}", failure.count())
        })
    }
}
