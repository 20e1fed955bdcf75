//! The `swarm` command.

#![forbid(unsafe_code)]

use std::process::ExitCode;

use clap::{Parser, value_parser};
use example_harness::{CountingAllocator, Flags};
use swarm::Swarm;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator::new();

/// A browser has one thread, and may be a phone's.
const ENTITIES: u32 = if cfg!(target_arch = "wasm32") { 10_000 } else { 100_000 };

/// Boids in three flocks, hunted by predators. The mouse attracts, a click scatters and kills, and
/// holding R rewinds.
#[derive(Parser)]
#[command(name = "swarm")]
struct Arguments {
    /// Start with N boids and predators (1 to 10000000)
    #[arg(long, value_name = "N", default_value_t = ENTITIES)]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000_000))]
    entities: u32,

    /// After every frame, go back N steps and replay them (0 to 120)
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = value_parser!(u32).range(0..=120))]
    rollback: u32,

    /// Keep the corner in a screenshot, though its times differ from run to run
    #[arg(long)]
    corner: bool,

    #[command(flatten)]
    flags: Flags,
}

fn main() -> ExitCode {
    let Arguments { entities, rollback, corner, flags } = example_harness::parse();
    let has_corner = corner || flags.screenshot.is_none();
    let game = Swarm { entities, seed: flags.seed, rollback, has_corner };
    example_harness::run(game, flags, &ALLOCATOR)
}
