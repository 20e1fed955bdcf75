//! Checks of a [`Network`].

mod rig;

use std::collections::BTreeSet;

use super::{Outcome, Report, Stop, checks, ensure};
use crate::{Close, Datagrams, HttpRequest, Network, NetworkError, SocketEvent, SocketLimits};
use rig::{ANY_PORT, Rig, is_over, supported};

const CHECKS: &[(&str, fn(&mut Rig<'_>) -> Outcome)] = checks![
    an_address_of_another_kind_is_refused,
    messages_arrive_whole_and_in_order,
    nothing_is_sent_before_the_opening,
    a_close_follows_the_messages_and_is_answered,
    a_dropped_socket_is_lost_to_the_other_end,
    a_message_past_the_limit_ends_the_connection,
    a_side_that_does_not_read_congests_the_other,
    a_port_that_nobody_holds_is_unreachable,
    a_port_is_held_once,
    a_listener_tells_its_health,
    a_response_past_the_limit_is_refused,
    secrets_differ,
    datagrams_say_where_they_are_from,
];

/// Checks a network against itself, on loopback. `pause` lets about a millisecond pass, by sleeping
/// or by moving a simulated clock. TLS needs a server with a certificate, and is not checked.
pub fn check_network(network: &dyn Network, mut pause: impl FnMut()) -> Report {
    let mut report = Report::default();
    let mut rig = Rig { network, pause: &mut pause };
    CHECKS.iter().for_each(|(name, check)| report.record(name, check(&mut rig)));
    report
}

fn an_address_of_another_kind_is_refused(rig: &mut Rig<'_>) -> Outcome {
    for url in ["", "127.0.0.1:0", "ftp://127.0.0.1:0", "#://", "#://127.0.0.1:65536", "#://a b:0"]
    {
        let error = rig.network.connect(&url.replace('#', "ws"), SocketLimits::default()).err();
        let mut pending = rig.network.request(HttpRequest::new("GET", &url.replace('#', "http")));
        for error in [error, rig.until("the answer", || pending.poll())?.err()] {
            let refused = matches!(error, Some(NetworkError::InvalidAddress { .. }));
            ensure!(refused, "{url:?} gave {error:?}");
        }
    }
    Ok(())
}

fn messages_arrive_whole_and_in_order(rig: &mut Rig<'_>) -> Outcome {
    let mut pair = rig.pair(SocketLimits::default())?;
    let messages = [1, 0, 125, 126, 65_535, 65_536, 300_000, 2]
        .map(|length: usize| (0..length).map(|i| ((i + length) % 251) as u8).collect::<Vec<_>>());
    for _ in 0..2 {
        messages.iter().try_for_each(|message| pair[0].send(message))?;
        for message in &messages {
            rig.expect(&mut pair, SocketEvent::Message(message))?;
        }
        ensure!(pair[0].backlog() == 0, "all has arrived, and yet there is a backlog");
        pair.reverse();
    }
    Ok(())
}

fn nothing_is_sent_before_the_opening(rig: &mut Rig<'_>) -> Outcome {
    let listener = rig.listen(SocketLimits::default())?;
    let mut client = rig.connect(listener.address(), SocketLimits::default())?;
    let sent = client.send(b"early");
    ensure!(matches!(sent, Err(NetworkError::Lost(_))), "it gave {sent:?}");
    client.close(Close::new(1000, ""));
    rig.failure(&mut client)?;
    is_over(&mut client)
}

fn a_close_follows_the_messages_and_is_answered(rig: &mut Rig<'_>) -> Outcome {
    for server_closes in [false, true] {
        let mut pair = rig.pair(SocketLimits::default())?;
        pair.rotate_left(server_closes.into());
        let long = "é".repeat(100);
        let cut = Ok(Close::new(4321, &long));
        pair[0].send(b"last")?;
        pair[0].close(Close { code: 4321, reason: long });
        ensure!(pair[0].send(b"late").is_err(), "a message followed the closing one");
        let told = rig.endings(&mut pair)?;
        let expected = [(vec![], cut.clone()), (vec![b"last".to_vec()], cut)];
        ensure!(told == expected, "they told {told:?}");
        pair.iter_mut().try_for_each(is_over)?;
    }
    Ok(())
}

fn a_dropped_socket_is_lost_to_the_other_end(rig: &mut Rig<'_>) -> Outcome {
    let [client, mut server] = rig.pair(SocketLimits::default())?;
    drop(client);
    let error = rig.failure(&mut server)?;
    ensure!(matches!(error, NetworkError::Lost(_)), "it gave {error:?}");
    is_over(&mut server)
}

fn a_message_past_the_limit_ends_the_connection(rig: &mut Rig<'_>) -> Outcome {
    let mut pair = rig.pair(SocketLimits::default().with_message(10))?;
    pair[0].send(&[7; 10])?;
    rig.expect(&mut pair, SocketEvent::Message(&[7; 10]))?;
    pair[0].send(&[7; 11])?;
    let [(_, sender), reader] = rig.endings(&mut pair)?;
    let too_large = Err(NetworkError::TooLarge { limit: 10 });
    ensure!(reader == (vec![], too_large), "the reader told {reader:?}");
    ensure!(matches!(sender, Ok(Close { code: 1009, .. })), "the sender told {sender:?}");
    pair.iter_mut().try_for_each(is_over)
}

fn a_side_that_does_not_read_congests_the_other(rig: &mut Rig<'_>) -> Outcome {
    let limit = 20_000;
    let mut pair = rig.pair(SocketLimits::default().with_backlog(limit))?;
    pair.reverse();
    let message = |number: usize| [number as u8; 4000];
    let refusal = (0..10_000).find_map(|sent| Some((sent, pair[0].send(&message(sent)).err()?)));
    let Some((sent, NetworkError::Congested { limit: 20_000 })) = refusal else {
        return Err(Stop::Failed(format!("sending 40 MB gave {refusal:?}")));
    };
    let backlog = pair[0].backlog();
    ensure!(backlog.abs_diff(limit) <= 4000, "it was congested by {backlog} bytes");
    for number in 0..sent {
        rig.expect(&mut pair, SocketEvent::Message(&message(number)))?;
    }
    pair[0].send(b"after")?;
    rig.expect(&mut pair, SocketEvent::Message(b"after"))
}

fn a_port_that_nobody_holds_is_unreachable(rig: &mut Rig<'_>) -> Outcome {
    let mut listener = rig.listen(SocketLimits::default())?;
    // A connection outlives its listener, and keeps the system from giving the port to another.
    let mut pair = rig.join(&mut *listener, SocketLimits::default())?;
    let address = listener.address();
    drop(listener);
    let mut late = rig.connect(address, SocketLimits::default())?;
    let error = rig.failure(&mut late)?;
    ensure!(matches!(error, NetworkError::Unreachable { .. }), "it gave {error:?}");
    pair[0].send(b"still here")?;
    rig.expect(&mut pair, SocketEvent::Message(b"still here"))
}

fn a_port_is_held_once(rig: &mut Rig<'_>) -> Outcome {
    let listener = rig.listen(SocketLimits::default())?;
    let datagrams = supported(rig.network.bind(ANY_PORT))?;
    for error in [
        rig.network.listen(listener.address(), SocketLimits::default()).err(),
        rig.network.bind(datagrams.address()).err(),
    ] {
        ensure!(matches!(error, Some(NetworkError::Bind { .. })), "it gave {error:?}");
    }
    Ok(())
}

fn a_listener_tells_its_health(rig: &mut Rig<'_>) -> Outcome {
    let mut listener = rig.listen(SocketLimits::default())?;
    for (healthy, method, path, status) in [
        (None, "GET", "health", 200),
        (None, "HEAD", "health?from=balancer", 200),
        (None, "GET", "", 426),
        (None, "POST", "health", 426),
        (Some(false), "GET", "health", 503),
        (Some(true), "GET", "health", 200),
    ] {
        healthy.into_iter().for_each(|healthy| listener.set_healthy(healthy));
        let request = HttpRequest::new(method, &format!("http://{}/{path}", listener.address()));
        let response = rig.ask(&mut *listener, request)??;
        ensure!(response.status == status, "{method} /{path} gave {response:?}");
        ensure!(response.body.is_empty() == (method == "HEAD"), "{method} gave {response:?}");
    }
    Ok(())
}

fn a_response_past_the_limit_is_refused(rig: &mut Rig<'_>) -> Outcome {
    let mut listener = rig.listen(SocketLimits::default())?;
    let request = HttpRequest::new("GET", &format!("http://{}/", listener.address()));
    let length = rig.ask(&mut *listener, request.clone())??.body.len();
    rig.ask(&mut *listener, request.clone().with_max_bytes(length))??;
    let limit = length.saturating_sub(1);
    let answer = rig.ask(&mut *listener, request.with_max_bytes(limit))?;
    ensure!(answer == Err(NetworkError::TooLarge { limit }), "it gave {answer:?}");
    Ok(())
}

fn secrets_differ(rig: &mut Rig<'_>) -> Outcome {
    let mut secrets = BTreeSet::new();
    for mut listener in [rig.listen(SocketLimits::default())?, rig.listen(SocketLimits::default())?]
    {
        ensure!((0..100).all(|_| secrets.insert(listener.secret())), "a secret came twice");
    }
    Ok(())
}

fn datagrams_say_where_they_are_from(rig: &mut Rig<'_>) -> Outcome {
    let mut pair: [Box<dyn Datagrams>; 2] =
        [supported(rig.network.bind(ANY_PORT))?, rig.network.bind(ANY_PORT)?];
    for datagram in [&b"there"[..], &[], &[9; 1400], b"and back"] {
        let [from, to] = &mut pair;
        from.send(to.address(), datagram);
        let arrived = rig.until("the datagram", || {
            from.receive();
            to.receive().map(|(sender, bytes)| (sender, bytes.to_vec()))
        })?;
        ensure!(arrived == (from.address(), datagram.to_vec()), "it gave {arrived:?}");
        pair.reverse();
    }
    Ok(())
}
