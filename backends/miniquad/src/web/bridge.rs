//! Calls to the scripts in `web/`, by name. Arguments and results cross as JSON, and bytes beside them.

use std::cell::Cell;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

mod imports {
    #[link(wasm_import_module = "warpweft")]
    unsafe extern "C" {
        /// Makes a call, and offers its reply and then the reply's bytes.
        pub(super) fn call(request: *const u8, request_len: usize, bytes: *const u8, len: usize);
        /// The length of the next thing on offer.
        pub(super) safe fn offered() -> usize;
        pub(super) fn take(into: *mut u8, len: usize);
        pub(super) safe fn has_letter(mailbox: u32) -> bool;
        pub(super) safe fn milliseconds() -> f64;
    }
}

thread_local! {
    /// Kept for its memory.
    static TEXT: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Calls a function with a tuple of arguments and `bytes`. What it attaches replaces `attached`. The
/// error is the message of what it threw.
pub(super) fn exchange<T: DeserializeOwned>(
    name: &str,
    arguments: impl Serialize,
    bytes: &[u8],
    attached: &mut Vec<u8>,
) -> Result<T, String> {
    let mut text = TEXT.take();
    text.clear();
    let reply = serde_json::to_writer(&mut text, &(name, arguments)).and_then(|()| {
        // SAFETY: the script reads the two slices, during the call.
        unsafe { imports::call(text.as_ptr(), text.len(), bytes.as_ptr(), bytes.len()) };
        take_offer(&mut text);
        take_offer(attached);
        serde_json::from_slice(&text)
    });
    TEXT.set(text);
    reply.unwrap_or_else(|error| Err(format!("`{name}` in the page's scripts: {error}")))
}

/// The same, with no bytes either way.
pub(super) fn call<T: DeserializeOwned>(
    name: &str,
    arguments: impl Serialize,
) -> Result<T, String> {
    exchange(name, arguments, &[], &mut Vec::new())
}

/// The same, for a function that cannot fail and has no result.
pub(super) fn tell(name: &str, arguments: impl Serialize) {
    _ = call::<()>(name, arguments);
}

/// Replaces `into` with the bytes that the script has set aside.
pub(super) fn take_offer(into: &mut Vec<u8>) {
    into.resize(imports::offered(), 0);
    // SAFETY: the script writes within the slice.
    unsafe { imports::take(into.as_mut_ptr(), into.len()) };
}

/// The time since the page was opened.
pub(super) fn now() -> Duration {
    Duration::from_secs_f64(imports::milliseconds() / 1000.0)
}

/// A panic ends the program, and the page shows why.
pub(super) fn report_panics() {
    std::panic::set_hook(Box::new(|panic| tell("panicked", (panic.to_string(),))));
}

/// The letters of something that goes on in the browser. Dropping this cancels it.
#[derive(Serialize, Deserialize)]
pub(super) struct Mailbox(u32);

impl Mailbox {
    /// The oldest letter. Its bytes replace `bytes`.
    pub(super) fn next<T: DeserializeOwned>(&self, bytes: &mut Vec<u8>) -> Option<T> {
        // A thousand jobs may ask in each frame, and most have none.
        imports::has_letter(self.0).then(|| exchange("next", (self,), &[], bytes).ok())?
    }
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        tell("release", (self.0,));
    }
}
