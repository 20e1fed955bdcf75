//! Where the server is. The client is the same in each case, and is only given another network.

use std::error::Error;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use warpweft::backend::Network;
use warpweft::headless::MemoryNetwork;
use warpweft::net::link::Link;
use warpweft::prelude::*;
use warpweft::runtime::FrameStarted;

use super::Arena;
use crate::server::Server;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;
type Venue = (Arc<dyn Network>, String);

/// Starts a server if the game needs one, and gives the network and the address for its client. That
/// network is a [`Link`], which stays among the services for the sliders to spoil.
#[cfg_attr(target_arch = "wasm32", expect(unused_variables, reason = "there are no threads"))]
pub(super) fn open(arena: &Arena, is_scripted: bool, services: &mut Services) -> Outcome<Venue> {
    let (network, url) = match &arena.url {
        Some(url) => (real_network(services)?, url.clone()),
        #[cfg(not(target_arch = "wasm32"))]
        None if !is_scripted => on_a_thread(arena, real_network(services)?)?,
        None => in_the_frames(arena, services)?,
    };
    let link = Link::new(network, arena.seed);
    services.insert(link.clone());
    services.on(tell_the_time);
    Ok((Arc::new(link), url))
}

/// A desktop's window has no network, and that of the headless backend reaches no other process.
#[cfg(not(target_arch = "wasm32"))]
fn real_network(_: &Services) -> Outcome<Arc<dyn Network>> {
    Ok(Arc::new(warpweft::native_network::NativeNetwork::new()))
}

#[cfg(target_arch = "wasm32")]
fn real_network(services: &Services) -> Outcome<Arc<dyn Network>> {
    let network = services.get::<warpweft::backend::Devices>()?.network.clone();
    Ok(network.ok_or("this backend has no network; leave out `connect` to play against bots")?)
}

fn server(arena: &Arena, network: &Arc<dyn Network>) -> Outcome<Server> {
    let server = Server::new(&**network, SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), arena.seed)?;
    Ok(server.with_bots(network.clone(), &arena.room, arena.bots, arena.seed))
}

#[cfg(not(target_arch = "wasm32"))]
fn on_a_thread(arena: &Arena, network: Arc<dyn Network>) -> Outcome<Venue> {
    let mut server = server(arena, &network)?;
    let url = server.url();
    // It has nothing to save, so it can end with the process.
    std::thread::Builder::new().name("server".into()).spawn(move || server.serve(|| false))?;
    Ok((network, url))
}

/// With no thread and no socket, so that a script repeats and a browser can be the host.
fn in_the_frames(arena: &Arena, services: &mut Services) -> Outcome<Venue> {
    let network: Arc<dyn Network> = Arc::new(MemoryNetwork::new());
    let server = server(arena, &network)?;
    let url = server.url();
    services.insert_pinned(server);
    Ok((network, url))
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
