//! Requests to plain HTTP servers.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread::JoinHandle;
use std::time::Duration;

use warpweft_backend_api::*;
use warpweft_native_network::NativeNetwork;

use crate::rig::*;

/// A server that gives one answer, and then the head of the request.
fn answering(answer: Vec<u8>) -> (String, JoinHandle<String>) {
    let (port, server) = serve(move |mut tcp| {
        let head = read_head(&mut tcp);
        tcp.write_all(&answer).unwrap();
        head
    });
    (format!("http://127.0.0.1:{port}/"), server)
}

#[test]
fn a_request_carries_its_parts_and_any_status_is_an_answer() {
    let (port, server) = serve(|mut tcp| {
        let (head, mut body) = (read_head(&mut tcp).to_lowercase(), [0; 4]);
        tcp.read_exact(&mut body).unwrap();
        tcp.write_all(&response("404 Not Found", "no such thing")).unwrap();
        (head, body)
    });
    let request = HttpRequest::new("PUT", &format!("http://127.0.0.1:{port}/a/b?c=d"))
        .with_header("Colour", "madder")
        .with_timeout(Duration::MAX)
        .with_body(b"warp".into());
    let answer = fetch(&NativeNetwork::new(), request);
    assert_eq!(answer, Ok(HttpResponse::new(404, b"no such thing".into())));
    let (head, body) = server.join().unwrap();
    assert!(head.starts_with("put /a/b?c=d ") && head.contains("\ncolour: madder\r"), "{head}");
    assert_eq!(&body, b"warp");
}

#[test]
fn a_server_that_stalls_times_out() {
    for said in [&b""[..], b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf"] {
        let (port, _) = serve(move |mut tcp| {
            read_head(&mut tcp);
            tcp.write_all(said).and_then(|()| tcp.read(&mut [0]))
        });
        let request = HttpRequest::new("GET", &format!("http://127.0.0.1:{port}/"));
        let request = request.with_timeout(Duration::from_millis(200));
        assert_eq!(fetch(&NativeNetwork::new(), request), Err(NetworkError::TimedOut));
    }
}

#[test]
fn dropping_a_request_ends_its_download() {
    let (started, has_started) = std::sync::mpsc::channel();
    let (port, server) = serve(move |mut tcp| {
        read_head(&mut tcp);
        tcp.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        started.send(()).unwrap();
        until(|| tcp.write_all(&[0; 4096]).err());
    });
    let request = HttpRequest::new("GET", &format!("http://127.0.0.1:{port}/"));
    let pending =
        NativeNetwork::new().request(request.with_timeout(Duration::MAX).with_max_bytes(1 << 30));
    has_started.recv().unwrap();
    drop(pending);
    server.join().unwrap();
}

#[test]
fn a_redirect_is_followed_but_not_with_a_token_or_a_body() {
    let network = NativeNetwork::new();
    let (there, _) = answering(response("200 OK", "there"));
    let redirect = || answering(response(&format!("302 Found\r\nLocation: {there}"), "")).0;
    for request in [
        HttpRequest::new("GET", &redirect()).with_header("authorization", "Bearer secret"),
        HttpRequest::new("GET", &redirect()).with_header("X-Api-Key", "secret"),
        HttpRequest::new("POST", &redirect()),
    ] {
        assert_eq!(fetch(&network, request).unwrap().status, 302);
    }
    let public = HttpRequest::new("GET", &redirect()).with_header("Accept", "text/plain");
    assert_eq!(fetch(&network, public).unwrap().body, b"there");
}

#[test]
fn a_header_cannot_smuggle_another_and_is_not_quoted() {
    let unused = TcpListener::bind("127.0.0.1:0").unwrap();
    let request = HttpRequest::new("GET", &format!("http://{}/", unused.local_addr().unwrap()))
        .with_header("Authorization", "Bearer secret\r\nOther: header");
    let error = fetch(&NativeNetwork::new(), request).unwrap_err();
    assert!(matches!(error, NetworkError::InvalidAddress { .. }), "{error}");
    assert!(!error.to_string().contains("secret"));
}

#[test]
#[cfg(unix)]
fn a_proxy_in_the_environment_is_not_used() {
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = proxy.local_addr().unwrap();
    if is_alone_after(&format!("unset NO_PROXY no_proxy; export ALL_PROXY=http://{address}")) {
        let (url, _) = answering(response("200 OK", "direct"));
        let answer = fetch(&NativeNetwork::new(), HttpRequest::new("GET", &url));
        assert_eq!(answer.unwrap().body, b"direct");
    }
}

#[test]
fn a_web_page_is_not_a_websocket() {
    let (url, _) = answering(response("404 Not Found", ""));
    let url = url.replace("http", "ws") + "?token=secret";
    let mut socket = NativeNetwork::new().connect(&url, SocketLimits::default()).unwrap();
    let error = failure(&mut *socket);
    assert!(matches!(error, NetworkError::Unreachable { .. }));
    assert!(error.to_string().contains("404") && !error.to_string().contains("secret"), "{error}");
}
