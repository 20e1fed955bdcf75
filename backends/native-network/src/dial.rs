//! Opening a client's WebSocket: the name, TCP, TLS and the handshake.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use rustls::ClientConnection;
use tungstenite::{Error, HandshakeError};
use warpweft_backend_api::{NetworkError, SocketLimits};

use crate::address::Address;
use crate::errand::{Asker, Errand};
use crate::socket::{WebSocket, config};
use crate::trust::Trust;
use crate::wire::Wire;

const TIMEOUT: Duration = Duration::from_secs(10);
/// How long the handshake waits for the server between looks at whether it is still wanted.
const WAIT: Duration = Duration::from_millis(100);

pub(crate) fn start(
    address: Address,
    trust: Arc<Trust>,
    limits: SocketLimits,
) -> Errand<WebSocket> {
    Errand::start(TIMEOUT, move |asker| {
        let tls = address.secure.then(|| tls(&address, &trust)).transpose()?;
        handshake(&address, Wire::new(reach(&address, asker)?, tls), limits, asker)
    })
}

fn tls(address: &Address, trust: &Trust) -> Result<ClientConnection, NetworkError> {
    let name = address.host.clone().try_into().map_err(|error| address.unreachable(error))?;
    ClientConnection::new(trust.for_sockets(), name).map_err(|error| address.unreachable(error))
}

fn reach(address: &Address, asker: &Asker<WebSocket>) -> Result<TcpStream, NetworkError> {
    let found = (address.host.as_str(), address.port).to_socket_addrs();
    let found: Vec<_> = found.map_err(|error| address.unreachable(error))?.collect();
    let mut failure = io::Error::other("the name has no address");
    for (tried, candidate) in found.iter().enumerate() {
        // One that swallows packets must leave time for the others.
        let share = asker.patience()? / (found.len() - tried).min(4) as u32;
        match TcpStream::connect_timeout(candidate, share) {
            Ok(tcp) => return Ok(tcp),
            Err(error) => failure = error,
        }
    }
    Err(address.explain(failure))
}

fn handshake(
    address: &Address,
    wire: Wire,
    limits: SocketLimits,
    asker: &Asker<WebSocket>,
) -> Result<WebSocket, NetworkError> {
    let explain = |error| address.explain(error);
    wire.tcp().set_nodelay(true).map_err(explain)?;
    wire.tcp().set_read_timeout(Some(WAIT)).map_err(explain)?;
    wire.tcp().set_write_timeout(Some(WAIT)).map_err(explain)?;
    let mut progress =
        tungstenite::client::client_with_config(&address.uri, wire, Some(config(limits)));
    loop {
        progress = match progress {
            Ok((socket, _)) => {
                socket.get_ref().tcp().set_nonblocking(true).map_err(explain)?;
                return Ok(socket);
            }
            Err(HandshakeError::Interrupted(mut rest)) => {
                asker.patience()?;
                let wire = rest.get_mut().get_mut();
                wire.start_turn();
                wire.push();
                rest.handshake()
            }
            Err(HandshakeError::Failure(Error::Io(error))) => return Err(explain(error)),
            Err(HandshakeError::Failure(error)) => return Err(address.unreachable(error)),
        };
    }
}
