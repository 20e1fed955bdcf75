//! The `swarm` command.

#![forbid(unsafe_code)]

use std::process::ExitCode;

use clap::{Parser, value_parser};
use example_harness::{CountingAllocator, Flags};
use swarm::Swarm;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator::new();

/// Boids in three flocks, hunted by predators.
#[derive(Parser)]
#[command(name = "swarm")]
struct Arguments {
    /// Start with N boids and predators (1 to 10000000)
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000_000))]
    entities: u32,

    #[command(flatten)]
    flags: Flags,
}

fn main() -> ExitCode {
    let Arguments { entities, flags } = Arguments::parse();
    example_harness::run(&flags, &ALLOCATOR, || Swarm::new(entities, flags.seed))
}
