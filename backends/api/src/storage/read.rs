//! A read that ends later.

use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::StorageError;

type Outcome = Result<Vec<u8>, StorageError>;

/// An asset on its way. Dropping this cancels the read.
#[derive(Debug)]
pub struct PendingRead {
    path: Arc<str>,
    /// `None` once the outcome has been taken. The mutex is never locked: it makes this type `Sync`.
    receiver: Option<Mutex<Receiver<Outcome>>>,
}

/// The end of a [`PendingRead`] that a storage keeps.
#[derive(Debug)]
pub struct ReadSender {
    reader: Weak<str>,
    sender: SyncSender<Outcome>,
}

impl PendingRead {
    /// A read of `path`, and the means to finish it. It fails if the sender is dropped unused.
    pub fn channel(path: &str) -> (ReadSender, Self) {
        let (sender, receiver) = mpsc::sync_channel(1);
        let path = Arc::from(path);
        let sender = ReadSender { reader: Arc::downgrade(&path), sender };
        (sender, Self { path, receiver: Some(Mutex::new(receiver)) })
    }

    /// A read that is already over.
    pub fn ready(outcome: Result<Vec<u8>, StorageError>) -> Self {
        let (sender, read) = Self::channel("");
        sender.finish(outcome);
        read
    }

    /// The bytes or the error, once. `None` before that, and after.
    pub fn poll(&mut self) -> Option<Result<Vec<u8>, StorageError>> {
        let receiver = self.receiver.as_mut()?.get_mut().unwrap_or_else(PoisonError::into_inner);
        let outcome = match receiver.try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(self.failure("the storage gave the read up")),
        };
        self.receiver = None;
        Some(outcome)
    }

    /// Blocks until the read is over. A browser cannot wait, so there an unfinished read is an error.
    pub fn wait(mut self) -> Result<Vec<u8>, StorageError> {
        if cfg!(target_arch = "wasm32") {
            return self
                .poll()
                .unwrap_or_else(|| Err(self.failure("a browser cannot wait; use `poll`")));
        }
        let receiver =
            self.receiver.take().ok_or_else(|| self.failure("`poll` has taken the result"))?;
        let receiver = receiver.into_inner().unwrap_or_else(PoisonError::into_inner);
        receiver.recv().map_err(|_| self.failure("the storage gave the read up"))?
    }

    fn failure(&self, cause: &str) -> StorageError {
        StorageError::Failed { name: self.path.to_string(), cause: cause.into() }
    }
}

impl ReadSender {
    /// Whether the [`PendingRead`] has been dropped, so that the work can be skipped.
    pub fn is_cancelled(&self) -> bool {
        self.reader.strong_count() == 0
    }

    /// Delivers the outcome. This never blocks.
    pub fn finish(self, outcome: Result<Vec<u8>, StorageError>) {
        // It fails only for a read that was cancelled.
        let _ = self.sender.send(outcome);
    }
}
