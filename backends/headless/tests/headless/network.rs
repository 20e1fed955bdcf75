//! The network in memory.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use warpweft_backend_api::*;
use warpweft_headless::{Headless, MemoryNetwork};

fn any_port() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

fn pair(server: &dyn Network, client: &dyn Network, limits: SocketLimits) -> [Box<dyn Socket>; 2] {
    let mut listener = server.listen(any_port(), limits).unwrap();
    let mut client = client.connect(&format!("ws://{}", listener.address()), limits).unwrap();
    assert_eq!(client.receive(), None, "it opened before it was accepted");
    let mut pair = [client, listener.accept().unwrap()];
    pair.iter_mut().for_each(|socket| assert_eq!(socket.receive(), Some(SocketEvent::Opened)));
    pair
}

#[test]
fn it_passes_the_conformance_suite_with_no_time_passing() {
    let report = conformance::check_network(&MemoryNetwork::new(), || ());
    report.assert_passed();
    assert!(report.skipped.is_empty(), "{report}");
}

#[test]
fn each_backend_has_its_own_network_unless_one_is_shared() {
    let address = ([127, 0, 0, 1], 7000).into();
    let own = [(); 2].map(|()| Headless::new().devices().network.unwrap().bind(address));
    assert!(own.iter().all(Result::is_ok));

    let shared = MemoryNetwork::new();
    let [a, b] = [(); 2].map(|()| Headless::new().with_network(shared.clone()).devices());
    let [mut client, mut server] =
        pair(&a.network.unwrap(), &b.network.unwrap(), SocketLimits::default());
    client.send(b"hello").unwrap();
    assert_eq!(server.receive(), Some(SocketEvent::Message(b"hello")));
}

#[test]
fn what_is_unread_is_backlog_even_if_it_is_empty() {
    let network = MemoryNetwork::new();
    let [mut client, mut server] =
        pair(&network, &network, SocketLimits::default().with_backlog(9));
    server.send(b"four").unwrap();
    assert_eq!(server.backlog(), 4);
    assert_eq!((0..100).take_while(|_| server.send(&[]).is_ok()).count(), 5);
    client.receive();
    assert_eq!(server.backlog(), 5);
}

#[test]
fn datagrams_that_nobody_reads_are_lost() {
    let network = MemoryNetwork::new();
    let mut from = network.bind(([0, 0, 0, 0], 7000).into()).unwrap();
    let mut to = network.bind(any_port()).unwrap();
    for (length, kept) in [(0, 1024), (60_000, 17), (70_000, 0)] {
        (0..2000).for_each(|_| from.send(to.address(), &vec![0; length]));
        let senders: Vec<_> = std::iter::from_fn(|| Some(to.receive()?.0)).collect();
        assert_eq!(senders, vec![([127, 0, 0, 1], 7000).into(); kept]);
    }
}

#[test]
fn a_handler_answers_the_requests_that_are_polled() {
    let network = MemoryNetwork::new();
    let request = HttpRequest::new("POST", "https://shop.test/echo").with_body(b"yarn".into());
    let unserved = network.request(request.clone()).poll();
    assert!(matches!(unserved, Some(Err(NetworkError::Unreachable { .. }))));

    let calls = Arc::new(AtomicU32::new(0));
    let counted = calls.clone();
    network.set_http_handler(move |request| {
        counted.fetch_add(1, Ordering::Relaxed);
        Ok(HttpResponse::new(201, request.body.clone()))
    });
    drop(network.request(request.clone()));
    assert_eq!(network.request(request).poll(), Some(Ok(HttpResponse::new(201, b"yarn".into()))));
    assert_eq!(calls.load(Ordering::Relaxed), 1);
}

#[test]
fn ports_and_secrets_are_the_same_in_each_run() {
    let run = || {
        let mut listener = MemoryNetwork::new().listen(any_port(), Default::default()).unwrap();
        (listener.address(), listener.secret(), listener.secret())
    };
    assert_eq!(run(), run());
}

#[test]
fn a_steady_flow_takes_no_memory() {
    let network = MemoryNetwork::new();
    let [mut client, mut server] = pair(&network, &network, SocketLimits::default());
    let [mut from, mut to] = [(); 2].map(|()| network.bind(any_port()).unwrap());
    let mut talk = || {
        for length in 0..300 {
            let message = &[7; 300][..length];
            client.send(message).unwrap();
            from.send(to.address(), message);
            assert_eq!(server.receive(), Some(SocketEvent::Message(message)));
            assert_eq!(to.receive(), Some((from.address(), message)));
        }
    };
    talk();
    assert_eq!(allocation_counter::measure(talk).count_total, 0);
}

#[test]
fn usual_messages_take_no_memory_from_the_start() {
    let network = MemoryNetwork::new();
    let [mut client, mut server] = pair(&network, &network, SocketLimits::default());
    let taken = allocation_counter::measure(|| {
        for length in [1, 40, 200] {
            (0..8).for_each(|_| client.send(&[7; 200][..length]).unwrap());
            assert!((0..8).all(|_| server.receive().is_some()));
        }
    });
    assert_eq!(taken.count_total, 0);
}
