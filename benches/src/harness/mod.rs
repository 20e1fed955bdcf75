//! Measuring, with no knowledge of what is measured.

mod contender;
mod heap;
mod measure;
mod random;
mod results;
mod threads;
mod workload;

pub use contender::Contender;
pub use heap::keep_freed_memory;
pub use measure::{Mismatch, Options, measure};
pub use random::{Random, mix};
pub use results::{Results, Series, Verdict};
pub use threads::pool;
pub use workload::{Metric, OURS, Workload};
