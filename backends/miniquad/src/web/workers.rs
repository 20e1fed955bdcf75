//! Web Workers, from both sides.

use serde::Deserialize;
use warpweft_backend_api::{PendingWork, Routine, WorkerError, Workers};

use super::bridge::{self, Mailbox};

pub(super) struct WebWorkers;

impl Workers for WebWorkers {
    fn start(&self, routine: Routine, input: &[u8]) -> Box<dyn PendingWork> {
        let mailbox = bridge::exchange("work", (routine as usize,), input, &mut Vec::new());
        Box::new(Errand(Some(mailbox)))
    }
}

/// `None` once the outcome has been taken.
struct Errand(Option<Result<Mailbox, String>>);

#[derive(Deserialize)]
enum Letter {
    Done,
    Crashed(String),
    Unavailable,
}

impl PendingWork for Errand {
    fn poll(&mut self) -> Option<Result<Vec<u8>, WorkerError>> {
        let mut output = Vec::new();
        let letter = match self.0.as_ref()? {
            Ok(mailbox) => mailbox.next(&mut output)?,
            Err(_) => Letter::Unavailable,
        };
        self.0 = None;
        Some(match letter {
            Letter::Done => Ok(output),
            Letter::Crashed(cause) => Err(WorkerError::Crashed(cause)),
            Letter::Unavailable => Err(WorkerError::Unavailable),
        })
    }
}

/// What a worker calls, with the input on offer. A function's address in wasm is its place in a
/// table, which is the same in every instance of a module.
// SAFETY: no other crate has a symbol of this name.
#[unsafe(no_mangle)]
#[expect(improper_ctypes_definitions, reason = "only Rust calls the routine")]
extern "C" fn warpweft_work(routine: Routine) {
    let mut input = Vec::new();
    bridge::take_offer(&mut input);
    bridge::report_panics();
    _ = bridge::exchange::<()>("finish", (), &routine(&input), &mut Vec::new());
}
