//! `arena --server`: a host with no drawing, as an orchestrator would run it.

use std::error::Error;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use warpweft::native_network::NativeNetwork;

use super::Server;

/// Serves until a signal has come and the drain is over, and then tells how it went.
pub fn run(
    address: SocketAddr,
    (room, bots): (&str, u8),
    seed: u64,
    is_json: bool,
) -> Result<(), Box<dyn Error>> {
    let is_stopping = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // In this order, the first signal starts the drain, and a second ends the process.
        flag::register_conditional_shutdown(signal, 128 + signal, is_stopping.clone())?;
        flag::register(signal, is_stopping.clone())?;
    }

    let network = Arc::new(NativeNetwork::new());
    let mut server = Server::new(&*network, address, seed)?.with_bots(network, room, bots, seed);
    // Whoever reads the log may go away, and the players should not notice.
    _ = writeln!(io::stderr(), "listening on ws://{}", server.host().address());
    server.serve(|| is_stopping.load(Ordering::Relaxed));

    let stats = server.host().stats();
    if is_json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&stats)?)?;
    } else {
        _ = writeln!(
            io::stderr(),
            "stopped after {} ticks, {} late",
            stats.ticks,
            stats.late_ticks
        );
    }
    Ok(())
}
