//! Handshakes, good and bad.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use warpweft_backend_api::*;
use warpweft_native_network::NativeNetwork;

use crate::rig::*;

/// All that the listener says to a client before it hangs up.
fn hear(listener: &mut dyn SocketListener, client: &mut TcpStream) -> String {
    client.set_nonblocking(true).unwrap();
    let mut said = Vec::new();
    until(|| {
        assert!(listener.accept().is_none());
        match client.read_to_end(&mut said) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            ended => Some(ended.unwrap()),
        }
    });
    String::from_utf8(said).unwrap()
}

#[test]
fn a_request_that_is_no_handshake_is_told_why() {
    let mut listener = listen(SocketLimits::default());
    let upgrade = str::from_utf8(UPGRADE).unwrap();
    for (request, status) in [
        ("GET /health HTTP/1.0\r\n\r\n".into(), "200"),
        ("GET /healthy HTTP/1.1\r\n\r\n".into(), "426"),
        (upgrade.replace("Version: 13", "Version: 8"), "426"),
        (format!("POST / HTTP/1.1\r\nContent-Length: 20000\r\n\r\n{:20000}", ""), "426"),
        ("\x16\x03\x01\x02\0".into(), "400"),
        (format!("GET /{}", "a".repeat(9000)), "431"),
        (format!("GET / HTTP/1.1\r\n{}\r\n", "a: b\r\n".repeat(101)), "431"),
    ] {
        let mut client = dial(listener.address());
        client.write_all(request.as_bytes()).unwrap();
        let said = hear(&mut *listener, &mut client);
        assert!(said.starts_with(&format!("HTTP/1.1 {status} ")), "{request:.40} gave {said}");
    }
}

#[test]
fn a_handshake_may_come_byte_by_byte_with_a_message_on_its_heels() {
    let mut listener = listen(SocketLimits::default());
    let mut client = dial(listener.address());
    let (last, first) = UPGRADE.split_last().unwrap();
    for &byte in first {
        client.write_all(&[byte]).unwrap();
        assert!(listener.accept().is_none());
    }
    client.write_all(&[vec![*last], frame(0x82, b"eager")].concat()).unwrap();
    let mut server = until(|| listener.accept());
    expect(&mut *server, SocketEvent::Opened);
    expect(&mut *server, SocketEvent::Message(b"eager"));
}

#[test]
#[ignore = "waits five seconds"]
fn a_handshake_that_stalls_is_dropped() {
    let mut listener = listen(SocketLimits::default());
    let mut client = dial(listener.address());
    client.write_all(&UPGRADE[..20]).unwrap();
    assert_eq!(hear(&mut *listener, &mut client), "");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a hard limit of 4,096 file descriptors, and starts 500 threads"]
fn five_hundred_clients_get_in_at_once_past_a_crowd_of_silent_ones() {
    if !is_alone_after("ulimit -n 4096") {
        return;
    }
    let mut listener = listen(SocketLimits::default());
    let mut silent = Vec::new();
    let taken = allocation_counter::measure(|| {
        for _ in 0..1100 {
            silent.push(dial(listener.address()));
            assert!(listener.accept().is_none());
        }
    });
    assert!(taken.bytes_max < 1 << 20, "{taken:?}");
    assert_eq!(hear(&mut *listener, &mut silent[0]), "");

    let (network, url) = (NativeNetwork::new(), format!("ws://{}/", listener.address()));
    let mut clients: Vec<_> =
        (0..500).map(|_| network.connect(&url, SocketLimits::default()).unwrap()).collect();
    let mut servers: Vec<_> = (0..500).map(|_| until(|| listener.accept())).collect();
    for socket in clients.iter_mut().chain(&mut servers) {
        expect(&mut **socket, SocketEvent::Opened);
    }
}

#[test]
#[cfg(unix)]
fn running_out_of_file_descriptors_is_survived() {
    if !is_alone_after("ulimit -n 64") {
        return;
    }
    let mut listener = listen(SocketLimits::default());
    let _silent = dial(listener.address());
    let mut clients = [(); 2].map(|()| dial(listener.address()));
    clients.iter_mut().for_each(|client| client.write_all(UPGRADE).unwrap());
    let mut hoard: Vec<_> = std::iter::from_fn(|| clients[0].try_clone().ok()).collect();
    assert!((0..10).all(|_| listener.accept().is_none()));

    // The silent one takes the only descriptor, and must give it up.
    hoard.pop();
    let first = until(|| listener.accept());
    assert!((0..10).all(|_| listener.accept().is_none()));
    drop(first);
    let mut second = until(|| listener.accept());
    expect(&mut *second, SocketEvent::Opened);
}

#[test]
#[cfg(unix)]
fn a_server_that_restarts_gets_its_port_back() {
    let mut listener = listen(SocketLimits::default());
    let address = listener.address();
    let mut client = dial(address);
    client.write_all(UPGRADE).unwrap();
    drop((until(|| listener.accept()), listener));
    // A process that another test is starting may hold the old listener for a moment.
    let again = until(|| NativeNetwork::new().listen(address, SocketLimits::default()).ok());
    assert_eq!(again.address(), address);
}
