//! The link, mostly over a network in memory.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use warpweft_backend_api::*;
use warpweft_headless::MemoryNetwork;
use warpweft_native_network::NativeNetwork;
use warpweft_net::link::{Conditions, Link};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn any_port() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

fn rough() -> Conditions {
    Conditions::default().with_delay(ms(150)).with_jitter(ms(30))
}

/// A link, and the network under it.
fn link(seed: u64) -> (Link, MemoryNetwork) {
    let network = MemoryNetwork::new();
    (Link::new(Arc::new(network.clone()), seed), network)
}

/// A client behind the link and its server, both open if the link is perfect.
fn pair(link: &Link, network: &MemoryNetwork, limits: SocketLimits) -> [Box<dyn Socket>; 2] {
    let mut listener = network.listen(any_port(), limits).unwrap();
    let client = link.connect(&format!("ws://{}", listener.address()), limits).unwrap();
    let mut pair = [client, listener.accept().unwrap()];
    pair.iter_mut().for_each(|socket| drop(socket.receive()));
    pair
}

/// The first millisecond from `start` in which something happens.
fn when(link: &Link, start: u64, mut happens: impl FnMut() -> bool) -> u64 {
    let found = (start..start + 100_000).find(|&now| {
        link.set_time(ms(now));
        happens()
    });
    found.expect("it never happened")
}

fn number(bytes: &[u8]) -> u64 {
    u64::from_be_bytes(bytes.try_into().unwrap())
}

/// When each of 2,000 datagrams, one a millisecond, was sent and when it arrived.
fn datagram_times(seed: u64, conditions: Conditions, outward: bool) -> Vec<[u64; 2]> {
    let (link, network) = link(seed);
    link.set_conditions(conditions);
    let mut ends = [network.bind(any_port()).unwrap(), link.bind(any_port()).unwrap()];
    ends.rotate_left(outward.into());
    let ([mut from, mut to], mut times) = (ends, Vec::new());
    for now in 0..2500 {
        link.set_time(ms(now));
        if now < 2000 {
            from.send(to.address(), &now.to_be_bytes());
        }
        from.receive();
        times.extend(std::iter::from_fn(|| Some([number(to.receive()?.1), now])));
    }
    times
}

#[test]
fn a_link_passes_the_conformance_suite_with_and_without_delay() {
    for seed in 0..8 {
        let ((link, _), mut now) = (link(seed), ms(0));
        link.set_conditions(if seed == 0 { Conditions::default() } else { rough() });
        let report = conformance::check_network(&link, || {
            now += ms(1);
            link.set_time(now);
        });
        report.assert_passed();
        assert!(report.skipped.is_empty(), "{report}");
    }
}

#[test]
fn a_link_over_real_sockets_passes_the_conformance_suite() {
    let (link, mut now) = (Link::new(Arc::new(NativeNetwork::new()), 1), ms(0));
    link.set_conditions(Conditions::default().with_delay(ms(3)).with_jitter(ms(2)));
    let report = conformance::check_network(&link, || {
        std::thread::sleep(ms(1));
        now += ms(1);
        link.set_time(now);
    });
    report.assert_passed();
}

#[test]
fn the_handshake_takes_a_round_trip_and_a_message_half_of_one() {
    let (link, network) = link(1);
    link.set_conditions(Conditions::default().with_delay(ms(150)));
    let [mut client, mut server] = pair(&link, &network, SocketLimits::default());
    assert_eq!(when(&link, 0, || client.receive() == Some(SocketEvent::Opened)), 300);
    client.send(b"ping").unwrap();
    assert_eq!(when(&link, 300, || client.receive().or(server.receive()).is_some()), 450);
    server.send(b"pong").unwrap();
    assert_eq!(when(&link, 450, || client.receive() == Some(SocketEvent::Message(b"pong"))), 600);
}

#[test]
fn jitter_never_reorders_a_socket() {
    for outward in [false, true] {
        let (link, network) = link(2);
        let mut pair = pair(&link, &network, SocketLimits::default());
        link.set_conditions(rough());
        pair.rotate_left((!outward).into());
        let ([mut from, mut to], mut times) = (pair, Vec::new());
        for now in (0..3000).step_by(5) {
            link.set_time(ms(now));
            from.send(&now.to_be_bytes()).unwrap();
            while let Some(SocketEvent::Message(bytes)) = to.receive() {
                assert_eq!(number(bytes), times.len() as u64 * 5);
                times.push(now - number(bytes));
            }
        }
        assert!(times.len() > 550 && times.iter().all(|time| (120..=180).contains(time)));
        assert!(times.iter().any(|&time| time < 150) && times.iter().any(|&time| time > 170));
    }
}

#[test]
fn datagrams_are_late_reordered_and_lost_in_both_directions() {
    for outward in [false, true] {
        let times = datagram_times(3, rough().with_loss(0.25), outward);
        assert!((1400..1600).contains(&times.len()), "{} arrived", times.len());
        assert!(!times.is_sorted());
        let mut trips: Vec<_> = times.iter().map(|[sent, arrived]| arrived - sent).collect();
        trips.sort();
        let spread = [trips[0], trips[trips.len() / 2], trips[trips.len() - 1]];
        assert!(matches!(spread, [120..=122, 147..=153, 178..=180]), "{spread:?}");
    }
}

#[test]
fn a_seed_gives_the_same_run() {
    let run = |seed| datagram_times(seed, rough().with_loss(0.1), true);
    assert_eq!(run(4), run(4));
    assert_ne!(run(4), run(5));
}

#[test]
fn a_cut_is_felt_at_once_at_both_ends_and_spares_later_sockets() {
    let (link, network) = link(6);
    let mut old = pair(&link, &network, SocketLimits::default());
    link.set_conditions(rough());
    old[0].send(b"never arrives").unwrap();
    link.cut();
    for socket in old.iter_mut().rev() {
        assert!(matches!(socket.receive(), Some(SocketEvent::Failed(NetworkError::Lost(_)))));
        assert_eq!(socket.receive(), None);
    }
    let [mut client, _server] = pair(&link, &network, SocketLimits::default());
    assert!(when(&link, 0, || client.receive() == Some(SocketEvent::Opened)) <= 360);
}

#[test]
fn connections_break_as_often_as_asked() {
    let (link, network) = link(7);
    link.set_conditions(Conditions::default().with_drops(10.0));
    let end = (0..400).fold(0, |now, _| {
        let [mut client, _server] = pair(&link, &network, SocketLimits::default());
        when(&link, now, || matches!(client.receive(), Some(SocketEvent::Failed(_))))
    });
    assert!((34_000..46_000).contains(&end), "400 breaks took {end} ms");
}

#[test]
fn a_request_takes_a_round_trip_or_times_out() {
    let (link, network) = link(8);
    link.set_conditions(Conditions::default().with_delay(ms(150)));
    network.set_http_handler(|_| Ok(HttpResponse::new(204, Vec::new())));
    let request = HttpRequest::new("GET", "http://shop.test/");
    let mut patient = link.request(request.clone());
    assert_eq!(when(&link, 0, || patient.poll().is_some_and(|answer| answer.is_ok())), 300);
    let mut hasty = link.request(request.with_timeout(ms(200)));
    assert_eq!(when(&link, 300, || hasty.poll() == Some(Err(NetworkError::TimedOut))), 500);
}

#[test]
fn an_answer_that_is_collected_late_has_not_timed_out() {
    let (link, network) = link(8);
    network.set_http_handler(|_| Ok(HttpResponse::new(204, Vec::new())));
    let mut forgotten = link.request(HttpRequest::new("GET", "http://shop.test/"));
    link.set_time(ms(60_000));
    assert_eq!(forgotten.poll(), Some(Ok(HttpResponse::new(204, Vec::new()))));
}

#[test]
fn a_flood_into_an_endless_delay_takes_bounded_memory() {
    let (link, network) = link(9);
    let mut pair = pair(&link, &network, SocketLimits::default());
    let mut ends = [network.bind(any_port()).unwrap(), link.bind(any_port()).unwrap()];
    link.set_conditions(rough().with_delay(Duration::MAX).with_loss(f32::NAN));
    for message in [&[][..], &[0; 1000]] {
        let taken = allocation_counter::measure(|| {
            for _ in 0..40_000 {
                let _congested = pair[0].send(message);
                let to = ends[1].address();
                ends[0].send(to, message);
                ends.iter_mut().for_each(|end| assert!(end.receive().is_none()));
                pair[0].receive();
                pair.reverse();
                ends.reverse();
            }
        });
        assert!(taken.bytes_max < 12 << 20, "{taken:?}");
    }
}

#[test]
fn a_steady_flow_takes_no_memory() {
    let (link, network) = link(10);
    let mut pair = pair(&link, &network, SocketLimits::default());
    let mut ends = [network.bind(any_port()).unwrap(), link.bind(any_port()).unwrap()];
    link.set_conditions(rough());
    let (mut now, mut arrived) = (0, 0);
    let mut talk = |frames| {
        for _ in 0..frames * 2 {
            now += 8;
            link.set_time(ms(now));
            let (message, to) = (&[7; 300][..now as usize % 300], ends[1].address());
            pair[0].send(message).unwrap();
            ends[0].send(to, message);
            while pair[0].receive().is_some() || ends[0].receive().is_some() {
                arrived += 1;
            }
            pair.reverse();
            ends.reverse();
        }
    };
    talk(3000);
    assert_eq!(allocation_counter::measure(|| talk(600)).count_total, 0);
    assert!(arrived > 14_000);
}
