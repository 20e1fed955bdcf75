//! How bad a link is.

use std::time::Duration;

use warpweft_options::options;
use warpweft_procgen::Random;

/// What a [`Link`](super::Link) does to traffic. The default is nothing.
#[options]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// The time to cross, each way. A round trip takes twice this.
    pub delay: Duration,
    /// Each crossing takes up to this much more, or less. Datagrams may overtake each other, and a
    /// socket's messages never do.
    pub jitter: Duration,
    /// The share of datagrams that are lost, each way, from 0 to 1.
    pub loss: f32,
    /// How many times a second each WebSocket breaks, on average.
    pub drops: f32,
}

impl Conditions {
    /// The time of one crossing.
    pub(super) fn trip(&self, random: &mut Random) -> Duration {
        const PARTS: u32 = 1000;
        let parts = (random.bits() % u64::from(2 * PARTS + 1)) as u32;
        let spread = (self.jitter / PARTS).saturating_mul(parts);
        self.delay.saturating_add(spread).saturating_sub(self.jitter)
    }
}
