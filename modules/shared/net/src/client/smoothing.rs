//! How a client hides the network.

use std::time::Duration;

/// The settings of [`Prediction`](crate::Prediction) and [`Interpolation`](crate::Interpolation).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Smoothing {
    /// How far others are shown behind the snapshots that are arriving. 100 ms by default.
    pub delay: Duration,
    /// How far they are carried past the last one. 120 ms by default.
    pub extrapolation: Duration,
    /// What is left of a prediction's error after a step. 0.8 by default.
    pub decay: f64,
    /// An error, or a move between two snapshots, of this much is shown as a jump. 64 by default.
    pub snap: f64,
}

impl Default for Smoothing {
    fn default() -> Self {
        let [delay, extrapolation] = [100, 120].map(Duration::from_millis);
        Self { delay, extrapolation, decay: 0.8, snap: 64.0 }
    }
}

impl Smoothing {
    /// Sets how far behind others are shown.
    #[must_use]
    pub fn with_delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Sets how far they are carried past the last snapshot.
    #[must_use]
    pub fn with_extrapolation(self, extrapolation: Duration) -> Self {
        Self { extrapolation, ..self }
    }

    /// Sets what is left of an error after a step.
    #[must_use]
    pub fn with_decay(self, decay: f64) -> Self {
        Self { decay, ..self }
    }

    /// Sets the distance that is shown as a jump.
    #[must_use]
    pub fn with_snap(self, snap: f64) -> Self {
        Self { snap, ..self }
    }
}
