//! An open socket, and peers that misbehave.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;

use warpweft_backend_api::*;
use warpweft_native_network::NativeNetwork;

use crate::rig::*;

#[test]
fn pings_are_answered_and_text_is_told_and_fragments_are_joined() {
    let (mut client, mut server) = raw_pair(SocketLimits::default());
    let frames = [frame(0x02, b"wa"), frame(0x89, b"?"), frame(0x80, b"rp"), frame(0x81, b"text")];
    client.write_all(&frames.concat()).unwrap();
    expect(&mut *server, SocketEvent::Control);
    let mut pong = [0; 3];
    client.read_exact(&mut pong).unwrap();
    assert_eq!(&pong, b"\x8a\x01?");
    expect(&mut *server, SocketEvent::Message(b"warp"));
    expect(&mut *server, SocketEvent::Text);

    client.write_all(&frame(0x88, b"")).unwrap();
    expect(&mut *server, SocketEvent::Closed(Close::new(1005, "")));
    let mut rest = Vec::new();
    client.read_to_end(&mut rest).unwrap();
    assert_eq!(rest, [0x88, 0]);
}

#[test]
fn a_frame_that_breaks_the_rules_loses_the_connection() {
    let unmasked = vec![0x82, 1, 7];
    for bytes in [unmasked, frame(0x83, b""), frame(0x80, b""), frame(0x81, b"\xff")] {
        let (mut client, mut server) = raw_pair(SocketLimits::default());
        client.write_all(&bytes).unwrap();
        assert!(matches!(failure(&mut *server), NetworkError::Lost(_)), "{bytes:?}");
    }
}

#[test]
fn a_message_is_too_large_by_its_header_or_by_the_sum_of_its_fragments() {
    let endless = [&[0x82, 0xff, 0x7f][..], &[0xff; 7], &[0; 4]].concat();
    for bytes in [endless, [frame(0x02, &[0; 100]), frame(0x00, &[0; 100])].concat()] {
        let (mut client, mut server) = raw_pair(SocketLimits::default().with_message(150));
        client.write_all(&bytes).unwrap();
        assert_eq!(failure(&mut *server), NetworkError::TooLarge { limit: 150 });
    }
}

#[test]
fn endless_empty_fragments_end_the_connection() {
    let (mut client, mut server) = raw_pair(SocketLimits::default().with_message(1024));
    client.write_all(&frame(0x02, b"")).unwrap();
    let flood = frame(0x00, b"").repeat(1000);
    thread::spawn(move || while client.write_all(&flood).is_ok() {});
    assert_eq!(failure(&mut *server), NetworkError::TooLarge { limit: 1024 });
}

#[test]
fn empty_fragments_add_up_across_messages_and_fair_ones_do_not() {
    let (mut client, mut server) = raw_pair(SocketLimits::default().with_message(1024));
    let message = |filler: &[u8]| {
        [frame(0x02, b""), frame(0x00, filler).repeat(1000), frame(0x80, b"")].concat()
    };
    let bytes = [message(b"x").repeat(50), message(b"").repeat(50)].concat();
    thread::spawn(move || client.write_all(&bytes).map(|()| client.read(&mut [0])));
    (0..50).for_each(|_| expect(&mut *server, SocketEvent::Message(&[b'x'; 1000])));
    let error = until(|| match server.receive()? {
        SocketEvent::Failed(error) => Some(error),
        _ => None,
    });
    assert_eq!(error, NetworkError::TooLarge { limit: 1024 });
}

#[test]
fn pongs_that_are_never_read_do_not_pile_up() {
    let (mut client, mut server) = raw_pair(SocketLimits::default().with_backlog(1000));
    let flood = frame(0x89, &[0; 125]).repeat(100);
    thread::spawn(move || while client.write_all(&flood).is_ok() {});
    let error = until(|| {
        loop {
            assert!(server.backlog() < 6000);
            if let SocketEvent::Failed(error) = server.receive()? {
                return Some(error);
            }
        }
    });
    assert_eq!(error, NetworkError::Congested { limit: 1000 });
}

#[test]
#[cfg(target_os = "linux")]
fn a_client_that_never_reads_soon_shows_as_backlog() {
    let (client, mut server) = raw_pair(SocketLimits::default());
    let client_holds = socket2::SockRef::from(&client).recv_buffer_size().unwrap();
    let mut sent = 0;
    while server.backlog() == 0 {
        server.send(&[0; 1000]).unwrap();
        sent += 1000;
    }
    assert!(sent < client_holds + (128 << 10), "the system took {sent} bytes");
}

#[test]
fn the_last_words_of_a_peer_are_read_after_a_write_has_failed() {
    let (mut client, mut server) = raw_pair(SocketLimits::default());
    client.write_all(&frame(0x88, b"\x0f\xa0full")).unwrap();
    drop(client);
    assert!(matches!(until(|| server.send(b"anyone?").err()), NetworkError::Lost(_)));
    if cfg!(target_os = "linux") {
        expect(&mut *server, SocketEvent::Closed(Close::new(4000, "full")));
    }
}

#[test]
fn an_open_socket_is_small_and_a_steady_flow_takes_no_memory() {
    let mut listener = listen(SocketLimits::default());
    let url = format!("ws://{}/", listener.address());
    let mut client = NativeNetwork::new().connect(&url, SocketLimits::default()).unwrap();
    let mut server = None;
    let taken = allocation_counter::measure(|| server = Some(until(|| listener.accept())));
    assert!(taken.bytes_current < 8 << 10, "{taken:?}");
    let mut server = server.unwrap();
    expect(&mut *client, SocketEvent::Opened);
    expect(&mut *server, SocketEvent::Opened);

    let mut talk = || {
        for _ in 0..300 {
            for _ in 0..2 {
                client.send(&[1; 20]).unwrap();
                client.send(&[2; 500]).unwrap();
                expect(&mut *server, SocketEvent::Message(&[1; 20]));
                expect(&mut *server, SocketEvent::Message(&[2; 500]));
                assert_eq!(server.receive(), None);
                std::mem::swap(&mut client, &mut server);
            }
        }
    };
    talk();
    assert_eq!(allocation_counter::measure(talk).count_total, 0);
}

#[test]
fn dropping_a_socket_that_is_opening_hangs_up() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}/", silent.local_addr().unwrap());
    let mut socket = NativeNetwork::new().connect(&url, SocketLimits::default()).unwrap();
    let (mut tcp, _) = silent.accept().unwrap();
    assert!(read_head(&mut tcp).starts_with("GET / "));
    assert_eq!(socket.receive(), None);
    drop(socket);
    assert_eq!(tcp.read(&mut [0]).unwrap(), 0);
}

#[test]
#[ignore = "waits ten seconds"]
fn a_server_that_never_answers_times_out() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}/", silent.local_addr().unwrap());
    let mut socket = NativeNetwork::new().connect(&url, SocketLimits::default()).unwrap();
    assert_eq!(failure(&mut *socket), NetworkError::TimedOut);
}

#[test]
fn a_header_takes_no_more_than_a_gibibyte_whatever_the_limit() {
    let (mut client, mut server) = raw_pair(SocketLimits::default().with_message(usize::MAX));
    client.write_all(&[&[0x82, 0xff, 0x7f][..], &[0xff; 7], &[0; 4]].concat()).unwrap();
    assert_eq!(failure(&mut *server), NetworkError::TooLarge { limit: 1 << 30 });
}

#[test]
fn a_query_with_no_path_is_asked_of_the_root() {
    let (port, server) = serve(|mut tcp| read_head(&mut tcp));
    let url = format!("ws://127.0.0.1:{port}?room=4");
    let _socket = NativeNetwork::new().connect(&url, SocketLimits::default()).unwrap();
    assert_eq!(server.join().unwrap().lines().next(), Some("GET /?room=4 HTTP/1.1"));

    let (port, server) = serve(|mut tcp| read_head(&mut tcp));
    let request = HttpRequest::new("GET", &format!("http://127.0.0.1:{port}?room=4"));
    let _pending = NativeNetwork::new().request(request);
    assert_eq!(server.join().unwrap().lines().next(), Some("GET /?room=4 HTTP/1.1"));
}

#[test]
fn a_close_code_that_may_not_be_sent_arrives_as_a_protocol_error() {
    let (mut client, mut server) = raw_pair(SocketLimits::default());
    client.write_all(&frame(0x88, &2000_u16.to_be_bytes())).unwrap();
    expect(&mut *server, SocketEvent::Closed(Close::new(1002, "Protocol violation")));
}
