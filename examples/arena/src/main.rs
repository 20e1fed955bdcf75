//! The `arena` command.

#![forbid(unsafe_code)]

#[cfg_attr(target_arch = "wasm32", path = "no_desktop.rs")]
mod desktop;

use std::process::ExitCode;

use arena::client::Arena;
use clap::{Parser, value_parser};
use example_harness::{CountingAllocator, Flags};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator::new();

/// Two teams fight three-minute rounds. By itself it starts a server, bots and a client on this
/// machine. Move with WASD, aim and fire with the mouse, dash with Space, hold Tab for the scores,
/// and press P for the panel.
#[derive(Parser)]
#[command(name = "arena")]
struct Arguments {
    /// Run only a client, of the server at this ws:// or wss:// address
    #[arg(long, value_name = "URL", conflicts_with_all = ["duel", "bots"])]
    connect: Option<String>,

    /// Play in this room, or put the bots there
    #[arg(long, value_name = "NAME", default_value = "arena", value_parser = short)]
    #[arg(conflicts_with = "duel")]
    room: String,

    /// Be called this
    #[arg(long, value_name = "NAME", default_value = "Player", value_parser = short)]
    #[arg(conflicts_with = "duel")]
    name: String,

    /// Add N bots (0 to 31) [default: 7, or none with --server]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=31))]
    #[arg(conflicts_with = "duel")]
    bots: Option<u8>,

    /// Delay the network by MS milliseconds in each direction (0 to 1000)
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(..=1000))]
    latency: Option<u32>,

    #[command(flatten)]
    flags: Flags,

    #[command(flatten)]
    desktop: desktop::Modes,
}

fn short(name: &str) -> Result<String, &'static str> {
    (name.len() <= 64).then(|| name.into()).ok_or("a name has 64 bytes at most")
}

fn main() -> ExitCode {
    let arguments = example_harness::parse::<Arguments>();
    if let Some(outcome) = desktop::run(&arguments) {
        return outcome;
    }
    let Arguments { connect, room, name, bots, latency, flags, .. } = arguments;
    let (bots, latency) = (bots.unwrap_or(7), latency.unwrap_or(0));
    let game = Arena { url: connect, room, name, bots, latency, seed: flags.seed };
    example_harness::run(game, flags, &ALLOCATOR)
}
