//! A Warpweft backend with no device, for tests and servers.
//!
//! It validates and counts draws, records sounds, and plays scripted input on a simulated clock.
//! Its network, a [`MemoryNetwork`], stays inside the process.
//!
//! ```
//! use warpweft_backend_api::{Key, PlatformEvent};
//! use warpweft_headless::Headless;
//!
//! let headless = Headless::new().with_size([320, 180]);
//! let probe = headless.probe();
//! let mut devices = headless.devices();
//!
//! probe.send(PlatformEvent::key_down(Key::Space));
//! let mut events = Vec::new();
//! devices.platform.poll(&mut events);
//! assert_eq!(events, [PlatformEvent::key_down(Key::Space)]);
//! ```

#![forbid(unsafe_code)]

mod audio;
mod backend;
mod gpu;
mod history;
mod network;
mod platform;
mod probe;
mod storage;

pub use audio::PlayedSound;
pub use backend::Headless;
pub use network::MemoryNetwork;
pub use probe::Probe;
