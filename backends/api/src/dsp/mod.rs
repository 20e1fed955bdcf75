//! Signal processing that sound backends share with the audio module, so that a sound is the same on
//! each.

mod filter;
mod glide;
mod resample;

pub use filter::{Filter, Passband};
pub use glide::Glide;
pub use resample::{Ends, resample};
