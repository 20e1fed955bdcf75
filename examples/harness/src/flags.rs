//! The flags that every example game takes.

use std::num::NonZero;
use std::thread::available_parallelism;

use clap::{Args, value_parser};
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};
use warpweft_ecs::Threads;

const MAX_FRAMES: i64 = 10_000_000;
const MAX_THREADS: u16 = 256;

/// The common flags. A game flattens them into its own arguments.
#[derive(Args, Clone, Debug)]
pub struct Flags {
    /// Use no window and no GPU
    #[arg(long)]
    pub headless: bool,

    /// Play the demo script for N frames of 1/60 s, as fast as possible (1 to 10000000)
    #[arg(long, value_name = "N", default_value_t = 600)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
    pub frames: u32,

    /// Decide everything random from N
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,

    /// Share the work among N threads (1 to 256) [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    pub threads: Option<u16>,

    /// Print the report as one line of JSON on standard output
    #[arg(long)]
    pub json: bool,
}

impl Flags {
    pub(crate) fn start_threads(&self) -> Result<Threads, ThreadPoolBuildError> {
        let cores = || available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS.into());
        match self.threads.map_or_else(cores, usize::from) {
            0 | 1 => Ok(Threads::single()),
            count => ThreadPoolBuilder::new().num_threads(count).build().map(Threads::pool),
        }
    }
}
