//! Keeping a frame going when a game's own code panics.

use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

use warpweft_ecs::{Error, SystemResult};

/// How many distinct panics are remembered. At the limit they are forgotten, and count as new.
const REMEMBERED: usize = 1024;

/// Runs `work`, and turns a panic in it into an error.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| Error::from_panic(&*payload))
}

/// The same, for work that has errors of its own.
pub(crate) fn guarded(work: impl FnOnce() -> SystemResult) -> SystemResult {
    catch(work)?
}

/// While this lives, the panic hook hears each distinct panic once. The hook runs before a panic is
/// caught, so without this a broken system would print in every frame.
pub(crate) struct QuietRepeats(#[expect(dead_code, reason = "the hook holds it weakly")] Arc<Seen>);

type Seen = Mutex<HashSet<String>>;

impl QuietRepeats {
    pub(crate) fn start() -> Self {
        let seen = Arc::<Seen>::default();
        let (watched, hook) = (Arc::downgrade(&seen), panic::take_hook());
        // It is never taken off, since that could drop a hook that was set after it.
        panic::set_hook(Box::new(move |panic| {
            let is_new = watched.upgrade().is_none_or(|seen| {
                let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
                if seen.len() == REMEMBERED {
                    seen.clear();
                }
                seen.insert(panic.to_string())
            });
            if is_new {
                hook(panic);
            }
        }));
        Self(seen)
    }
}
