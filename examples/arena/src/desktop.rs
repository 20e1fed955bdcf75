//! What the command can be apart from a client: a server, or a duel.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::ExitCode;

use arena::duel::{self, DuelFlags};
use clap::Args;

use crate::{ALLOCATOR, Arguments};

#[derive(Args)]
pub(crate) struct Modes {
    /// Run only a server, until SIGTERM or SIGINT. Port 0 picks a free port. With --json it prints its
    /// stats as it ends [default: 127.0.0.1:7000]
    #[arg(long, value_name = "IP:PORT", num_args = 0..=1, default_missing_value = "127.0.0.1:7000")]
    #[arg(conflicts_with_all = ["connect", "duel", "name", "latency", "frames", "screenshot"])]
    server: Option<SocketAddr>,

    #[command(flatten)]
    duel: DuelFlags,
}

/// Runs the mode that was chosen, if any was.
pub(crate) fn run(arguments: &Arguments) -> Option<ExitCode> {
    let Arguments { desktop: Modes { server, duel }, room, bots, latency, flags, .. } = arguments;
    if duel.is_chosen() {
        return Some(duel::run(duel.clone(), *latency, flags.clone(), &ALLOCATOR));
    }
    match arena::server::run((*server)?, (room, bots.unwrap_or(0)), flags.seed, flags.json) {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {error}");
            Some(ExitCode::FAILURE)
        }
    }
}
