//! The suite that every backend passes. Run it from your backend's tests.
//!
//! Each function checks one trait and returns a [`Report`]. A check that needs a capability which the
//! backend does not claim is skipped. Pictures are compared if it claims
//! [`read_back`](crate::Capabilities::read_back); otherwise it only has to accept the commands.

mod audio;
mod backend;
mod gpu;
mod network;
mod platform;
mod storage;

use std::error::Error;
use std::fmt;

pub use audio::check_audio;
pub use backend::check_backend;
pub use gpu::check_gpu;
pub use network::check_network;
pub use platform::check_platform;
pub use storage::check_storage;

/// What the checks found, by their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "call `assert_passed`, or look at `failed`"]
pub struct Report {
    /// The checks that passed.
    pub passed: Vec<&'static str>,
    /// The checks that need a capability which the backend lacks.
    pub skipped: Vec<&'static str>,
    /// The checks that failed, each with what went wrong.
    pub failed: Vec<(&'static str, String)>,
    /// How many pictures were read back and compared.
    pub pictures: usize,
}

impl Report {
    /// Panics with every failure, if there is one.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.failed.is_empty(), "{self}");
    }

    fn record(&mut self, name: &'static str, outcome: Outcome) {
        match outcome {
            Ok(()) => self.passed.push(name),
            Err(Stop::Skipped) => self.skipped.push(name),
            Err(Stop::Failed(message)) => self.failed.push((name, message)),
        }
    }

    fn merge(&mut self, other: Self) {
        self.passed.extend(other.passed);
        self.skipped.extend(other.skipped);
        self.failed.extend(other.failed);
        self.pictures += other.pictures;
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [passed, skipped, failed] = [self.passed.len(), self.skipped.len(), self.failed.len()];
        write!(
            f,
            "{passed} passed, {skipped} skipped, {failed} failed, {} pictures compared",
            self.pictures
        )?;
        self.failed.iter().try_for_each(|(name, message)| write!(f, "\n{name}: {message}"))
    }
}

type Outcome<T = ()> = Result<T, Stop>;

enum Stop {
    Skipped,
    Failed(String),
}

impl<E: Error> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.to_string())
    }
}

fn needs(capability: bool) -> Outcome {
    if capability { Ok(()) } else { Err(Stop::Skipped) }
}

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::conformance::Stop::Failed(format!($($message)*)));
        }
    };
}
use ensure;

/// A table of checks, each under the name of its function.
macro_rules! checks {
    ($($check:ident),* $(,)?) => { &[$((stringify!($check), $check)),*] };
}
use checks;
