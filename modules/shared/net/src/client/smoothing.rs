//! How a client hides the network.

use std::time::Duration;

use warpweft_options::options;

/// The settings of [`Prediction`](crate::client::Prediction) and [`Interpolation`](crate::client::Interpolation).
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smoothing {
    /// How far others are shown behind the snapshots that are arriving.
    #[default(Duration::from_millis(100))]
    pub delay: Duration,
    /// How far they are carried past the last one.
    #[default(Duration::from_millis(120))]
    pub extrapolation: Duration,
    /// What is left of a prediction's error after a step.
    #[default(0.8)]
    pub decay: f64,
    /// An error, or a move between two snapshots, of this much is shown as a jump.
    #[default(64.0)]
    pub snap: f64,
}
