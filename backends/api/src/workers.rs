//! Other instances of the program, for a platform that has no threads.

/// A function that any instance of the program can run, since it needs nothing but its input.
pub type Routine = fn(&[u8]) -> Vec<u8>;

/// Instances of this same program that share no memory with it, as Web Workers are. A function has
/// one address in all of them, so none needs a name.
pub trait Workers: Send + Sync {
    /// Has one of them call `routine`, and returns without waiting. Work starts in the order given.
    fn start(&self, routine: Routine, input: &[u8]) -> Box<dyn PendingWork>;
}

/// A routine's output on its way. Dropping this cancels work that has not started.
pub trait PendingWork: Send {
    /// The output or the error, once. `None` before that, and after.
    fn poll(&mut self) -> Option<Result<Vec<u8>, WorkerError>>;
}

/// Why a worker gave no output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorkerError {
    /// No worker could be started. The caller can do the work itself.
    #[error("no worker could be started")]
    Unavailable,
    /// The routine panicked, or ran out of memory or stack.
    #[error("{0}")]
    Crashed(String),
}
