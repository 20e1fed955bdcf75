//! The `village` command.

#![forbid(unsafe_code)]

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use example_harness::{CountingAllocator, Flags, Sky};
use village::Village;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator::new();

/// A village by the sea. Walk with WASD or the arrows, strike with Space or a click, talk with E,
/// open the bag with I and the menu with Escape.
#[derive(Parser)]
#[command(name = "village")]
struct Arguments {
    /// Keep saves and settings in this folder. The demo script continues from there [default: the
    /// user's data folder, or for the script none]
    #[arg(long, value_name = "FOLDER")]
    saves: Option<PathBuf>,

    #[command(flatten)]
    sky: Sky,

    #[command(flatten)]
    flags: Flags,
}

fn main() -> ExitCode {
    let Arguments { saves, sky, flags } = example_harness::parse();
    let village = Village::new(flags.seed, sky.hour, sky.weather).with_saves(saves);
    example_harness::run(village, flags, &ALLOCATOR)
}
