//! Where the server is. The client is the same in each case, and is only given another network.

use std::error::Error;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use warpweft::backend::Network;
use warpweft::headless::MemoryNetwork;
use warpweft::native_network::NativeNetwork;
use warpweft::net::Link;
use warpweft::prelude::*;
use warpweft::runtime::FrameStarted;

use super::Arena;
use crate::server::Server;

/// Starts a server if the game needs one, and gives the network and the address for its client. That
/// network is a [`Link`], which stays among the services for the sliders to spoil.
pub(super) fn open(
    arena: &Arena,
    is_scripted: bool,
    services: &mut Services,
) -> Result<(Arc<dyn Network>, String), Box<dyn Error + Send + Sync>> {
    let network: Arc<dyn Network> = match (&arena.url, is_scripted) {
        (None, true) => Arc::new(MemoryNetwork::new()),
        _ => Arc::new(NativeNetwork::new()),
    };
    let url = match &arena.url {
        Some(url) => url.clone(),
        None => {
            let server =
                Server::new(&*network, SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), arena.seed)?;
            let mut server = server.with_bots(network.clone(), &arena.room, arena.bots, arena.seed);
            let url = server.url();
            if is_scripted {
                services.insert_pinned(server);
            } else {
                // It has nothing to save, so it can end with the process.
                thread::Builder::new()
                    .name("server".into())
                    .spawn(move || server.serve(|| false))?;
            }
            url
        }
    };
    let link = Link::new(network, arena.seed);
    services.insert(link.clone());
    services.on(tell_the_time);
    Ok((Arc::new(link), url))
}

/// Neither a link nor a host reads a clock. This listener comes before the client's.
fn tell_the_time(_: &FrameStarted, services: &mut Services) -> SystemResult {
    let now = Duration::from_secs_f64(services.get::<Clock>()?.real_elapsed());
    services.get::<Link>()?.set_time(now);
    if services.has::<Server>() {
        services.get_mut::<Server>()?.update(now);
    }
    Ok(())
}
