//! Warpweft's default sound backend, on quad-snd.
//!
//! quad-snd plays whole sounds at 44.1 kHz, each at a volume, and takes commands every 93 ms. All else is
//! made of that here: pitch and filter are baked into variants of a sound, pan is a copy for each ear,
//! buses and fades are volumes, and music is two strands, so that its volumes change unheard.
//!
//! In a browser the same is driven from the frame, with `web/sound.js` beside quad-snd's own script.
//!
//! | Feature | Adds |
//! |---|---|
//! | `sound` | the device. On Linux it needs `libasound2-dev` |

mod backend;
mod cache;
mod deck;
mod device;
#[allow(dead_code, reason = "a build has one device or none, and the tests try both drivers")]
mod driver;
mod strands;
mod variant;

pub use backend::QuadSnd;

/// The frames that quad-snd plays in a second.
const RATE: u32 = 44_100;
/// The frames that it mixes at a time.
const BLOCK: usize = 4096;
