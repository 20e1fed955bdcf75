//! The flags that every example game takes.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread::available_parallelism;

use clap::{Args, value_parser};
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};
use warpweft::ecs::Threads;
use warpweft::runtime::{EngineBuilder, Jobs};

use crate::allocator::ignore_this_thread;
use crate::{Drawing, IS_IN_BROWSER};

const DEMO_FRAMES: u32 = 600;
const MAX_FRAMES: i64 = 10_000_000;
const MAX_THREADS: u16 = 256;

/// The common flags. A game flattens them into its own arguments.
#[derive(Args, Clone, Debug)]
pub struct Flags {
    /// Play the demo script with no window and no GPU
    #[arg(long)]
    pub headless: bool,

    /// Play the demo script for N frames of 1/60 s, as fast as possible, then exit (1 to 10000000)
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
    pub frames: Option<u32>,

    /// Decide everything random from N
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,

    /// Share the work among N threads (1 to 256) [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    pub threads: Option<u16>,

    /// Play the demo script offscreen at 1280 by 720, and save the last frame
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,

    /// Leave the demo's first N frames undrawn, to reach a late screenshot sooner. The last is
    /// always drawn
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub draw_from: u32,

    /// Draw with this backend
    #[arg(long, value_name = "NAME", default_value = "miniquad")]
    pub backend: Drawing,

    /// While a person plays, log what has happened as a line of JSON, ten times a second
    #[arg(long)]
    pub watch: bool,

    /// Play the demo script, and print the report as one line of JSON on standard output
    #[arg(long)]
    pub json: bool,
}

impl Flags {
    /// Whether a person plays, and not the demo script.
    pub(crate) fn is_interactive(&self) -> bool {
        !self.headless && !self.json && self.frames.is_none() && self.screenshot.is_none()
    }

    /// How long the demo script plays.
    pub(crate) fn frames(&self) -> u32 {
        self.frames.unwrap_or(DEMO_FRAMES)
    }

    /// Gives a game its threads, and a job pool whose allocations are not counted. A browser has none.
    pub(crate) fn apply(&self, game: EngineBuilder) -> Result<EngineBuilder, String> {
        if IS_IN_BROWSER {
            return Ok(game);
        }
        let (threads, jobs) = self
            .start_threads()
            .map_err(|error| format!("could not start the threads ({error}); lower --threads"))?;
        Ok(game.with_threads(threads).with_jobs(jobs))
    }

    fn start_threads(&self) -> Result<(Threads, Jobs), ThreadPoolBuildError> {
        let cores = || available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS.into());
        let count = self.threads.map_or_else(cores, usize::from);
        let pool = |count: usize| ThreadPoolBuilder::new().num_threads(count.max(1));
        let threads =
            if count > 1 { Threads::pool(pool(count).build()?) } else { Threads::single() };
        let jobs = pool(count - 1).start_handler(|_| ignore_this_thread()).build()?;
        Ok((threads, Jobs::on_pool(jobs)))
    }
}
