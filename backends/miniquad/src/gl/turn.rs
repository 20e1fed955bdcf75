//! One thread at a time calls GL.
//!
//! Contexts that share nothing still meet in two places. miniquad keeps GL's functions in statics, which
//! each new window writes. And before Mesa's software renderer touches a texture, it walks every
//! other context's list of textures in use, and crashes if that context's thread is adding to it.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Waits for the turn. No code of a game's may run while it is held.
pub(crate) fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}
