//! Work that waits, on a thread of its own.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use warpweft_backend_api::NetworkError;

type Slot<T> = Mutex<Option<Result<T, NetworkError>>>;

/// The asker's end. It keeps the time itself, as a name lookup cannot be interrupted.
pub(crate) struct Errand<T> {
    /// `None` once the outcome has been given.
    slot: Option<Arc<Slot<T>>>,
    deadline: Instant,
}

/// The worker's end.
pub(crate) struct Asker<T> {
    slot: Weak<Slot<T>>,
    deadline: Instant,
}

impl<T: Send + 'static> Errand<T> {
    pub(crate) fn start(
        timeout: Duration,
        work: impl FnOnce(&Asker<T>) -> Result<T, NetworkError> + Send + 'static,
    ) -> Self {
        // An `Instant` cannot hold just any time.
        const YEAR: Duration = Duration::from_hours(365 * 24);
        let deadline = Instant::now() + timeout.min(YEAR);
        let slot = Arc::default();
        let asker = Asker { slot: Arc::downgrade(&slot), deadline };
        let thread = thread::Builder::new().name("warpweft network".into()).spawn(move || {
            let outcome = work(&asker);
            asker.slot.upgrade().inspect(|slot| _ = swap(slot, Some(outcome)));
        });
        if let Err(error) = thread {
            let error = NetworkError::Lost(format!("no thread could be started: {error}"));
            swap(&slot, Some(Err(error)));
        }
        Self { slot: Some(slot), deadline }
    }

    /// The outcome, once.
    pub(crate) fn finish(&mut self) -> Option<Result<T, NetworkError>> {
        let late = || (Instant::now() >= self.deadline).then_some(Err(NetworkError::TimedOut));
        let outcome = swap(self.slot.as_ref()?, None).or_else(late)?;
        self.slot = None;
        Some(outcome)
    }
}

impl<T> Asker<T> {
    /// How much longer it will wait. It is an error if the time is up, or the asker has gone.
    pub(crate) fn patience(&self) -> Result<Duration, NetworkError> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        let waits = !left.is_zero() && self.slot.strong_count() > 0;
        if waits { Ok(left) } else { Err(NetworkError::TimedOut) }
    }
}

fn swap<T>(slot: &Mutex<Option<T>>, value: Option<T>) -> Option<T> {
    std::mem::replace(&mut slot.lock().unwrap_or_else(PoisonError::into_inner), value)
}
