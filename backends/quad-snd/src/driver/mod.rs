//! What tells a deck the time, and bakes for it.

pub(crate) mod frames;
mod oven;
pub(crate) mod threads;

use std::time::Duration;

use warpweft_backend_api::VoiceId;

use crate::deck::Order;

pub(crate) trait Driver: Send {
    fn now(&self) -> Duration;
    fn send(&mut self, order: Order);
    /// Called once a frame, after that frame's orders.
    fn poll(&mut self, ended: &mut Vec<VoiceId>);
}
