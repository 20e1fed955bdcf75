//! Waiting, and both ends of HTTP and of a WebSocket by hand.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use warpweft_backend_api::*;
use warpweft_native_network::NativeNetwork;

pub(crate) const PATIENCE: Duration = Duration::from_secs(60);
pub(crate) const UPGRADE: &[u8] =
    b"GET /room HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

pub(crate) fn pause() {
    thread::sleep(Duration::from_millis(1));
}

#[track_caller]
pub(crate) fn until<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = poll() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        pause();
    }
}

#[track_caller]
pub(crate) fn expect(socket: &mut dyn Socket, expected: SocketEvent<'_>) {
    assert!(until(|| socket.receive().map(|event| event == expected || panic!("{event:?}"))));
}

pub(crate) fn failure(socket: &mut dyn Socket) -> NetworkError {
    until(|| match socket.receive()? {
        SocketEvent::Failed(error) => Some(error),
        event => panic!("{event:?}"),
    })
}

pub(crate) fn fetch(
    network: &NativeNetwork,
    request: HttpRequest,
) -> Result<HttpResponse, NetworkError> {
    let mut pending = network.request(request);
    until(|| pending.poll())
}

pub(crate) fn listen(limits: SocketLimits) -> Box<dyn SocketListener> {
    NativeNetwork::new().listen(([127, 0, 0, 1], 0).into(), limits).unwrap()
}

pub(crate) fn dial(address: SocketAddr) -> TcpStream {
    let tcp = TcpStream::connect(address).unwrap();
    tcp.set_read_timeout(Some(PATIENCE)).unwrap();
    tcp.set_nodelay(true).unwrap();
    tcp
}

/// A client that is written by hand, and the server's open socket to it.
pub(crate) fn raw_pair(limits: SocketLimits) -> (TcpStream, Box<dyn Socket>) {
    let mut listener = listen(limits);
    let mut client = dial(listener.address());
    client.write_all(UPGRADE).unwrap();
    let mut server = until(|| listener.accept());
    expect(&mut *server, SocketEvent::Opened);
    assert!(read_head(&mut client).starts_with("HTTP/1.1 101"));
    (client, server)
}

/// A short frame from a client, with a mask that changes nothing.
pub(crate) fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    [&[first, 0x80 | payload.len() as u8, 0, 0, 0, 0], payload].concat()
}

pub(crate) fn read_head(stream: &mut impl Read) -> String {
    let (mut head, mut byte) = (Vec::new(), [0]);
    while !head.ends_with(b"\r\n\r\n") && stream.read_exact(&mut byte).is_ok() {
        head.extend(byte);
    }
    String::from_utf8(head).unwrap()
}

pub(crate) fn response(status: &str, body: &str) -> Vec<u8> {
    let length = body.len();
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}")
        .into()
}

/// A server of one connection, and its port.
pub(crate) fn serve<T: Send + 'static>(
    serve: impl FnOnce(TcpStream) -> T + Send + 'static,
) -> (u16, JoinHandle<T>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    (port, thread::spawn(move || serve(listener.accept().unwrap().0)))
}

/// Whether this is a process in which the calling test runs alone. If not, one is run to its end,
/// after a line of shell.
#[cfg(unix)]
pub(crate) fn is_alone_after(shell: &str) -> bool {
    const ALONE: &str = "WARPWEFT_TEST_IS_ALONE";
    if std::env::var_os(ALONE).is_some() {
        return true;
    }
    let output = std::process::Command::new("sh")
        .args(["-c", &format!(r#"{shell} && exec "$0" --include-ignored --exact "$1""#)])
        .arg(std::env::current_exe().unwrap())
        .arg(thread::current().name().unwrap())
        .env(ALONE, "1")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains(" 1 passed"), "{said}{complaint}");
    false
}
