//! The `arena` command.

#![forbid(unsafe_code)]

use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::ExitCode;

use arena::client::Arena;
use arena::duel::{self, DuelFlags};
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
    /// Run only a server, until SIGTERM or SIGINT. Port 0 picks a free port. With --json it prints its
    /// stats as it ends [default: 127.0.0.1:7000]
    #[arg(long, value_name = "IP:PORT", num_args = 0..=1, default_missing_value = "127.0.0.1:7000")]
    #[arg(conflicts_with_all = ["connect", "duel", "name", "latency", "frames", "screenshot"])]
    server: Option<SocketAddr>,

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
    duel: DuelFlags,
}

fn short(name: &str) -> Result<String, &'static str> {
    (name.len() <= 64).then(|| name.into()).ok_or("a name has 64 bytes at most")
}

fn main() -> ExitCode {
    let Arguments { server, connect, room, name, bots, latency, flags, duel } = Arguments::parse();
    if duel.is_chosen() {
        return duel::run(duel, latency, flags, &ALLOCATOR);
    }
    let Some(address) = server else {
        let (bots, latency) = (bots.unwrap_or(7), latency.unwrap_or(0));
        let game = Arena { url: connect, room, name, bots, latency, seed: flags.seed };
        return example_harness::run(game, flags, &ALLOCATOR);
    };
    match arena::server::run(address, (&room, bots.unwrap_or(0)), flags.seed, flags.json) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}
